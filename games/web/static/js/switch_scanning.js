/** For a player with one switch, which sends Space or Enter: a highlight steps through the choices, and a press takes one. */

import { addPageListener, setPageInterval } from "./page_lifetime.js";

const STEP_MS = 1500;
const CONTROLS = "button, a[href], summary";
// The first of these that is on the page is scanned. At a table, that is what the player can do now.
const GROUPS = [
  `dialog[open] :is(${CONTROLS})`,
  "#slap",
  ".pick, .choice, .chooser .cancel",
  "#curtain button",
  ".stack, #draw, #my-controls button, #retry",
  // A stray press must not put a classmate on the tablet, or take the child off it.
  `main:not(.table) :is(${CONTROLS}):not([data-changes-player])`,
];

export function enableSwitchScanning() {
  if (!("oneSwitch" in document.documentElement.dataset)) return;
  /** @type {HTMLElement | undefined} */
  let lit;
  let litAt = 0;

  /** Looks often, so that a new set of choices is lit at once, and the first has its whole step. */
  function scan() {
    if (isTyping()) return;
    const all = choices();
    const place = lit ? all.indexOf(lit) : -1;
    if (place >= 0 && performance.now() - litAt < STEP_MS) return;
    lit?.removeAttribute("data-scanned");
    [lit, litAt] = [all[(place + 1) % all.length], performance.now()];
    lit?.setAttribute("data-scanned", "");
    lit?.focus();
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (![" ", "Enter"].includes(event.key) || isTyping()) return;
    // A shared screen's other players have keys of their own, and a press with nothing lit is no stray slap.
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type !== "keydown" || event.repeat) return;
    const target = document.querySelector(":is(#slap, .has-switch):not([hidden])") ?? lit;
    if (target instanceof HTMLElement) target.click();
  }

  setPageInterval(scan, 100);
  addPageListener(window, "keydown", press, { capture: true });
  addPageListener(window, "keyup", press, { capture: true });
}

const isTyping = () => document.activeElement?.matches("input, textarea, select");

function choices() {
  for (const group of GROUPS) {
    const found = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(group))].filter(
      (each) =>
        each.getClientRects().length &&
        !each.matches(
          ":disabled, [hidden], [aria-disabled=true], [inert] *, details:not([open]) > :not(summary) *",
        ),
    );
    if (found.length) return found;
  }
  return [];
}
