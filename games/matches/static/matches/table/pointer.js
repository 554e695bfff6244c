/** A hand that points at something to tap, for players who do not read yet. */

import { byId } from "../../js/dom.js";
import { setPageTimeout } from "../../js/page_lifetime.js";

const GUIDED = [".racing #discards", ".chooser .guided:enabled", ".hand:not([inert]) .guided"];
const SUGGESTED = [".chooser .suggested:enabled", '.hand:not([inert]) .suggested[aria-disabled="false"]'];
const DRAW_PILE = '#draw[aria-disabled="false"]';
const SMALLEST_PX = 28;
const LARGEST_PX = 56;
let timer = 0;

/** In a puzzle, pointing at just any card would mislead. */
export const maySuggest = () => !document.body.classList.contains("no-suggestions");

/** @param {number | null} ms Null to put the hand away. */
export function pointAfter(ms) {
  clearTimeout(timer);
  byId("pointer").classList.remove("shown");
  if (ms !== null) timer = setPageTimeout(point, ms);
}

function point() {
  const toTap = [...GUIDED, ...(maySuggest() ? SUGGESTED : []), DRAW_PILE];
  const target = toTap.map((selector) => document.querySelector(selector)).find(Boolean);
  if (!target) return;
  const { left, top, width, height } = target.getBoundingClientRect();
  // A card's name is at its foot, and the hand is small enough to end above it.
  const size = Math.min(LARGEST_PX, Math.max(SMALLEST_PX, height * 0.42));
  byId("pointer").style.setProperty("--size", `${size}px`);
  // On a choice of hands it keeps clear of the count, which is what the child should compare.
  const [x, y] = target.matches(".whom")
    ? [0.2, 0.6]
    : target.querySelector(".giver")
      ? [0.5, 0.72]
      : [0.75, 0.24];
  Object.assign(byId("pointer").style, { left: `${left + width * x}px`, top: `${top + height * y}px` });
  byId("pointer").classList.add("shown");
}

window.addEventListener("resize", () => document.querySelector("#pointer.shown") && pointAfter(100));
