/**
 * Whose cards a shared screen holds. The links bring only public views. A hand is fetched when its player
 * lifts the curtain, and is dropped as soon as their turn is over.
 */

import { setPageTimeout } from "../../js/page_lifetime.js";
import { isHeld, movesHands, movesSince } from "../table/view.js";

/** @import { Action, Move, View } from "../types.js" */
/**
 * @typedef {object} Stage
 * @property {(seat: number) => Promise<View>} fetchHand
 * @property {(view: View, moves: Move[]) => void} show
 * @property {(seat: number | null, view: View) => void} showCurtain For that seat to lift, or for nobody.
 * @property {() => boolean} hasOpenHands
 */

const FETCH_AGAIN_MS = 1000;

export class Turns {
  view;
  /** @type {number | null} The seat whose curtain is up. */
  lifted = null;
  #seats;
  #stage;
  /** @type {Move[]} */
  #untold = [];
  #swappedAt = -1;
  #fetches = 0;

  /** @param {View} view @param {number[]} seats Those at this screen. @param {Stage} stage */
  constructor(view, seats, stage) {
    this.view = asPublic(view);
    this.#seats = seats;
    this.#stage = stage;
  }

  /**
   * Every link brings the same views, and the first to come counts.
   * @param {View} view
   * @param {Move[]} moves
   * @returns {Move[] | undefined} Those that are new, unless the view is old.
   */
  accept(view, moves) {
    if (view.revision < this.view.revision) return undefined;
    const fresh = movesSince(this.view.version, view, moves);
    // The turn may have gone all the way round while the line was down.
    if (fresh.some((move) => move.seat !== this.lifted || move.type === "play")) this.lifted = null;
    this.view = asPublic(view);
    this.#untold.push(...fresh);
    this.refresh();
    return fresh;
  }

  /** @param {number} seat */
  lift(seat) {
    if (seat === this.lifted) return; // Fetching again would drop the answer that is on its way.
    if (seat === this.#onTurn) this.lifted = seat;
    this.refresh();
  }

  lower() {
    this.lifted = null;
    this.refresh();
  }

  /** A hand that is being swapped away is someone else's before the server has said so. @param {Action} action */
  noteSending(action) {
    if (!movesHands(action)) return;
    this.#swappedAt = this.view.version;
    this.lower();
  }

  noteRefusal() {
    this.#swappedAt = -1;
    this.refresh();
  }

  refresh() {
    const seat = this.#onTurn;
    if (this.#stage.hasOpenHands() && seat !== null && this.lifted !== seat) {
      this.#showPublic(null); // The last player's cards go before the next one's come.
      this.lifted = seat;
    }
    if (this.lifted !== seat) this.lifted = null;
    this.#fetches++;
    if (this.lifted === null) this.#showPublic(seat);
    else this.#showHand(this.lifted, this.#fetches);
  }

  /** The seat at this screen that has a turn to take. */
  get #onTurn() {
    const { turn, phase, seats, version } = this.view;
    const isStopped = phase === "slap" || isHeld(this.view);
    if (turn === null || isStopped || version === this.#swappedAt) return null;
    return this.#seats.includes(turn) && !seats[turn].covered ? turn : null;
  }

  /** @param {number | null} seat */
  #showPublic(seat) {
    this.#stage.show(this.view, this.#untold.splice(0));
    this.#stage.showCurtain(seat, this.view);
  }

  /** @param {number} seat @param {number} fetch */
  async #showHand(seat, fetch) {
    try {
      const view = await this.#stage.fetchHand(seat);
      // A later version is shown when a link brings it, with its moves.
      if (fetch !== this.#fetches || view.version !== this.view.version) return;
      this.#stage.show(
        { ...this.view, you: seat, hand: view.hand, legal: view.legal },
        this.#untold.splice(0),
      );
      this.#stage.showCurtain(null, this.view);
    } catch {
      setPageTimeout(() => fetch === this.#fetches && this.refresh(), FETCH_AGAIN_MS);
    }
  }
}

/** @param {View} view @returns {View} */
export const asPublic = (view) => ({ ...view, you: null, hand: [], legal: [], is_shared: true });
