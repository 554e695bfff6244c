/** On the settings page, each choice shows the face that it would make with the other two. */

import { avatar } from "../js/dom.js";

const PARTS = ["avatar", "color", "accessory"];
const radios = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(".animals input"))];

for (const radio of radios) radio.addEventListener("change", showFaces);
showFaces();

function showFaces() {
  for (const radio of radios) {
    const parts = PARTS.map(
      (name) =>
        (name === radio.name ? radio : radios.find((each) => each.name === name && each.checked))?.value,
    );
    radio.nextElementSibling?.replaceChildren(avatar(parts.join("-")));
  }
}
