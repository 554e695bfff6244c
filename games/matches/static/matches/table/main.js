/** The table page: joins a Game to its match on the server. */

import { pageData, painted } from "../../js/dom.js";
import { setTurnHere } from "../../js/live/turn_count.js";
import { showAgain, shutOut } from "../../js/navigation.js";
import { pageShownAt, setPageTimeout } from "../../js/page_lifetime.js";
import { Link } from "../link.js";
import { CharacterLines } from "./character_lines.js";
import { showConnection } from "./connection.js";
import { Controls } from "./controls.js";
import { Game } from "./game.js";
import { enableHint } from "./hint_button.js";
import { Chat } from "./phrases.js";
import { Seen } from "./seen.js";
import { setServerTime } from "./time_left.js";
import { enableSwitches, enableToolbar, keepScreenAwake, opensDialog } from "./toolbar.js";

/** @import { Move, View } from "../types.js" */

const LAST_MOVE_SHOWN_MS = 2200;

export function start() {
  /** @type {View} */
  const first = { ...pageData("view"), arrived_at: pageShownAt() };
  /** @type {{last_seen: number | null, now: string, get_notices: number[]}} */
  const visit = pageData("visit");
  setServerTime(visit.now);

  /** @type {(() => void) | undefined} The rest of a view's drawing, put off until its cue has been painted. */
  let postponed;

  function catchUp() {
    const draw = postponed;
    postponed = undefined;
    draw?.();
  }

  /** @param {View} view @param {Move[]} moves */
  function show(view, moves) {
    game.show(view, moves);
    controls.show(view, moves);
    chat.show(view);
    cast.show(view, moves);
    setTurnHere(view.id, view.you !== null && view.turn === view.you);
    seen.show(view);
    // A hidden page has told nobody of the result. Showing it again brings a new view.
    if (view.phase === "over" && !document.hidden) setPageTimeout(showAgain, LAST_MOVE_SHOWN_MS);
  }

  const link = new Link(first, {
    onView(view, moves) {
      if (view.you !== first.you) return showAgain();
      catchUp();
      postponed = () => show(view, moves);
      if (game.cue(view) && !document.hidden) painted().then(catchUp);
      else catchUp();
    },
    onPresence(present) {
      game.showPresence(present);
      controls.showPresence(present);
    },
    onShutOut: shutOut,
    onState(state) {
      if (state === "lost") seen.lineLost();
      showConnection(state);
    },
  });
  const game = new Game(first, (action, version) => link.act(action, version));
  game.onChoosing = (open) => link.ask("choosing", { open }).catch(() => {});
  const chat = new Chat(first, link, game.board.seats);
  const cast = new CharacterLines(first, game.board.seats);
  const controls = new Controls(first, link, visit.get_notices, visit.last_seen === null);
  const seen = new Seen(first, visit.last_seen, (version) => link.reportSeen(version));

  enableHint(game, () => link);
  enableToolbar();
  opensDialog("menu");
  keepScreenAwake();
  enableSwitches("slap_for_me", "hears_phrases");
}
