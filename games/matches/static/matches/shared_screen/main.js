/** The table page of several players at one screen. Each has a link, which brings no hand. */

import { byId, pageData } from "../../js/dom.js";
import { call } from "../../js/link/http.js";
import { showAgain, shutOut } from "../../js/navigation.js";
import { addPageListener, pageShownAt, setPageTimeout } from "../../js/page_lifetime.js";
import { Link } from "../link.js";
import { Bank } from "../table/banked_slaps.js";
import { showConnection } from "../table/connection.js";
import { Controls } from "../table/controls.js";
import { Game } from "../table/game.js";
import { enableHint } from "../table/hint_button.js";
import { Chat } from "../table/phrases.js";
import { Seen } from "../table/seen.js";
import { setServerTime } from "../table/time_left.js";
import { enableSwitches, enableToolbar, keepScreenAwake, opensDialog } from "../table/toolbar.js";
import { Curtain } from "./curtain.js";
import { Pads, placeRacers } from "./pads.js";
import { asPublic, Turns } from "./turns.js";

/** @import { Action, Move, View } from "../types.js" */

const LAST_MOVE_SHOWN_MS = 2200;

export function start() {
  /** @type {View} */
  const first = { ...pageData("view"), arrived_at: pageShownAt() };
  const visit = pageData("visit");
  /** @type {{id: number, seat: number, slaps: boolean, has_switch: boolean, banked: number, last_seen: number | null}[]} */
  const players = pageData("players-here");
  const racers = placeRacers(players);
  const openHands = /** @type {HTMLInputElement} */ (byId("open_hands"));
  openHands.checked = document.cookie.includes("open_hands=yes");
  setServerTime(visit.now);

  const current = first.you ?? 0;
  /** @type {Map<number, Link>} By seat. */
  const links = new Map();
  /** @param {number | null} seat */
  const linkOf = (seat) => /** @type {Link} */ (links.get(seat ?? current));
  /** The menu is the host's while they are here, and hosting can pass on at any moment. */
  const speaker = () => racers.find(({ seat }) => seat === turns.view.host)?.seat ?? current;

  for (const { id, seat } of racers) {
    /** @type {import("../link.js").Listener} */
    const listener = {
      onView(view, moves) {
        if (view.you !== seat) return showAgain();
        bank.show(view);
        showAround(turns.accept(inThePagesLanguage(view), moves) ?? []);
        seen.get(seat)?.show({ ...turns.view, you: seat });
      },
      onPresence(present) {
        game.showPresence(present);
        controls.showPresence(present);
      },
      onShutOut: shutOut,
      onState(state) {
        if (state === "lost") seen.get(seat)?.lineLost();
        showConnection(state);
      },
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
  game.onChoosing = (open) =>
    linkOf(game.view.you)
      .ask("choosing", { open })
      .catch(() => {});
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
  const chat = new Chat(first, linkOf(current), game.board.seats);
  const bank = new Bank(linkOf);
  for (const { seat, banked } of players) bank.show({ ...first, you: seat, banked });
  const isEveryoneHere = first.seats.every((seat, number) => seat.bot || links.has(number));
  const controls = new Controls(
    { ...turns.view, you: speaker() },
    { ask: (name, body) => linkOf(speaker()).ask(name, body) },
    visit.get_notices,
    isEveryoneHere || visit.last_seen === null,
    bank,
  );

  /** Each link names the bots in its own player's language. @param {View} view @returns {View} */
  function inThePagesLanguage(view) {
    const seats = view.seats.map((seat, number) => {
      const { bot, name } = first.seats[number];
      return bot && seat.bot ? { ...seat, name } : seat;
    });
    return { ...view, seats };
  }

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
    const { view } = turns;
    controls.show({ ...view, you: speaker() }, moves);
    chat.show({ ...view, you: current });
    if (view.phase === "over" && !document.hidden) setPageTimeout(showAgain, LAST_MOVE_SHOWN_MS);
  }

  // A match that was left for a while has turned to play over days. Coming back to it, everyone is here.
  if (first.pace === "async" && isEveryoneHere) {
    linkOf(speaker())
      .ask("pace", { pace: "live" })
      .catch(() => {});
  }
  openHands.addEventListener("change", () => {
    // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no other way
    document.cookie = `open_hands=${openHands.checked ? "yes" : "no"}; path=/; max-age=31536000; samesite=lax`;
    turns.lower();
  });
  // Whoever wakes the tablet may not be the one who put it down.
  addPageListener(document, "visibilitychange", () => turns.lower());
  for (const { seat, edge } of racers) game.board.seats.at(seat).classList.add("is-here", `at-${edge}`);
  byId("table").classList.add("is-shared");
  enableHint(game, () => links.get(game.view.you ?? -1));
  enableToolbar();
  enableSwitches("hears_phrases");
  opensDialog("menu");
  keepScreenAwake();
  turns.refresh();
  /** By seat. They share one recap, which reaches back to whoever has missed most. */
  const seen = new Map(
    players.map(({ seat, last_seen }) => [
      seat,
      new Seen({ ...turns.view, you: seat }, last_seen, (version) => linkOf(seat).reportSeen(version)),
    ]),
  );
}
