/** A hand that points at something to tap, for players who do not read yet. */

import { byId } from "../../js/dom.js";
import { setPageTimeout } from "../../js/page_lifetime.js";

const GUIDED = [".racing #discards", ".chooser .guided:enabled", ".hand:not([inert]) .guided"];
const ANY_CHOICE = [".whom:enabled", ".choice:enabled", '.stack[aria-disabled="false"]'];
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
  const toTap = [...GUIDED, ...(maySuggest() ? ANY_CHOICE : []), DRAW_PILE];
  const target = toTap.map((selector) => document.querySelector(selector)).find(Boolean);
  if (!target) return;
  const { left, top, width, height } = target.getBoundingClientRect();
  // A card's name is at its foot, and the hand is small enough to end above it.
  const size = Math.min(LARGEST_PX, Math.max(SMALLEST_PX, height * 0.42));
  byId("pointer").style.setProperty("--size", `${size}px`);
  byId("pointer").style.translate = `${left + width * 0.75}px ${top + height * 0.24}px`;
  byId("pointer").classList.add("shown");
}

window.addEventListener("resize", () => document.querySelector("#pointer.shown") && pointAfter(100));
