/** A hand that points at something to tap, for players who do not read yet. */

import { byId } from "../dom.js";
import { centre } from "./animations.js";

const TO_TAP = [
  ".racing #discards",
  ".guided",
  ".pick:enabled",
  ".choice:enabled",
  '.stack[aria-disabled="false"]',
  '#draw[aria-disabled="false"]',
];
const POINTER_PX = 60;
let timer = 0;

/** @param {number | null} ms Null to put the hand away. */
export function pointAfter(ms) {
  clearTimeout(timer);
  byId("pointer").classList.remove("shown");
  if (ms !== null) timer = setTimeout(point, ms);
}

function point() {
  const target = TO_TAP.map((selector) => document.querySelector(selector)).find(Boolean);
  if (!target) return;
  const { x, y: middle } = centre(target);
  // Low on its target, so that the picture stays in sight.
  const y = Math.min(middle + target.getBoundingClientRect().height / 4, innerHeight - POINTER_PX);
  byId("pointer").style.translate = `${x}px ${y}px`;
  byId("pointer").classList.add("shown");
}

addEventListener("resize", () => byId("pointer").classList.contains("shown") && pointAfter(100));
