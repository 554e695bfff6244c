/** Keeps parts of a server-drawn page current, by fetching the page again. */

import { sleep } from "./dom.js";
import { isSendingForm } from "./navigation.js";

/** Each element with an id and `data-refresh`, which is in seconds. */
export function keepRefreshing() {
  for (const { id } of document.querySelectorAll("[data-refresh]")) refreshForEver(id);
}

/** @param {string} id */
async function refreshForEver(id) {
  for (let part = document.getElementById(id); part; part = document.getElementById(id)) {
    await sleep(Number(part.dataset.refresh) * 1000);
    const fresh = document.hidden ? null : await freshCopyOf(part).catch(() => null);
    if (fresh) replaceGently(part, fresh);
  }
}

/** Null if the page no longer has it. @param {HTMLElement} part */
export async function freshCopyOf(part) {
  const response = await fetch(location.href);
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // DOMParser reads a page as a browser with no scripts would.
  for (const fallback of page.querySelectorAll("noscript")) fallback.replaceChildren();
  return page.getElementById(part.id);
}

/**
 * Focus stays, and so does a section that the player has opened and may be filling in.
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 * @returns {boolean} False if it must wait.
 */
export function replaceGently(part, fresh) {
  if (isSendingForm()) return false;
  if (wording(fresh) === wording(part)) return true;
  const focused = document.activeElement?.id;
  for (const opened of part.querySelectorAll("details[open][id]")) {
    fresh.querySelector(`#${opened.id}`)?.setAttribute("open", "");
  }
  for (const kept of part.querySelectorAll("details[open] [data-keep]"))
    fresh.querySelector(`#${kept.id}`)?.replaceWith(kept);
  part.replaceWith(fresh);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  return true;
}

/** The CSRF token and the form key are new each time, which is no change. @param {HTMLElement} part */
const wording = (part) => part.innerHTML.replace(/value="\w{64}"| open=""/g, "");
