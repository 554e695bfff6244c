/** Conveniences for forms, which all work without them. */

import { addPageListener } from "./page_lifetime.js";

const TYPED_NAME = "typed-name";

export function improveForms() {
  // A refused field may be far down the page.
  /** @type {HTMLElement | null} */ (document.querySelector("[aria-invalid=true]"))?.focus();
  pressAtOnce();
  keepTypedName();
  offerTimeZone();
  addPageListener(document, "change", suggestQuickRules);
  addPageListener(document, "click", revealFold);
}

/** On a phone, what a fold holds may open below the edge of the screen. @param {Event} event */
function revealFold({ target }) {
  const fold = target instanceof Element && target.closest("summary")?.parentElement;
  if (!(fold instanceof HTMLDetailsElement) || fold.open) return;
  requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
}

/** Opening a page changes nothing, so a step that needs no thought is a form that sends itself. */
function pressAtOnce() {
  /** @type {HTMLButtonElement | null} */ (document.querySelector("[data-press-at-once] button"))?.click();
}

/** A name that a newcomer has typed and not sent follows them to the next page that asks for one. */
function keepTypedName() {
  const field = document.querySelector("input[data-guest-name]");
  if (!(field instanceof HTMLInputElement)) return;
  field.value = sessionStorage.getItem(TYPED_NAME) || field.value;
  field.addEventListener("input", () => sessionStorage.setItem(TYPED_NAME, field.value));
  field.form?.addEventListener("submit", () => sessionStorage.removeItem(TYPED_NAME));
}

/** Someone who has not chosen a time zone is offered their device's. */
function offerTimeZone() {
  const zones = document.querySelector("select[name=time_zone]");
  if (!(zones instanceof HTMLSelectElement) || zones.querySelector("[selected]")) return;
  zones.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  zones.value ||= "UTC";
}

/** A match over days is better short, so that is suggested until the host picks rules. @param {Event} event */
function suggestQuickRules({ target }) {
  if (!(target instanceof HTMLInputElement) || !target.form) return;
  const { dataset, elements } = target.form;
  if (target.name === "preset" || target.name === "rated") dataset.hasRules = "yes";
  const preset = elements.namedItem("preset");
  if (target.name !== "pace" || dataset.hasRules || !(preset instanceof RadioNodeList)) return;
  if (target.value === "async" && preset.value === "classic") preset.value = "quick";
}
