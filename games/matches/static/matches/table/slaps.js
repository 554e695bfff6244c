/** Times slaps, from the frame that showed the card to the press. */

import { byId, painted } from "../../js/dom.js";
import { addPageListener } from "../../js/page_lifetime.js";
import { narrateCue } from "./narration.js";
import { HAMMERING_MS, HAMMERING_PRESSES, SlapRound } from "./slap_round.js";

/** @import { View } from "../types.js" */

const STRAY_EVERY_MS = 500;
const SECOND_SPACE_MS = 900;
const CONTROLS = "a, button, input, select, summary, dialog, .tray, .bar, .offer, .my-controls";
const CARDS = ".stack, #draw";
// In a race these are part of the table. Outside one, a tap on one's own face, or beside a choice, is no slap.
const ONLY_IN_A_RACE = ".me, .is-choosing .arena";

export class Slaps {
  #button = byId("slap");
  #view;
  #send;
  /** @type {SlapRound | undefined} */
  #round;
  #hasSlapped = false;
  #strayAt = performance.now(); // The tap that opened the table may have a second half.
  /** @type {number[]} The latest presses in menus and on buttons, which are not sent. */
  #unsentPresses = [];
  #slappedAt = -Infinity;
  #isSpaceOurs = false;
  /** @type {HTMLElement | undefined} */
  #focusedBefore;

  /** @param {View} view @param {(ms: number, version: number) => void} send */
  constructor(view, send) {
    this.#view = view;
    this.#send = send;
    byId("table").addEventListener("pointerdown", (event) => {
      const control = closest(event, CONTROLS);
      if (control && control !== this.#button) return;
      if (this.isOpen || !closest(event, ONLY_IN_A_RACE)) this.#press(event);
    });
    for (const type of ["pointerdown", "keydown"]) {
      // At the capture, since a second tap that is ignored goes no further and may still be hammering.
      addPageListener(window, type, (event) => this.#noteIfUnsent(event), { capture: true });
    }
    // Screen readers and switches click without pressing.
    this.#button.addEventListener("click", (event) => this.isOpen && this.#press(event));
    addPageListener(window, "keydown", (event) => event.key === " " && this.#space(event));
    // Firefox presses a button when Space comes up, whatever became of its going down.
    addPageListener(
      window,
      "keyup",
      (event) => event.key === " " && this.#isSpaceOurs && event.preventDefault(),
    );
  }

  /** Whether this player has yet to slap in an open round. */
  get isOpen() {
    return this.#round !== undefined && !this.#hasSlapped;
  }

  /** @param {View} view */
  show(view) {
    this.#view = view;
    if (!view.legal.some((action) => action.type === "slap")) {
      this.#round = undefined;
    } else if (this.#round?.version !== view.version) {
      this.#round = new SlapRound(view.version);
      this.#hasSlapped = false;
    }
    this.#showCue();
  }

  /** The player has just acted, and a second tap in the same place is not hammering. */
  excuseDoubleTap() {
    this.#strayAt = performance.now();
  }

  #showCue() {
    if (this.#button.hidden === !this.isOpen) return;
    const hadFocus = document.activeElement === this.#button;
    this.#button.hidden = !this.isOpen;
    narrateCue(this.isOpen);
    // A screen reader keeps Space for itself, and presses whatever has the focus. That waits for the cue's paint.
    if (this.isOpen) painted().then(() => this.#takeFocus());
    else if (hadFocus) this.#focusedBefore?.focus({ preventScroll: true });
    byId("table").classList.toggle("racing", this.isOpen);
  }

  #takeFocus() {
    const { activeElement } = document;
    if (!this.isOpen) return;
    this.#focusedBefore = activeElement instanceof HTMLElement ? activeElement : undefined;
    this.#button.focus({ preventScroll: true });
  }

  /** @param {Event} event */
  #noteIfUnsent(event) {
    if (this.isOpen || (event instanceof KeyboardEvent && event.key !== " ")) return;
    if (closest(event, `#draw, .bar button, ${ONLY_IN_A_RACE}`) || document.querySelector("dialog[open]"))
      this.#unsentPresses = [event.timeStamp, ...this.#unsentPresses].slice(0, HAMMERING_PRESSES);
  }

  /** @param {KeyboardEvent} event */
  #space(event) {
    const control = closest(event, CONTROLS);
    const isLit = control?.getAttribute("aria-disabled") === "false"; // A SWAP can be, out of turn.
    const isPlaying = (isLit || this.#view.turn === this.#view.you) && this.#view.phase !== "slap";
    const isSecond = !this.isOpen && (event.repeat || event.timeStamp - this.#slappedAt < SECOND_SPACE_MS);
    // Outside a race, Space presses the button in focus as it does anywhere. A card waits until it can be played.
    this.#isSpaceOurs = this.isOpen || !control || (control.matches(CARDS) && (isSecond || !isPlaying));
    if (!this.#isSpaceOurs) return;
    event.preventDefault();
    // Drumming on the key keeps the cards safe for as long as it lasts, and still reaches the server.
    if (isSecond) this.#slappedAt = event.timeStamp;
    if (!isSecond || !isPlaying) this.#press(event);
  }

  /** @param {Event} event */
  #press(event) {
    const view = this.#view;
    if (this.#round && !this.#hasSlapped) {
      this.#hasSlapped = true;
      this.#slappedAt = event.timeStamp;
      this.#showCue();
      // A menu closes for the cue, so hammering on one would pass for a quick slap.
      const wasHammering =
        event.timeStamp - (this.#unsentPresses[HAMMERING_PRESSES - 1] ?? -Infinity) < HAMMERING_MS;
      this.#send(wasHammering ? 0 : this.#round.reactionMs(event), view.version);
    } else if (
      straySlapsCount(view) &&
      view.phase !== "slap" &&
      event.timeStamp - this.#strayAt >= STRAY_EVERY_MS
    ) {
      // The server hears of these too, so that hammering does not pay.
      this.#strayAt = event.timeStamp;
      this.#send(0, view.version);
    }
  }
}

/** @param {Event} event @param {string} selector */
const closest = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @param {View} view */
function straySlapsCount(view) {
  return (
    view.status === "playing" &&
    !view.paused &&
    view.you !== null &&
    (Boolean(view.rules.false_slap_draws) || (view.pace === "live" && view.seats.length > 2))
  );
}
