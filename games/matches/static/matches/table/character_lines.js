/** Shows what the page says that each bot character should say, at its moments. */

import { byId, pageData } from "../../js/dom.js";
import { setPageTimeout } from "../../js/page_lifetime.js";
import { movesHands } from "./view.js";

/** @import { Move, View } from "../types.js" */

const AFTER_THE_TIMES_MS = 1200;

export class CharacterLines {
  /** @type {Record<number, Record<string, string>>} By seat, then by moment. */
  #lines = document.getElementById("cast-lines") ? pageData("cast-lines") : {};
  #seats;
  #isRacing = false;

  /** @param {View} view @param {import("./seats.js").Seats} seats */
  constructor(view, seats) {
    this.#seats = seats;
    if (view.version === 0) for (const seat of view.seats.keys()) this.#say(seat, "hello");
  }

  /** @param {View} view @param {Move[]} moves */
  show(view, moves) {
    this.#isRacing = view.phase === "slap";
    for (const move of moves.slice(-1)) {
      const { seat, loser } = move;
      if (movesHands(move)) this.#say(seat, "swapped");
      if (loser !== undefined && view.seats.length > 2)
        setPageTimeout(() => this.#say(loser, "was_last"), AFTER_THE_TIMES_MS);
    }
  }

  /** Nothing may distract a racer, or hide a warning. @param {number} seat @param {string} moment */
  #say(seat, moment) {
    const words = this.#lines[seat]?.[moment];
    const isWanted = /** @type {HTMLInputElement} */ (byId("hears_phrases")).checked;
    if (words && isWanted && !this.#isRacing && !this.#seats.at(seat).querySelector(".warning"))
      this.#seats.bubble(seat, "phrase", words);
  }
}
