/** Leads from one page to the next, in place where it can. It never cancels a form that is being sent. */

import { sleep } from "./dom.js";
import { Backoff } from "./link/backoff.js";
import { fetchPage, parsePage, ServerError } from "./link/pages.js";
import { setPageTimeout } from "./page_lifetime.js";
import { canSwapIn, swapIn } from "./page_swap.js";

/** @import { Answer } from "./link/pages.js" */

const LONGEST_LEAVING_MS = 15_000; // The player may have stopped it, and no event says so.
const MOST_SERVER_ERRORS = 4;

let leftAt = -Infinity;
let destination = "";
let isTableComing = false;
let shownPath = location.pathname;

addEventListener("submit", (event) => {
  const isPosted = event.target instanceof HTMLFormElement && event.target.method === "post";
  if (isPosted && !event.defaultPrevented) setLeaving(true);
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-same-page]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.classList.add("is-sending");
  goTo(link.pathname);
});

// Back has reached a page that was drawn in place. Only the server knows what it shows now.
addEventListener("popstate", () => location.pathname === shownPath || location.reload());

/** While it is, a redraw would give a second tap a new form key, or put another button under it. */
export const isLeaving = () => performance.now() - leftAt < LONGEST_LEAVING_MS;

/** @param {boolean} isOnItsWay */
export function setLeaving(isOnItsWay) {
  leftAt = isOnItsWay ? performance.now() : -Infinity;
}

/** Loads the whole document again. */
export function reload() {
  whenNotLeaving(() => load(location.href));
}

/** Shows what this address has become, such as a table's result, unless another page is on its way. */
export function showAgain() {
  if (isTableComing) setPageTimeout(showAgain, 1000);
  else if (!destination) goTo(location.pathname + location.search);
}

/** While a new table is coming, a school that asked for its old tables' results would only delay it. @param {boolean} isComing */
export function expectTable(isComing) {
  isTableComing = isComing;
}

/**
 * Asking again does not start again, however slow the page is to come.
 * @param {string} path
 * @param {string} [html] The page, if the server has sent it already.
 */
export function goTo(path, html) {
  if (path === destination && !html) return;
  destination = path;
  whenNotLeaving(async () => {
    const answer = html ? { page: parsePage(html), address: path } : await fetchWhileWanted(path);
    if (answer) whenNotLeaving(() => path === destination && show(answer));
  });
}

/** For a player who was logged out or removed. A child goes where their lesson says, not to a login form. */
export function shutOut() {
  whenNotLeaving(() => load("inLesson" in document.documentElement.dataset ? "/lesson/" : location.href));
}

/** @param {Answer} answer */
export function show({ page, address }) {
  const url = new URL(address ?? location.href, location.href);
  if (!canSwapIn(page)) return load(url.href);
  const isSamePlace = url.pathname === location.pathname;
  history[isSamePlace ? "replaceState" : "pushState"](null, "", url);
  [leftAt, destination, shownPath] = [-Infinity, "", url.pathname];
  isTableComing = false;
  swapIn(page, isSamePlace);
}

/** @param {string} path */
async function fetchWhileWanted(path) {
  const backoff = new Backoff(5000);
  for (let errors = 0; path === destination; await sleep(backoff.next())) {
    try {
      return await fetchPage(path);
    } catch (error) {
      // The server's own page then says what is wrong.
      if (error instanceof ServerError && ++errors === MOST_SERVER_ERRORS) return load(path);
    }
  }
}

/** @param {string} address @returns {undefined} */
function load(address) {
  leftAt = performance.now();
  if (address.split("#")[0] === location.href.split("#")[0]) location.reload();
  else location.assign(address);
}

/** @param {() => unknown} leave */
function whenNotLeaving(leave) {
  if (isLeaving()) setPageTimeout(() => whenNotLeaving(leave), 200);
  else leave();
}
