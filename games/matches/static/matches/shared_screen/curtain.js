/** What covers the tray of a shared screen between turns. */

import { byId, element, icon } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { play } from "../sounds.js";
import { announce } from "../table/commentary.js";
import { face } from "../table/faces.js";

/** @import { View } from "../types.js" */
/** @import { Racer } from "./pads.js" */

// The second of two taps must not lift a curtain, play a card, or draw for the next player.
const DEAF_FOR_MS = 450;

export class Curtain {
  #root = byId("curtain");
  #racers;
  #taps;
  #look = "";
  #changedAt = -Infinity;

  /** @param {Racer[]} racers @param {{lift: (seat: number) => void, resume: (seat: number) => void}} taps */
  constructor(racers, taps) {
    this.#racers = racers;
    this.#taps = taps;
    byId("table").addEventListener(
      "click",
      (event) => {
        const isAMove = event.target instanceof Element && event.target.closest(".tray, #draw");
        if (isAMove && event.detail > 0 && performance.now() - this.#changedAt < DEAF_FOR_MS)
          event.stopPropagation();
      },
      { capture: true },
    );
  }

  /** @param {number | null} seat The one that may lift it. @param {View} view @param {boolean} isLifted */
  show(seat, view, isLifted) {
    const covered = this.#racers.filter((each) => view.seats[each.seat].covered);
    const look = JSON.stringify([seat, isLifted, covered]);
    if (look === this.#look) return;
    this.#look = look;
    this.#changedAt = performance.now();
    this.#root.hidden = isLifted;
    const racer = this.#racers.find((each) => each.seat === seat);
    const main = racer ? this.#liftButton(racer, view) : element("div", "resting", icon("logo"));
    this.#root.replaceChildren(main, ...covered.map((each) => this.#resumeButton(each.seat, view)));
    if (!racer) return;
    announce(gettext("%(name)s's turn", { name: view.seats[racer.seat].name }));
    play("turn");
    if (document.activeElement === document.body) main.focus();
  }

  /** @param {Racer} racer @param {View} view */
  #liftButton({ seat, edge, key }, view) {
    const { name } = view.seats[seat];
    const words = element(
      "span",
      "words",
      element("b", "", gettext("%(name)s's turn", { name })),
      element("span", "", gettext("Tap to lift the curtain")),
      element("small", "key-hint", gettext("Slap key: %(key)s", { key })),
    );
    const button = element("button", `lift at-${edge}`, face(view.seats, seat), words);
    button.id = "lift";
    button.addEventListener("click", () => this.#taps.lift(seat));
    return button;
  }

  /** @param {number} seat @param {View} view */
  #resumeButton(seat, view) {
    const words = gettext("%(name)s is back", { name: view.seats[seat].name });
    const button = element("button", "button", icon("play"), words);
    button.addEventListener("click", () => this.#taps.resume(seat));
    return button;
  }
}
