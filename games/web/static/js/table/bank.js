/** Banking reaction times, for the slap rounds of an async match. */

import { byId } from "../dom.js";
import { gettext } from "../i18n.js";
import { Refusal } from "../link/http.js";
import { Pad } from "../pad.js";
import { seconds } from "./captions.js";

/** @import { Link } from "../link/link.js" */

export const BANK_SIZE = 3;

export class Bank {
  #link;
  #pad = new Pad(byId("bank-pad"), () => this.#try());
  #banked = 0;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  open() {
    if (this.#banked < BANK_SIZE) this.#pad.show("idle", "play", gettext("Press to start"));
    else this.#pad.show("idle", "check", gettext("All ready!"));
    /** @type {HTMLDialogElement} */ (byId("bank")).showModal();
  }

  /** @param {number} banked */
  show(banked) {
    this.#banked = banked;
    byId("bank-count").textContent = gettext("Ready: %(count)s of %(most)s", {
      count: banked,
      most: BANK_SIZE,
    });
  }

  async #try() {
    if (this.#banked >= BANK_SIZE) return;
    try {
      const cue = this.#link.ask("bank");
      const claim = await this.#pad.measure(cue);
      const counted =
        claim === null ? { ms: null } : await this.#link.ask(`bank/${(await cue).try}`, { ms: claim });
      if (counted.ms === null) this.#pad.show("done", "close", gettext("Missed!"));
      else if (counted.false_start)
        this.#pad.show("done", "close", gettext("Too early! %(time)s", { time: seconds(counted.ms) }));
      else this.#pad.show("done", "check", seconds(counted.ms));
    } catch (error) {
      this.#pad.show(
        "done",
        "close",
        error instanceof Refusal ? error.message : gettext("No connection. Try again."),
      );
    }
  }
}
