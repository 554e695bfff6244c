/** Makes each button with `data-copy` copy the field that it names. */

import { byId } from "./dom.js";
import { gettext } from "./i18n.js";

export function enableCopyButtons() {
  document.addEventListener("click", async (event) => {
    const button = event.target instanceof Element && event.target.closest("[data-copy]");
    if (!(button instanceof HTMLElement)) return;
    const field = /** @type {HTMLInputElement} */ (byId(button.dataset.copy ?? ""));
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      // Plain HTTP on a home network has no clipboard API.
      if (!document.execCommand("copy")) return;
    }
    button.lastElementChild?.replaceChildren(gettext("Copied!"));
  });
}
