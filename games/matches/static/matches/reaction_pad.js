/** The wait, cue, press game: one big button that measures a reaction. */

import { element, icon, painted } from "../js/dom.js";
import { gettext } from "../js/i18n.js";
import { setPageTimeout } from "../js/page_lifetime.js";
import { play } from "./sounds.js";

const MISSED_AFTER_MS = 4000;

export class Pad {
  #button;
  /** @type {((at: number) => void) | undefined} */
  #onPress;

  /** @param {HTMLElement} button @param {() => void} onStart Called for a press while no try is on. */
  constructor(button, onStart) {
    this.#button = button;
    /** @param {Event} event */
    const press = (event) => (this.#onPress ? this.#onPress(event.timeStamp) : onStart());
    button.addEventListener("pointerdown", press);
    button.addEventListener("keydown", (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      if (!event.repeat) press(event);
    });
    // A screen reader clicks with no press before it.
    button.addEventListener("click", (event) => event.detail === 0 && press(event));
  }

  /** @param {string} state @param {string} picture @param {string} words */
  show(state, picture, words) {
    this.#button.dataset.state = state;
    this.#button.replaceChildren(icon(picture), element("span", "", words));
  }

  /**
   * The time from the cue's frame to the press: 0 for a press that came before it, and null for none.
   * @param {Promise<unknown>} cue
   * @param {{answersAtOnce?: boolean}} [options] Whether an early press ends the wait for the cue.
   * @returns {Promise<number | null>}
   */
  async measure(cue, { answersAtOnce = false } = {}) {
    /** @type {Promise<number | null>} */
    const pressed = new Promise((resolve) => {
      this.#onPress = resolve;
      cue.then(() => setPageTimeout(() => resolve(null), MISSED_AFTER_MS)).catch(() => {});
    });
    this.show("wait", "clock", gettext("Wait for it…"));
    try {
      const cued = cue.then(() => "cue");
      if ((await (answersAtOnce ? Promise.race([cued, pressed]) : cued)) !== "cue") return 0;
      this.show("cue", "palm", gettext("SLAP!"));
      play("cue");
      const [shownAt, pressedAt] = await Promise.all([painted(), pressed]);
      return pressedAt === null ? null : Math.max(0, Math.round(pressedAt - shownAt));
    } finally {
      // A second, excited press must not start the next try.
      setPageTimeout(() => {
        this.#onPress = undefined;
      }, 700);
    }
  }
}
