/** The table page: joins a Game to its match on the server. */

import { enableCopyButtons } from "../copy.js";
import { byId, pageData } from "../dom.js";
import { gettext } from "../i18n.js";
import { Link } from "../link/link.js";
import { countTurns } from "../turns.js";
import { recap } from "./commentary.js";
import { Controls } from "./controls.js";
import { Game } from "./game.js";

/** @import { View } from "../types.js" */

const LAST_MOVE_SHOWN_MS = 2200;

/** @type {View} */
const first = pageData("view");
/** @type {{last_seen: number, get_notices: number[]}} */
const visit = pageData("visit");
let isBackFromAway = false;

const link = new Link(first, {
  onView(view, moves) {
    if (view.you !== first.you) return location.reload();
    game.show(view, moves);
    controls.show(view, moves);
    if (view.pace === "async" && moves.length) countTurns();
    if (view.pace === "async" && moves.length && isBackFromAway) recap(moves.length);
    isBackFromAway = document.hidden;
    if (view.phase === "over") setTimeout(() => location.reload(), LAST_MOVE_SHOWN_MS);
  },
  onPresence(present) {
    game.showPresence(present);
    controls.showPresence(present);
  },
  onShutOut: () => location.reload(),
  onState(state) {
    const words = { socket: "", polling: gettext("Slow connection"), lost: gettext("Reconnecting…") }[state];
    byId("table").dataset.link = state;
    if (byId("connection").textContent !== words) byId("connection").textContent = words;
  },
});
const game = new Game(first, (action, version) => link.act(action, version));
const controls = new Controls(first, link, visit.get_notices);

if (first.pace === "async" && first.you !== null && first.version > visit.last_seen) {
  recap(first.version - visit.last_seen);
}
document.addEventListener("visibilitychange", () => {
  isBackFromAway ||= document.hidden;
});
enableCopyButtons();
for (const name of ["menu", "log"]) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(name));
  byId(`open-${name}`).addEventListener("click", () => dialog.showModal());
}
