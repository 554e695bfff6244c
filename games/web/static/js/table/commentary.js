/** The caption, the log behind it, and what a screen reader hears. */

import { byId, element } from "../dom.js";
import { caption, slapTimes } from "./captions.js";

/** @import { Move, View } from "../types.js" */

const ANNOUNCEMENTS_KEPT = 6;

/** @param {string} sentence */
export function announce(sentence) {
  const announcer = byId("announcer");
  announcer.append(element("p", "", sentence));
  if (announcer.children.length > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}

/** @param {string} sentence */
export function say(sentence) {
  byId("caption").textContent = sentence;
  announce(sentence);
}

/** @param {View} view @param {Move[]} moves */
export function tell(view, moves) {
  moves.forEach((move, place) => {
    const sentence = caption(move, view);
    const times = slapTimes(move, view);
    byId("log-list").prepend(element("li", "", sentence, ...(times ? [element("div", "hint", times)] : [])));
    if (place >= moves.length - 2) say(sentence);
  });
}
