/** The player's own cards. Each stack keeps its button from view to view, so focus stays put. */

import { byId, cardArt, element, unmarked } from "../dom.js";
import { gettext } from "../i18n.js";
import { cardName, stacks } from "./cards.js";

const WIDEST_CARD = 112;

export class Hand {
  #root = byId("hand");
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();
  #room = { width: 0, height: 0 };
  #onTap;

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
      button.classList.toggle("several", count > 1);
      button.setAttribute(
        "aria-label",
        count > 1 ? unmarked(gettext("%(name)s, %(count)s of them", { name, count })) : name,
      );
      button.setAttribute("aria-disabled", String(!playable.has(card)));
    });
    this.#fit();
    if (lostFocus) this.focus();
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

  /** The largest cards that all fit, with none hidden behind another. */
  #fit() {
    const { width, height } = this.#room;
    const gap = width < 600 && this.#buttons.size > 10 ? 3 : 9;
    let best = 0;
    for (let rows = 1; rows <= 6; rows++) {
      const columns = Math.ceil(this.#buttons.size / rows) || 1;
      const across = (width + gap) / columns - gap;
      const down = ((height + gap) / rows - gap) / 1.4;
      best = Math.max(best, Math.min(across, down, WIDEST_CARD));
    }
    this.#root.style.setProperty("--card", `${Math.floor(best - 0.1)}px`);
    this.#root.style.setProperty("--gap", `${gap}px`);
  }
}
