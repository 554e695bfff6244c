/** Banking reaction times, for the slap rounds of an async match. Each player at the screen banks their own. */

import { byId, dialogById, element, isolate } from "../../js/dom.js";
import { gettext, seconds } from "../../js/i18n.js";
import { whyItFailed } from "../../js/link/http.js";
import { Pad } from "../reaction_pad.js";
import { face } from "./faces.js";

/** @import { Link } from "../link.js" */
/** @import { View } from "../types.js" */

const BANK_SIZE = 3;

export class Bank {
  #linkOf;
  #pad = new Pad(byId("bank-pad"), () => this.#try());
  /** @type {Map<number, View>} Each player's own view, by seat. */
  #views = new Map();
  /** @type {Map<number, HTMLElement>} By seat. */
  #faces = new Map();
  /** The seat that the pad is for. */
  #seat = 0;
  #isTrying = false;

  /** @param {(seat: number) => Pick<Link, "ask">} linkOf */
  constructor(linkOf) {
    this.#linkOf = linkOf;
  }

  /** The tries that everyone here has used, out of all that they have. */
  get tally() {
    const used = [...this.#views.values()].reduce((sum, { banked }) => sum + banked, 0);
    return `${used}/${BANK_SIZE * this.#views.size}`;
  }

  open() {
    const [fewest] = [...this.#views.keys()].sort((a, b) => this.#banked(a) - this.#banked(b));
    this.#choose(fewest);
    dialogById("bank").showModal();
  }

  /** @param {View} view */
  show(view) {
    // A shared screen's own view is nobody's, so its count says nothing.
    if (view.you === null || view.is_shared) return;
    this.#views.set(view.you, view);
    if (!this.#faces.has(view.you)) this.#addFace(view, view.you);
    this.#draw();
  }

  /** @param {number} seat */
  #banked(seat) {
    return this.#views.get(seat)?.banked ?? 0;
  }

  /** @param {View} view @param {number} seat */
  #addFace({ seats }, seat) {
    const parts = [face(seats, seat), element("small", ""), element("b", "", isolate(seats[seat].name))];
    const button = element("button", "button", ...parts);
    button.addEventListener("click", () => this.#choose(seat));
    this.#faces.set(seat, button);
    byId("bank-players").append(button);
  }

  /** @param {number} seat */
  #choose(seat) {
    if (this.#isTrying) return;
    this.#seat = seat;
    if (this.#banked(seat) < BANK_SIZE) this.#pad.show("idle", "play", gettext("Press to start"));
    else this.#pad.show("idle", "check", gettext("All ready!"));
    this.#draw();
  }

  #draw() {
    byId("bank-players").hidden = this.#faces.size < 2;
    for (const [seat, button] of this.#faces) {
      button.setAttribute("aria-pressed", String(seat === this.#seat));
      button.querySelector("small")?.replaceChildren(`${this.#banked(seat)}/${BANK_SIZE}`);
    }
    byId("bank-count").textContent = gettext("Tries used: %(count)s of %(most)s", {
      count: this.#banked(this.#seat),
      most: BANK_SIZE,
    });
  }

  async #try() {
    const seat = this.#seat;
    if (this.#isTrying || this.#banked(seat) >= BANK_SIZE) return;
    const link = this.#linkOf(seat);
    this.#isTrying = true;
    try {
      const cue = link.ask("bank");
      const claim = await this.#pad.measure(cue);
      const counted =
        claim === null ? { ms: null } : await link.ask(`bank/${(await cue).try}`, { ms: claim });
      if (counted.ms === null) return this.#pad.show("done", "close", gettext("Missed!"));
      const time = seconds(counted.ms + (this.#views.get(seat)?.seats[seat].head_start_ms ?? 0));
      if (counted.false_start) this.#pad.show("done", "close", gettext("Too early! %(time)s", { time }));
      else this.#pad.show("done", this.#banked(seat) < BANK_SIZE ? "again" : "check", time);
    } catch (error) {
      this.#pad.show("done", "close", whyItFailed(error));
    } finally {
      this.#isTrying = false;
    }
  }
}
