/** The caption, the log behind it, and what a screen reader hears. */

import { byId, dialogById, element, setText } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { forThisPage } from "../../js/page_lifetime.js";
import { caption, slapTimes } from "./captions.js";

/** @import { Move, Seat, View } from "../types.js" */

const ANNOUNCEMENTS_KEPT = 6;

/** @param {string} sentence */
export function announce(sentence) {
  const announcer = byId("announcer");
  announcer.append(element("p", "", sentence));
  if (announcer.children.length > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}

/** @param {string} sentence */
export function showCaption(sentence) {
  setText(byId("caption"), sentence);
  announce(sentence);
  requestAnimationFrame(forThisPage(fitCaption));
}

/** Long names can need more lines than the bar has, and then the letters get smaller. */
export function fitCaption() {
  const place = byId("caption");
  place.classList.remove("long");
  place.classList.toggle("long", place.scrollHeight > byId("bar").clientHeight);
}

/** Opens the log with only the latest moves, which the player has missed. @param {number} count */
export function recap(count) {
  for (const entry of loggedMoves().slice(0, count)) entry.classList.add("unread");
  const title = byId("log-title");
  title.textContent = gettext("While you were away");
  const dialog = dialogById("log");
  dialog.addEventListener(
    "close",
    () => {
      title.textContent = gettext("What has happened");
      for (const entry of dialog.querySelectorAll(".unread")) entry.classList.remove("unread");
    },
    { once: true },
  );
  dialogById("menu").close();
  if (!dialog.open) dialog.showModal();
}

/** @param {View} view @param {Move[]} moves */
export function logMoves(view, moves) {
  moves.forEach((move, place) => {
    const sentence = caption(move, view);
    const times = slapTimes(move, view);
    byId("log-list").prepend(element("li", "", sentence, ...(times ? [element("div", "hint", times)] : [])));
    if (place >= moves.length - 2) showCaption(sentence);
  });
}

/**
 * Notes in the log each player who has left, at the move after which they did.
 * @param {View} view
 * @param {Seat[]} before Those who had left by then are in the log already.
 */
export function logWhoLeft(view, before) {
  return view.seats.flatMap(({ name, left_at }, number) => {
    if (left_at === null || left_at === before[number]?.left_at) return [];
    const sentence = gettext("%(name)s has left. A bot plays their cards.", { name });
    byId("log-list").insertBefore(
      element("li", "note", sentence),
      loggedMoves()[view.version - left_at] ?? null,
    );
    return [sentence];
  });
}

/** The latest first. */
const loggedMoves = () => [...byId("log-list").querySelectorAll("li:not(.note)")];
