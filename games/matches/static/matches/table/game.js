/** One player playing: turns taps into actions, and views into what is on the screen. */

import { byId, setText, unmarked } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { Refusal } from "../../js/link/http.js";
import { addPageListener, setPageInterval, setPageTimeout } from "../../js/page_lifetime.js";
import { play } from "../sounds.js";
import { isLittle, speak } from "../speech.js";
import { clearAnimations, shake } from "./animations.js";
import { Board } from "./board.js";
import { caption } from "./captions.js";
import { colorName, colorOf } from "./cards.js";
import { Chooser } from "./chooser.js";
import { announce, logMoves, logWhoLeft, showCaption } from "./commentary.js";
import { goodAction } from "./good_moves.js";
import { soundOf } from "./move_sounds.js";
import { narrateNewCards, narrateTheDeal, narrateTurn } from "./narration.js";
import { pointAfter } from "./pointer.js";
import { prompt, showPrompt } from "./prompts.js";
import { Slaps } from "./slaps.js";
import { isHeld } from "./view.js";

/** @import { Action, Move, View } from "../types.js" */
/** @typedef {{words: string, guide?: Action, reason?: string}} Guidance */

const DRAWN_CARD_SHOWN_MS = 700;
const DRAWS_UNASKED_AFTER_MS = 1500;
const ACTIVE_FOR_MS = 45_000;
const TIME_LEFT_EVERY_MS = 5000;
const POINTS_AFTER_MS = 4000;
const POINTS_AT_SLAP_AFTER_MS = 900;

export class Game {
  view;
  board;
  /** @type {(isOpen: boolean) => void} Told when the bots should wait for a choice, and when no longer. */
  onChoosing = () => {};
  #act;
  #chooser;
  #slaps;
  /** @type {Guidance | undefined} A step of the guided game. */
  #step;
  /** The version for which an action is on its way, if any. */
  #sentFor = -1;
  #unaskedTimer = 0;
  #activeAt = -Infinity;
  #isByKeyboard = false;
  /** @type {string | undefined} The card whose choices are being asked. */
  #choosing;
  /** @type {Guidance | undefined} Unlike a step, a hint need not be followed. */
  #hint;
  /** @type {Move | undefined} The latest that was no penalty. */
  #lastMove;

  /**
   * @param {View} view
   * @param {(action: Action, version: number) => Promise<void>} act
   * @param {Pick<Slaps, "show" | "excuseDoubleTap">} [slaps] For a screen where several people race.
   */
  constructor(view, act, slaps) {
    this.view = view;
    this.#act = act;
    this.board = new Board(view, { onCard: (card) => this.#tapCard(card), onDraw: () => this.#tapPile() });
    this.#chooser = new Chooser(this.board.seats, () => this.#showPrompt());
    this.#slaps = slaps ?? new Slaps(view, (ms, version) => this.#slap(ms, version));
    for (const type of ["pointerdown", "keydown"]) {
      addPageListener(window, type, () => {
        this.#activeAt = performance.now();
        this.#isByKeyboard = type === "keydown";
      });
    }
    logMoves(view, view.moves ?? []);
    logWhoLeft(view, []);
    setPageInterval(() => this.#showTimeLeft(), TIME_LEFT_EVERY_MS);
    this.show(view, []);
    narrateTheDeal(() => this.view);
  }

  /** @param {View} view @param {Move[]} moves @param {Guidance} [step] */
  show(view, moves, step) {
    const isNew = view.version !== this.view.version || view.legal.length !== this.view.legal.length;
    // Someone else's move need not spoil a choice: a SWAP out of turn, or any card during a penalty.
    const isChoiceStillOn =
      `${view.hand}` === `${this.view.hand}` &&
      view.legal.some((action) => action.card && action.card === this.#choosing);
    if ((isNew && !isChoiceStillOn) || view.seats[view.you ?? 0].covered) {
      this.#chooser.cancel();
      clearTimeout(this.#unaskedTimer);
    }
    const seatsBefore = this.view.seats;
    if (isHeld(this.view) && !isHeld(view)) showCaption(this.#lastMove ? caption(this.#lastMove, view) : "");
    this.view = view;
    if (isNew) this.#hint = undefined;
    this.#step = step;
    this.#chooser.guide = this.#guidance?.guide;
    this.#chooser.insists = step !== undefined;
    this.#slaps.show(view);
    if (this.#sentFor !== view.version) this.board.draw(view, moves, this.#open);
    this.board.hand.mark(this.#guidance?.guide?.card, goodAction(view.legal, view)?.card);
    logMoves(view, moves);
    for (const sentence of logWhoLeft(view, seatsBefore)) {
      showCaption(sentence);
      this.board.showVerdict(sentence);
    }
    narrateNewCards(view, moves);
    this.#showPrompt();
    if (isNew && view.turn === view.you) narrateTurn(view);
    if (isNew && this.#isByKeyboard && view.phase !== "slap" && view.turn === view.you && nothingHasFocus())
      this.board.hand.focus();
    if (isNew) soundOf(view, moves.at(-1));
    this.#lastMove = moves.filter((move) => move.type !== "penalty_draw").at(-1) ?? this.#lastMove;
    this.#goOnUnasked(isNew, moves.length ? this.#lastMove : undefined);
  }

  /** Shows a new round's SLAP and nothing else, so that it is painted at once. @param {View} view */
  cue(view) {
    if (view.version === this.view.version || view.legal[0]?.type !== "slap") return false;
    clearAnimations();
    this.board.seats.clearBubbles();
    this.board.piles.cue(view.top ?? "");
    this.#slaps.show(view);
    return true;
  }

  /** Marks one card, and points at each of its choices. @param {Guidance | undefined} hint */
  showHint(hint) {
    this.#hint = hint;
    if (hint?.reason) announce(hint.reason);
    this.#chooser.cancel();
    this.show(this.view, []);
  }

  get #guidance() {
    return this.#step ?? this.#hint;
  }

  /** The legal actions, or in the guided game those of its card. */
  get #open() {
    const guide = this.#step?.guide;
    return this.view.legal.filter((action) => !guide || action.card === guide.card);
  }

  /** @param {number[]} present */
  showPresence(present) {
    this.view = { ...this.view, present };
    this.board.seats.draw(this.view);
  }

  #showPrompt() {
    const words = this.#chooser.question || this.#guidance?.words || prompt(this.view);
    const { legal, phase, turn, you, version } = this.view;
    const isChoosing = legal.length > 0 && (phase === "slap" || turn === you) && this.#sentFor !== version;
    const patienceMs = phase === "slap" ? POINTS_AT_SLAP_AFTER_MS : POINTS_AFTER_MS;
    pointAfter(
      isChoosing ? (this.#guidance || (isLittle() && this.#chooser.question) ? 0 : patienceMs) : null,
    );
    setText(byId("advice"), this.#hint?.reason ?? "");
    if (unmarked(words) === byId("prompt").textContent) return;
    showPrompt(words, this.view);
    if (!isChoosing && phase !== "over") return;
    // Between a card's questions, and after the last, the prompt is the turn's for a moment.
    if (this.#choosing && !this.#chooser.question) return;
    if (phase !== "slap") announce(words);
    speak(words);
  }

  /** Quietly: a screen reader need not count the minutes. */
  #showTimeLeft() {
    if (this.view.pace !== "async" || this.#chooser.question || this.#guidance) return;
    showPrompt(prompt(this.view), this.view);
  }

  /** @param {boolean} isNew @param {Move | undefined} last */
  #goOnUnasked(isNew, last) {
    const { legal, you, seats, version } = this.view;
    // Acting would end the cover, and nobody may be looking.
    if (you === null || seats[you].covered || this.#step) return;
    const only = legal.length === 1 ? legal[0] : undefined;
    if (legal[0]?.type === "choose_color") {
      if (!this.#chooser.question && this.#sentFor !== version) this.#choose(legal);
    } else if (
      only?.type === "play" &&
      last?.type === "draw" &&
      last.seat === you &&
      this.view.turn === you
    ) {
      this.#unaskedTimer = setPageTimeout(() => this.#send(only), DRAWN_CARD_SHOWN_MS);
    } else if (
      only?.type === "draw" &&
      isNew &&
      !document.hidden &&
      performance.now() - this.#activeAt < ACTIVE_FOR_MS
    ) {
      this.#unaskedTimer = setPageTimeout(() => this.#send(only), DRAWS_UNASKED_AFTER_MS);
    }
  }

  /** @param {string} card */
  #tapCard(card) {
    const { legal, color, phase } = this.view;
    if (this.#sentFor === this.view.version || phase === "over" || phase === "slap") return;
    if (this.#hint && this.#hint.guide?.card !== card) this.showHint(undefined);
    const actions = this.#open.filter((action) => action.card === card);
    if (actions.length) {
      this.#choose(actions);
      return;
    }
    shake(this.board.hand.at(card));
    play("no");
    if (this.#step) return;
    if (this.view.paused) showCaption(gettext("The match is paused."));
    else if (typeof this.view.begins_in_ms === "number") showCaption(gettext("Waiting for everyone…"));
    else if (legal.length === 0 || this.view.turn !== this.view.you)
      showCaption(gettext("It is not your turn yet."));
    else if (card === "swap" || colorOf(card) === color)
      showCaption(gettext("You must play the card that you drew."));
    else showCaption(gettext("That card is not %(color)s.", { color: colorName(color) }));
  }

  #tapPile() {
    const draw = this.view.legal.find((action) => action.type === "draw");
    if (draw) this.#send(draw);
  }

  /** @param {Action[]} actions */
  async #choose(actions) {
    const hint = this.#hint;
    this.#choosing = actions[0].card;
    // Only under this rule can a bot move while a person has a card to play.
    const holdsBots =
      actions.length > 1 && this.view.rules.swap_any_time && this.view.seats.some((seat) => seat.bot);
    if (holdsBots) this.onChoosing(true);
    const action = await this.#chooser.choose(actions, this.view);
    if (holdsBots && !action) this.onChoosing(false);
    this.#choosing = undefined;
    if (!action && hint && hint === this.#hint) this.showHint(undefined);
    if (actions.length > 1) this.board.hand.focus(actions[0].card);
    if (action) this.#send(action);
  }

  /** @param {Action} action */
  async #send(action) {
    const { version } = this.view;
    if (this.#sentFor === version) return; // A double tap.
    this.#sentFor = version;
    this.#slaps.excuseDoubleTap();
    this.board.preview(this.view, action.card);
    pointAfter(null);
    try {
      await this.#act(action, version);
    } catch (error) {
      if (this.#sentFor !== version) return;
      this.#sentFor = -1;
      this.show(this.view, [], this.#step);
      play("no");
      shake(this.board.hand.at(action.card));
      if (error instanceof Refusal) showCaption(error.message);
    }
  }

  /** @param {number} ms @param {number} version */
  async #slap(ms, version) {
    if (this.view.phase === "slap") {
      pointAfter(null);
      play("slap");
    }
    try {
      await this.#act({ type: "slap", ms }, version);
    } catch (error) {
      const { you } = this.view;
      if (error instanceof Refusal && error.code === "false_slap" && you !== null) {
        // Not over a time that the player is still reading.
        if (!this.board.seats.at(you).querySelector(".bubble"))
          this.board.seats.bubble(you, "lost", gettext("Not yet!"));
      }
    }
  }
}

/** Focus is never moved from where a player has put it. */
const nothingHasFocus = () => document.activeElement === document.body;
