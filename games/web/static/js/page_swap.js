/** Draws another page in this document, which keeps its socket, and the sound that a touch has unlocked. */

import { endPage } from "./page_lifetime.js";

// Any other page's script does its work as it is imported, which happens once.
const RESTARTABLE_SCRIPTS = ["", "table", "shared_table"];

/** It must be for the same player, in the same language, from the same version of the site. @param {Document} page */
export const canSwapIn = (page) =>
  RESTARTABLE_SCRIPTS.includes(page.body.dataset.script ?? "none") && frameOf(page) === frameOf(document);

/** Sends "pageswapped" to the document afterwards. @param {Document} page @param {boolean} isSamePlace */
export function swapIn(page, isSamePlace) {
  const [focused, scrolledTo] = [document.activeElement?.id, scrollY];
  const holdsStill =
    isSamePlace && statusOf(page) === statusOf(document) && !page.querySelector("main > [role=alert]");
  for (const opened of holdsStill ? document.querySelectorAll("main details[open][id]") : [])
    page.getElementById(opened.id)?.setAttribute("open", "");
  endPage();
  document.title = page.title;
  copyAttributes(page.documentElement, document.documentElement);
  copyAttributes(page.body, document.body);
  document.getElementById("subscription")?.remove();
  document.head.append(...page.querySelectorAll("#subscription"));
  for (const old of document.querySelectorAll("body > :not(.sprite)")) old.remove();
  document.body.append(...page.querySelectorAll("body > :not(.sprite)"));
  scrollTo(0, holdsStill ? scrolledTo : 0);
  const again = holdsStill && focused ? document.getElementById(focused) : null;
  if (again) again.focus({ preventScroll: true });
  else if (!page.body.dataset.script) focusTheBeginning();
  document.dispatchEvent(new Event("pageswapped"));
}

/** A screen reader is told of a new page only by where the focus lands. A table announces itself. */
function focusTheBeginning() {
  document.querySelector("h1")?.setAttribute("tabindex", "-1");
  const first = document.querySelector("main [autofocus]") ?? document.querySelector("h1");
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

/** What a swap leaves as it is. @param {Document} page */
function frameOf(page) {
  const files = [...page.querySelectorAll("link[rel=stylesheet][href^='/'], script[src^='/']")];
  const { lang, dataset } = page.documentElement;
  return [
    lang,
    dataset.player,
    ...files.map((file) => file.getAttribute("href") ?? file.getAttribute("src")),
  ].join();
}

/** @param {Document} page */
const statusOf = (page) => page.getElementById("room")?.dataset.status;

/** @param {Element} from @param {Element} to */
function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) to.setAttribute(name, value);
}
