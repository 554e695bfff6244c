/**
 * Cards in the air. These only decorate: the table already shows the latest view,
 * so an animation can neither hold the game up nor fall behind it.
 */

import { byId, cardArt, element } from "../../js/dom.js";

const FLIGHT_MS = 380;
const CROSSING_MS = 800;
const GHOST_WIDTH = 54;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element} place */
export function centre(place) {
  const box = place.getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @typedef {{x: number, y: number}} Point */

/** Brings a card that is already in its place there from somewhere else. @param {Element | null} card @param {Point} from */
export function land(card, from) {
  if (!card || reducedMotion.matches) return;
  const to = centre(card);
  const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) rotate(-25deg) scale(0.5)`;
  card.animate(
    { transform: [start, "none"] },
    { duration: FLIGHT_MS, easing: "cubic-bezier(0.2, 0.8, 0.3, 1)" },
  );
}

/**
 * @param {string} card
 * @param {Point} from
 * @param {Point} to
 * @param {{ms?: number, delay?: number, tilt?: number, bow?: number}} [style]
 */
export function fly(card, from, to, { ms = FLIGHT_MS, delay = 0, tilt = 0, bow = 0 } = {}) {
  if (reducedMotion.matches || document.hidden) return;
  const ghost = element("span", "ghost", cardArt(card));
  const width = document.body.classList.contains("on-tv") ? innerHeight / 7 : GHOST_WIDTH;
  ghost.style.setProperty("--card", `${width}px`);
  const halfway = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * bow,
    y: (from.y + to.y) / 2 - (to.x - from.x) * bow,
  };
  /** @param {Point} at @param {number} scale */
  const pose = (at, scale) =>
    `translate(${at.x - width / 2}px, ${at.y - width * 0.7}px) rotate(${tilt}deg) scale(${scale})`;
  byId("animation-layer").append(ghost);
  const frames = {
    transform: [pose(from, 0.6), pose(halfway, 1.15), pose(to, 0.6)],
    opacity: [0.6, 1, 1, 1, 0.6],
  };
  ghost.animate(frames, { duration: ms, delay, easing: "ease-in-out", fill: "both" }).onfinish = () =>
    ghost.remove();
}

/** A whole hand, on a curve so that two hands pass each other. @param {number} cards @param {Point} from @param {Point} to @param {number} most */
export function flyHand(cards, from, to, most) {
  for (let place = 0; place < Math.min(cards, most); place++) {
    fly("back", from, to, { ms: CROSSING_MS, delay: place * 45, tilt: place * 12 - 20, bow: 0.18 });
  }
}

/** Fades a new hand in as its cards arrive. @param {Element} hand */
export function arrive(hand) {
  if (!reducedMotion.matches) hand.animate({ opacity: [0.15, 0.15, 1] }, CROSSING_MS);
}

/** @param {Element} thing */
export function shake(thing) {
  if (!reducedMotion.matches) thing.animate({ rotate: ["0deg", "-6deg", "6deg", "-3deg", "0deg"] }, 300);
}

const WOBBLES = {
  happy: { translate: ["0 0", "0 -18%", "0 0", "0 -10%", "0 0"] },
  sad: { rotate: ["0deg", "-12deg", "10deg", "-6deg", "0deg"] },
  surprised: { scale: [1, 1.22, 1] },
};

/** @param {Element | null} face @param {keyof typeof WOBBLES} mood */
export function wobble(face, mood) {
  if (!reducedMotion.matches) face?.animate(WOBBLES[mood], 600);
}

export function clearAnimations() {
  byId("animation-layer").replaceChildren();
}

export function celebrate() {
  byId("animation-layer").append(
    /** @type {HTMLTemplateElement} */ (byId("confetti")).content.cloneNode(true),
  );
}
