/** Shows a puzzle's positions on the real table, with every hand and the draw pile open. */

import { byId, cardArt, element, icon, pageData, sleep } from "../js/dom.js";
import { gettext, ngettext } from "../js/i18n.js";
import { play } from "../matches/sounds.js";
import { speak } from "../matches/speech.js";
import { cardName } from "../matches/table/cards.js";
import { asksForAChoice } from "../matches/table/chooser.js";
import { showCaption } from "../matches/table/commentary.js";
import { Game } from "../matches/table/game.js";

/** @import { Action, Move, View } from "../matches/types.js" */
/** @typedef {Pick<View, "top" | "color" | "phase" | "turn" | "winner" | "legal">} Shared */
/** @typedef {Shared & {hands: string[][], draw_pile: string[], turns_left: number}} Position */
/** @typedef {{status: string, before: Position, steps: {move: Move, position: Position}[]}} Verdict */

const PAUSE_MS = 1100;
const PAUSE_TO_SEE_WHY_MS = 1300;
const NO_RACE = { show() {}, excuseDoubleTap() {} };

/** @type {{id: string, turns: number, view: View, verdict: Verdict}} */
export const puzzle = pageData("puzzle");

export class PuzzleTable {
  game;
  #version = 0;
  #goal = element("p", "goal");
  #pile = element("div", "open-pile");

  /** @param {(action: Action) => Promise<void>} act */
  constructor(act) {
    byId("my-controls").append(this.#goal);
    this.#pile.setAttribute("role", "img");
    byId("draw").before(this.#pile);
    this.game = new Game(this.#viewOf(puzzle.verdict.before), act, NO_RACE);
    this.reset(puzzle.verdict.before);
  }

  /** Also stops any steps that are still being shown. @param {Position} position */
  reset(position) {
    this.game.board.forget();
    this.#show(position, []);
    showCaption(gettext("Puzzle %(number)s: win, whatever they do!", { number: Number(puzzle.id.slice(1)) }));
  }

  /**
   * First the idea, then the card, then what to do with it.
   * @param {{words: string, action: Action}} hint
   * @param {number} given How many times it has been asked for.
   * @param {string} withTheIdea The prompt while no card is marked.
   */
  showHint({ words, action }, given, withTheIdea) {
    const guide = [undefined, { type: action.type, card: action.card }, action][Math.min(given, 3) - 1];
    this.game.showHint({ words: guide ? gettext("Try this!") : withTheIdea, guide, reason: words });
    if (!guide) speak(words);
    if (guide === action && asksForAChoice(action.card, this.game.view))
      this.game.board.hand.at(action.card).click();
  }

  /** @param {Verdict} verdict @returns {Promise<boolean>} False if the table was reset meanwhile. */
  async playOut({ status, steps }) {
    const hasFailed = status === "failed";
    for (const [number, { move, position }] of steps.entries()) {
      const version = this.#version;
      if (number) await sleep(hasFailed ? PAUSE_TO_SEE_WHY_MS : PAUSE_MS);
      if (version !== this.#version) return false;
      const isLast = number === steps.length - 1;
      if (!hasFailed) this.#show(position, [move], position.phase === "slap" ? gettext("SLAP!") : "");
      else
        this.#show(
          { ...position, legal: [] },
          [move],
          isLast ? why(position) : gettext("Not that way. Watch…"),
        );
      if (hasFailed && (isLast || !number)) this.game.board.seats.react(0, "sad");
      if (hasFailed && isLast) play("lost");
      byId("table").classList.toggle("failed", hasFailed);
    }
    return true;
  }

  /** @param {Position} position @param {Move[]} moves @param {string} [words] In place of the usual prompt. */
  #show(position, moves, words) {
    this.#version++;
    byId("table").classList.remove("failed");
    this.game.show(this.#viewOf(position), moves, words ? { words } : undefined);
    this.#pile.replaceChildren(...position.draw_pile.map(cardArt));
    const cards = position.draw_pile.map(cardName).join(", ");
    this.#pile.hidden = !cards;
    this.#pile.setAttribute("aria-label", gettext("Draw pile: %(cards)s", { cards }));
    const turns = Array.from({ length: puzzle.turns }, (_, turn) =>
      element("i", turn < puzzle.turns - position.turns_left ? "used" : "", `${turn + 1}`),
    );
    const steps = element("span", "turns", ...turns, icon("arrow"), icon("crown"));
    steps.setAttribute("aria-hidden", "true");
    this.#goal.replaceChildren(
      steps,
      ngettext("Win in %(count)s turn", "Win in %(count)s turns", puzzle.turns),
    );
  }

  /** @param {Position} position @returns {View} */
  #viewOf({ hands, draw_pile, turns_left, ...shared }) {
    const seats = puzzle.view.seats.map((seat, number) => ({
      ...seat,
      cards: hands[number].length,
      open_hand: number ? hands[number] : undefined,
    }));
    const turn = turns_left && shared.phase !== "over" ? shared.turn : null;
    return {
      ...puzzle.view,
      ...shared,
      turn,
      seats,
      hand: hands[0],
      draw_pile: draw_pile.length,
      version: this.#version,
    };
  }
}

/** @param {Position} end */
function why({ winner, hands }) {
  if (winner !== null) return gettext("%(name)s wins first.", { name: puzzle.view.seats[winner].name });
  return ngettext(
    "No turns left, and %(count)s card to go.",
    "No turns left, and %(count)s cards to go.",
    hands[0].length,
  );
}
