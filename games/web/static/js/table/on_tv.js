/** The table on a big screen: a spectator's view, with nothing to tap. */

import { byId, pageData } from "../dom.js";
import { Link } from "../link/link.js";
import { reload } from "../navigation.js";
import { showConnection } from "./connection.js";
import { Game } from "./game.js";
import { setServerTime } from "./time_left.js";
import { enableToolbar, keepScreenAwake } from "./toolbar.js";

/** @import { View } from "../types.js" */

const LAST_MOVE_SHOWN_MS = 3000;

/** @type {View} */
const first = { ...pageData("view"), arrived_at: 0, is_shared: true };
setServerTime(pageData("now"));

const race = {
  /** @param {View} view */
  show: (view) => void byId("table").classList.toggle("racing", view.phase === "slap"),
  excuseDoubleTap() {},
};
const game = new Game(first, async () => {}, race);
new Link(
  first,
  {
    onView(view, moves) {
      game.show({ ...view, is_shared: true }, moves);
      if (view.phase === "over") setTimeout(reload, LAST_MOVE_SHOWN_MS);
    },
    onShutOut: reload,
    onState: showConnection,
  },
  "screen=1",
);
enableToolbar();
keepScreenAwake();
