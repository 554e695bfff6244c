/** The player's own cards. Each stack keeps its button from view to view, so focus stays put. */

import { byId, cardArt, element, unmarked } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { isLittle } from "../speech.js";
import { cardName, stacks } from "./cards.js";
import { fitHand } from "./hand_layout.js";

const WIDEST_CARD = 120;
const WIDEST_LARGE_CARD = 170;

export class Hand {
  #root = byId("hand");
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  #room = { width: 0, height: 0 };
  #onTap;
  /** @type {number[]} How many cards each stack has. */
  #counts = [];

  /** @param {(card: string) => void} onTap */
  constructor(onTap) {
    this.#onTap = onTap;
    this.#room = this.#root.getBoundingClientRect();
    this.#root.addEventListener("keydown", (event) => {
      const stack = /** @type {HTMLElement} */ (event.target);
      const next = { ArrowLeft: stack.previousElementSibling, ArrowRight: stack.nextElementSibling }[
        event.key
      ];
      if (next instanceof HTMLElement) next.focus();
    });
    new ResizeObserver(([entry]) => {
      this.#room = entry.contentRect;
      this.#fit();
    }).observe(this.#root);
  }

  /** @param {string | null | undefined} [card] @returns {HTMLElement} That stack, or else the whole hand. */
  at(card) {
    return this.#buttons.get(card ?? "") ?? this.#root;
  }

  /** @param {string[]} cards @param {Set<string | undefined>} playable */
  draw(cards, playable) {
    const counts = stacks(cards);
    this.#counts = [...counts.values()];
    let lostFocus = false;
    for (const [card, button] of this.#buttons) {
      if (counts.has(card)) continue;
      lostFocus ||= button === document.activeElement;
      button.remove();
      this.#buttons.delete(card);
    }
    [...counts].forEach(([card, count], place) => {
      const button = this.#buttons.get(card) ?? this.#add(card, place);
      const badge = /** @type {HTMLElement} */ (button.lastElementChild);
      const name = cardName(card);
      badge.textContent = String(count);
      badge.hidden = count === 1;
      while (button.children.length > count + 1) button.firstElementChild?.remove();
      while (button.children.length < count + 1) badge.before(cardArt(card));
      button.setAttribute(
        "aria-label",
        count > 1 ? unmarked(gettext("%(name)s, %(count)s of them", { name, count })) : name,
      );
      button.setAttribute("aria-disabled", String(!playable.has(card)));
    });
    this.#fit();
    if (lostFocus) this.focus();
  }

  /** @param {string | undefined} guided By a hint. @param {string | undefined} suggested For the pointing hand. */
  mark(guided, suggested) {
    for (const [card, button] of this.#buttons) {
      button.classList.toggle("guided", card === guided);
      button.classList.toggle("suggested", card === suggested);
    }
  }

  /** @param {string} [card] */
  focus(card) {
    const playable = this.#root.querySelector('[aria-disabled="false"]') ?? this.#root.firstElementChild;
    (this.#buttons.get(card ?? "") ?? /** @type {HTMLElement | null} */ (playable))?.focus();
  }

  /** @param {string} card @param {number} place */
  #add(card, place) {
    const button = element("button", "stack", cardArt(card), element("b", "count"));
    button.dataset.card = card;
    button.addEventListener("click", () => this.#onTap(card));
    this.#root.insertBefore(button, this.#root.children[place] ?? null);
    this.#buttons.set(card, button);
    return button;
  }

  #fit() {
    const isLarge = isLittle() || "largePrint" in document.documentElement.dataset;
    const widest = isLarge ? WIDEST_LARGE_CARD : WIDEST_CARD;
    const { card, peek, gap } = fitHand(this.#counts, this.#room, widest);
    this.#root.style.cssText = `--card: ${card}px; --peek: ${peek}px; --gap: ${gap}px`;
    this.#root.classList.toggle("squeezed", peek < card * 0.15);
  }
}
