/** The table page: joins a Game to its match on the server. */

import { byId, pageData } from "../dom.js";
import { gettext } from "../i18n.js";
import { Link } from "../link/link.js";
import { say } from "./commentary.js";
import { Game } from "./game.js";

/** @import { View } from "../types.js" */

const LAST_MOVE_SHOWN_MS = 2200;

/** @type {View} */
const first = pageData("view");
const link = new Link(first, {
  onView(view, moves) {
    if (view.you !== first.you) return location.reload();
    game.show(view, moves);
    showControls(view);
    if (view.phase === "over") setTimeout(() => location.reload(), LAST_MOVE_SHOWN_MS);
  },
  onPresence: (present) => game.showPresence(present),
  onShutOut: () => location.reload(),
  onState(state) {
    byId("table").dataset.link = state;
    byId("connection").textContent = state === "lost" ? gettext("Reconnecting…") : "";
  },
});
const game = new Game(first, (action, version) => link.act(action, version));

/** @param {View} view */
function showControls(view) {
  byId("resume").hidden = view.you === null || !view.seats[view.you].covered;
}

showControls(first);
byId("resume").addEventListener("click", () => link.ask("resume").catch((error) => say(error.message)));
for (const name of ["menu", "log"]) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(name));
  byId(`open-${name}`).addEventListener("click", () => dialog.showModal());
}
