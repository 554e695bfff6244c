/** Draws views, and shows the moves between them. It knows no rules and talks to no server. */

import { byId, element, icon } from "../../js/dom.js";
import { gettext, seconds } from "../../js/i18n.js";
import { addPageListener, setPageTimeout } from "../../js/page_lifetime.js";
import { play } from "../sounds.js";
import { arrive, celebrate, centre, clearAnimations, fly, flyHand, land } from "./animations.js";
import { caption } from "./captions.js";
import { kindOf } from "./cards.js";
import { announce, fitCaption } from "./commentary.js";
import { face } from "./faces.js";
import { Hand } from "./hand.js";
import { Piles } from "./piles.js";
import { BUBBLE_MS, Seats } from "./seats.js";

/** @import { Action, Move, View } from "../types.js" */

const WHOSE_SHOWN_MS = 6000;
const MOVES_ANIMATED = 2;

export class Board {
  /** @type {string | undefined} A card that the player has sent, and that already lies on the pile. */
  #previewed;
  /** @type {number[]} */
  #counts = [];
  #whoseTimer = 0;

  /** @param {View} view @param {{onCard: (card: string) => void, onDraw: () => void}} taps */
  constructor(view, { onCard, onDraw }) {
    this.seats = new Seats(view);
    this.hand = new Hand(onCard);
    this.piles = new Piles(onDraw);
    addPageListener(window, "resize", fitCaption);
  }

  /** @param {View} view @param {Move[]} moves Those since the view before. @param {Action[]} [lit] */
  draw(view, moves, lit = view.legal) {
    const played = moves.flatMap((move) => (move.type === "play" && move.card ? [move.card] : []));
    const hasTurn = view.phase !== "slap" && view.legal.length > 0 && view.turn === view.you;
    byId("table").classList.toggle("my-turn", hasTurn);
    byId("paused").hidden = !view.paused;
    byId("table").dataset.version = String(view.version);
    this.seats.draw(view);
    this.seats.showClock(view);
    this.hand.draw(view.hand, new Set(lit.map((action) => action.card)));
    this.piles.draw({ ...view, legal: lit }, played);
    // A SLAP is the cue: it appears at once, with nothing in front of it.
    if (view.phase === "slap") clearAnimations();
    else for (const move of moves.slice(-MOVES_ANIMATED)) this.#animate(move, view);
    this.#showWhoseHand(view, moves);
    this.#warnOfLastCards(view);
    if (view.winner !== null && moves.length) {
      this.seats.react(view.winner, "happy");
      celebrate();
    }
    this.#previewed = undefined;
  }

  /** Names the hand's last owner, for a few seconds. @param {View} view @param {Move[]} moves */
  #showWhoseHand(view, moves) {
    for (const move of moves) {
      const journey = handJourneys(move, view.seats.length).find(([, to]) => to === view.you);
      if (journey) {
        const giver = view.seats[journey[0]];
        const words = element("span", "", gettext("From %(name)s", { name: giver.name }));
        byId("whose").replaceChildren(face(view.seats, journey[0]), words);
        clearTimeout(this.#whoseTimer);
        this.#whoseTimer = setPageTimeout(
          () => byId("whose").toggleAttribute("hidden", true),
          WHOSE_SHOWN_MS,
        );
      }
      if (journey || move.seat === view.you) byId("whose").hidden = !journey;
    }
  }

  /** @param {View} view */
  #warnOfLastCards(view) {
    if (view.phase !== "turn") return;
    view.seats.forEach(({ name, cards }, seat) => {
      if (cards > 2 || cards === 0 || (this.#counts[seat] ?? 0) <= cards) return;
      const isLast = cards === 1;
      const warning = isLast ? gettext("One card left!") : gettext("Two cards left!");
      const named = isLast
        ? gettext("%(name)s has one card left!", { name })
        : gettext("%(name)s has two cards left!", { name });
      this.seats.bubble(seat, "warning", warning);
      announce(seat === view.you ? warning : named);
      if (isLast) play("few");
    });
    this.#counts = view.seats.map((seat) => seat.cards);
  }

  /** The caption moves on with the next move, so what must be read has a place of its own. @param {string} sentence */
  showVerdict(sentence) {
    const verdict = element("p", "verdict", sentence);
    byId("arena").append(verdict);
    setPageTimeout(() => verdict.remove(), BUBBLE_MS);
  }

  /** Takes down what was said about earlier moves. */
  hush() {
    this.seats.clearBubbles();
    for (const each of document.querySelectorAll(".mood, .verdict")) each.remove();
  }

  /** For a jump in a replay, after which the last moves say nothing. */
  forget() {
    clearAnimations();
    this.hush();
    this.#counts = [];
    byId("whose").hidden = true;
  }

  /** Answers a tap in the same frame. @param {View} view @param {string | undefined} card */
  preview(view, card) {
    const from = centre(this.hand.at(card));
    const place = view.hand.indexOf(card ?? "");
    this.hand.draw(
      view.hand.filter((_, each) => each !== place),
      new Set(),
    );
    this.piles.draw({ ...view, legal: [] }, []);
    byId("table").classList.remove("my-turn");
    if (!card) return;
    this.#previewed = card;
    this.piles.preview(card);
    land(this.piles.top, from);
  }

  /** @param {Move} move @param {View} view */
  #animate(move, view) {
    /** @param {number} seat @param {string | null} [card] */
    const place = (seat, card) => centre(seat === view.you ? this.hand.at(card) : this.seats.at(seat));
    if (move.type === "draw" || move.type === "penalty_draw") {
      if (move.card !== null)
        fly(move.card ?? "back", centre(this.piles.drawPile), place(move.seat, move.card));
    } else if (move.type === "slap_result") {
      fly(move.card ?? "back", place(move.seat), place(move.loser ?? 0, move.card), { ms: 800, bow: 0.15 });
      this.#showTimes(move, view);
      this.seats.react(move.loser ?? 0, "sad");
    } else if (move.type === "play") {
      const isThere = move.seat === view.you && move.card === this.#previewed;
      if (!isThere && move.card === view.top && kindOf(move.card ?? "") !== "slap") {
        land(this.piles.top, place(move.seat));
      }
      const journeys = handJourneys(move, view.seats.length);
      for (const [from, to] of journeys) {
        flyHand(view.seats[to].cards, place(from), place(to), journeys.length > 4 ? 2 : 5);
        // Their old hand has gone to someone, so its size is known.
        const oldHand = journeys.find(([giver]) => giver === to)?.[1] ?? to;
        if (journeys.length <= 4 || to === view.you)
          this.seats.react(to, view.seats[to].cards < view.seats[oldHand].cards ? "happy" : "surprised");
        if (to === view.you) arrive(this.hand.at());
      }
    }
  }

  /** @param {Move} move @param {View} view */
  #showTimes(move, view) {
    const wasNoRace = !move.reason && Object.keys(move.times ?? {}).length === 0;
    if (move.reason === "only_racer" || wasNoRace) return;
    this.showVerdict(caption(move, view));
    view.seats.forEach((_, seat) => {
      if (seat === move.seat) return;
      const ms = move.times?.[seat];
      if (ms === undefined && (seat !== view.you || view.is_shared)) return; // Who does not race is their own affair.
      const time = ms === undefined ? gettext("not timed") : ms === null ? gettext("no slap") : seconds(ms);
      const mark = move.false_starts?.includes(seat)
        ? [icon("close")]
        : view.seats[seat].head_start_ms
          ? [icon("bolt")]
          : [];
      this.seats.bubble(seat, seat === move.loser ? "lost" : "", ...mark, time);
    });
  }
}

/** Where whole hands went in a move, as pairs of seats. @param {Move} move @param {number} seats */
function handJourneys(move, seats) {
  if (move.target !== undefined) {
    return [
      [move.seat, move.target],
      [move.target, move.seat],
    ];
  }
  const step = move.direction === "left" ? 1 : seats - 1;
  return move.direction ? Array.from({ length: seats }, (_, seat) => [seat, (seat + step) % seats]) : [];
}
