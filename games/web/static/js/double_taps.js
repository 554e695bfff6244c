/**
 * The second half of a double tap does nothing if something has opened, closed or moved under the finger.
 * Nothing waits for a second tap, and a press in answer to a slap's cue always goes through.
 */

const WITHIN_MS = 350;
const WITHIN_PX = 24;
const CONTROLS = "a, button, input, label, select, summary, textarea, dialog";
const SLAP_CUES = ".racing, [data-state=cue]";
const LAST_TAP = "last-tap";

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {number} at When the finger lifted, by a clock that the next page shares.
 * @property {Element | null} [control] Null for the background. A tap on the page before has none.
 * @property {string} [meaning]
 */

export function ignoreSecondTaps() {
  /** @type {Tap | null} */
  let first = JSON.parse(sessionStorage.getItem(LAST_TAP) ?? "null");
  let isIgnored = false;

  listen("pointerdown", (event) => {
    const target = event.target instanceof Element ? event.target : null;
    const control = controlOf(target);
    const tap = {
      x: event.clientX,
      y: event.clientY,
      at: timeOf(event),
      control,
      meaning: meaningOf(control),
    };
    isIgnored = first !== null && !target?.closest(SLAP_CUES) && isUnmeant(tap, first);
    if (isIgnored) event.stopPropagation();
    else first = tap;
  });
  listen("pointerup", (event) => {
    if (first && !isIgnored) first.at = timeOf(event);
  });
  // A finger that scrolls has not tapped.
  listen("pointercancel", () => {
    first = null;
    isIgnored = false;
  });
  // This would move the focus.
  listen("mousedown", (event) => isIgnored && event.preventDefault());
  listen("click", (event) => {
    if (!isIgnored || event.detail === 0) return; // A key's click has no detail.
    isIgnored = false;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  // A quick server has the next page under the finger in time for the second tap.
  addEventListener("pagehide", () =>
    sessionStorage.setItem(LAST_TAP, JSON.stringify(first, ["x", "y", "at"])),
  );
}

/** @param {Tap} tap @param {Tap} first */
function isUnmeant(tap, first) {
  const isSecond =
    Math.abs(tap.at - first.at) < WITHIN_MS && Math.hypot(tap.x - first.x, tap.y - first.y) < WITHIN_PX;
  if (!isSecond) return false;
  if (tap.control === first.control) return tap.meaning !== first.meaning;
  // Two quick taps on neighbours that have stayed where they were are both meant.
  return controlOf(document.elementFromPoint(first.x, first.y)) !== first.control;
}

/** @param {Element | null} target */
const controlOf = (target) => target?.closest(CONTROLS) ?? null;

/**
 * A button can stay and become another: a stack with one card fewer, or the heading of a fold that has opened.
 * @param {Element | null} control
 */
const meaningOf = (control) =>
  [
    control?.getAttribute("aria-label"),
    control?.getAttribute("data-state"),
    control?.matches("[open] > summary"),
  ].join();

/** A busy page hears of a tap late, so this goes by when it was made. @param {Event} event */
const timeOf = (event) => Date.now() - performance.now() + event.timeStamp;

/** Before any element hears of it. @param {string} type @param {(event: MouseEvent) => unknown} listener */
function listen(type, listener) {
  addEventListener(type, (event) => listener(/** @type {MouseEvent} */ (event)), { capture: true });
}
