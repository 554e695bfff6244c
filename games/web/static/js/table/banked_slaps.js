/** Banking reaction times, for the slap rounds of an async match. */

import { byId, dialogById } from "../dom.js";
import { gettext, seconds } from "../i18n.js";
import { whyItFailed } from "../link/http.js";
import { Pad } from "../reaction_pad.js";

/** @import { Link } from "../link/link.js" */

export const BANK_SIZE = 3;

export class Bank {
  #link;
  #pad = new Pad(byId("bank-pad"), () => this.#try());
  #banked = 0;
  #headStartMs = 0;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  open() {
    if (this.#banked < BANK_SIZE) this.#pad.show("idle", "play", gettext("Press to start"));
    else this.#pad.show("idle", "check", gettext("All ready!"));
    dialogById("bank").showModal();
  }

  /** @param {import("../types.js").View} view */
  show({ banked, seats, you }) {
    this.#banked = banked;
    this.#headStartMs = seats[you ?? 0].head_start_ms;
    byId("bank-count").textContent = gettext("Tries used: %(count)s of %(most)s", {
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
      if (counted.ms === null) return this.#pad.show("done", "close", gettext("Missed!"));
      const time = seconds(counted.ms + this.#headStartMs);
      if (counted.false_start) this.#pad.show("done", "close", gettext("Too early! %(time)s", { time }));
      else this.#pad.show("done", this.#banked < BANK_SIZE ? "again" : "check", time);
    } catch (error) {
      this.#pad.show("done", "close", whyItFailed(error));
    }
  }
}
