/** The table page of several players at one screen. Each has a link, which brings no hand. */

import { byId, pageData } from "../dom.js";
import { call } from "../link/http.js";
import { Link } from "../link/link.js";
import { reload, shutOut } from "../navigation.js";
import { showConnection } from "../table/connection.js";
import { Controls } from "../table/controls.js";
import { Game } from "../table/game.js";
import { Chat } from "../table/phrases.js";
import { setServerTime } from "../table/time_left.js";
import { enableSwitches, enableToolbar, keepScreenAwake, opensDialog } from "../table/toolbar.js";
import { Curtain } from "./curtain.js";
import { Pads, placeRacers } from "./pads.js";
import { asPublic, Turns } from "./turns.js";

/** @import { Action, Move, View } from "../types.js" */

const LAST_MOVE_SHOWN_MS = 2200;

/** @type {View} */
const first = { ...pageData("view"), arrived_at: 0 };
const visit = pageData("visit");
const racers = placeRacers(pageData("players-here"));
const openHands = /** @type {HTMLInputElement} */ (byId("open_hands"));
setServerTime(visit.now);

/** The menu and the phrases are the host's if they are here, and otherwise the current player's. */
const speaker = racers.find(({ seat }) => seat === first.host)?.seat ?? first.you ?? 0;
/** @type {Map<number, Link>} By seat. */
const links = new Map();
/** @param {number | null} seat */
const linkOf = (seat) => /** @type {Link} */ (links.get(seat ?? speaker));

for (const { id, seat } of racers) {
  /** @type {import("../link/link.js").Listener} */
  const listener = {
    onView(view, moves) {
      if (view.you !== seat) return reload();
      const fresh = turns.accept(view, moves);
      if (fresh) showAround(fresh);
      if (!document.hidden) linkOf(seat).reportSeen(view.version);
    },
    onPresence(present) {
      game.showPresence(present);
      controls.showPresence(present);
    },
    onShutOut: shutOut,
    onState: showConnection,
  };
  links.set(seat, new Link(first, listener, `as=${id}&curtain=down`));
}

const pads = new Pads(racers, first, ({ seat }, ms, version) => {
  // A slap that comes too late is refused, and the round's result says so.
  linkOf(seat)
    .act({ type: "slap", ms }, version)
    .catch(() => {});
});
const game = new Game(asPublic(first), act, pads);
const curtain = new Curtain(racers, {
  lift: (seat) => turns.lift(seat),
  resume: (seat) =>
    linkOf(seat)
      .ask("resume")
      .catch(() => {}),
});
const turns = new Turns(
  first,
  racers.map(({ seat }) => seat),
  {
    fetchHand: (seat) =>
      call(`/matches/${first.id}?as=${racers.find((each) => each.seat === seat)?.id}&curtain=lifted`),
    show: (view, moves) => game.show(view, moves),
    showCurtain: (seat, view) => curtain.show(seat, view, game.view.you !== null),
    hasOpenHands: () => openHands.checked,
  },
);
const chat = new Chat({ ...first, you: speaker }, linkOf(speaker), game.board.seats);
const controls = new Controls({ ...first, you: speaker }, linkOf(speaker), visit.get_notices, true);

/** @param {Action} action @param {number} version */
async function act(action, version) {
  const link = linkOf(game.view.you);
  turns.noteSending(action);
  if (turns.lifted === null) game.board.hand.draw([], new Set());
  try {
    await link.act(action, version);
  } catch (error) {
    turns.noteRefusal();
    throw error;
  }
}

/** @param {Move[]} moves */
function showAround(moves) {
  const view = { ...turns.view, you: speaker };
  controls.show(view, moves);
  chat.show(view);
  if (view.phase === "over" && !document.hidden) setTimeout(reload, LAST_MOVE_SHOWN_MS);
}

// A match that was left for a while has turned to play over days. Coming back to it, everyone is here.
if (first.pace === "async" && first.seats.every((seat, number) => seat.bot || links.has(number))) {
  linkOf(speaker)
    .ask("pace", { pace: "live" })
    .catch(() => {});
}
openHands.addEventListener("change", () => {
  // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no other way
  document.cookie = `open_hands=${openHands.checked ? "yes" : "no"}; path=/; max-age=31536000; samesite=lax`;
  turns.lower();
});
// Whoever wakes the tablet may not be the one who put it down.
document.addEventListener("visibilitychange", () => turns.lower());
for (const { seat, edge } of racers) game.board.seats.at(seat).classList.add("is-here", `at-${edge}`);
byId("table").classList.add("is-shared");
enableToolbar();
enableSwitches("hears_phrases");
opensDialog("menu");
keepScreenAwake();
turns.refresh();
