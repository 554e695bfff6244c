/** The middle of the table: the two piles and the colour to match. */

import { byId, cardArt, element, icon } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { cardCount, cardName, colorName, colorOf } from "./cards.js";

/** @import { View } from "../types.js" */

export class Piles {
  drawPile = byId("draw");
  discards = byId("discards");
  /** @type {string[]} */
  #recent = [];
  /** @type {string[]} */
  #shown = [];
  /** @type {HTMLElement | undefined} */
  #cue;

  /** @param {() => void} onDraw */
  constructor(onDraw) {
    this.drawPile.addEventListener("click", onDraw);
    this.discards.setAttribute("role", "img");
  }

  /** @param {View} view @param {string[]} played The cards played since the last view. */
  draw(view, played) {
    this.#cue?.classList.remove("shown");
    const canDraw = view.legal.some((action) => action.type === "draw");
    this.drawPile.setAttribute("aria-disabled", String(!canDraw));
    this.drawPile.setAttribute(
      "aria-label",
      gettext("Draw pile: %(cards)s", { cards: cardCount(view.draw_pile) }),
    );
    this.drawPile.classList.toggle("empty", view.draw_pile === 0);
    byId("draw-count").textContent = String(view.draw_pile);

    this.#recent = [...this.#recent, ...played].slice(-3);
    if (view.top && this.#recent.at(-1) !== view.top) this.#recent = [view.top];
    this.#show(this.#recent);

    // A SWAP or a SWITCH COLOR does not show the colour to match, so it wears it.
    const isCalled = view.color && view.top && colorOf(view.top) !== view.color;
    byId("called").replaceChildren(...(isCalled ? [icon(view.color ?? "")] : []));
    this.discards.classList.toggle("is-called", Boolean(isCalled));
    byId("arena").className = `arena ${view.color ?? ""}`;
    if (byId("color").dataset.color === String(view.color)) return;
    byId("color").dataset.color = String(view.color);
    const name = view.color ? colorName(view.color) : gettext("No colour yet");
    const letters = Math.max(...name.split(" ").map((word) => word.length));
    byId("color").style.setProperty("--letters", String(letters));
    byId("color").replaceChildren(icon(view.color ?? "wheel"), element("span", "", name));
  }

  /** Shows a card on top before the server has agreed. The next `draw` puts it right. @param {string} card */
  preview(card) {
    byId("called").replaceChildren();
    this.#show([...this.#recent, card].slice(-3));
  }

  /** Reveals a SLAP that was drawn ahead, which needs no layout. The next `draw` hides it. @param {string} card */
  cue(card) {
    this.#cue = byId(`cue-${card}`);
    this.#cue.classList.add("shown");
  }

  get top() {
    return this.discards.lastElementChild;
  }

  /** @param {string[]} cards */
  #show(cards) {
    if (this.#shown.join() === cards.join()) return;
    // Usually one card is added, and those under it need not be drawn again.
    if (this.#shown.slice(-2).join() === cards.slice(0, -1).join() && this.#shown.length) {
      if (this.#shown.length > 2) this.discards.firstElementChild?.remove();
      this.discards.append(cardArt(cards[cards.length - 1]));
    } else {
      this.discards.replaceChildren(...cards.map(cardArt));
    }
    this.#shown = cards;
    this.discards.setAttribute(
      "aria-label",
      gettext("Top card: %(card)s", { card: cardName(cards.at(-1) ?? "") }),
    );
  }
}
