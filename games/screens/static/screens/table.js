/** The table on a big screen: a spectator's view, with nothing to tap. */

import { byId, pageData } from "../js/dom.js";
import { reload } from "../js/navigation.js";
import { setPageTimeout } from "../js/page_lifetime.js";
import { Link } from "../matches/link.js";
import { showConnection } from "../matches/table/connection.js";
import { Game } from "../matches/table/game.js";
import { setServerTime } from "../matches/table/time_left.js";
import { enableToolbar, keepScreenAwake } from "../matches/table/toolbar.js";

/** @import { View } from "../matches/types.js" */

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
      if (view.phase === "over") setPageTimeout(reload, LAST_MOVE_SHOWN_MS);
    },
    onShutOut: reload,
    onState: showConnection,
  },
  "screen=1",
);
enableToolbar();
keepScreenAwake();
