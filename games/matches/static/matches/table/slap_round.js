/** What a slap round needs on one player's screen and on a shared one. */

import { painted } from "../../js/dom.js";

/** This many presses within this time before the cue make a false start. */
export const HAMMERING_PRESSES = 3;
export const HAMMERING_MS = 1700;

export class SlapRound {
  /** @type {number | undefined} */
  #shownAt;

  /** Menus close, so that the cue can be seen. @param {number} version */
  constructor(version) {
    this.version = version;
    painted().then((at) => {
      this.#shownAt = at;
    });
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  }

  /** From the frame that showed the card to the press. @param {Event} press */
  reactionMs({ timeStamp }) {
    return Math.max(0, Math.round(timeStamp - (this.#shownAt ?? timeStamp)));
  }
}
