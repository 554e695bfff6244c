/** Keeps a script from cancelling a form that is being sent, or a page that is on its way. */

const LONGEST_LEAVING_MS = 15_000; // The player may have stopped it, and no event says so.

let leftAt = -Infinity;
let destination = "";

addEventListener("submit", (event) => {
  const isPosted = event.target instanceof HTMLFormElement && event.target.method === "post";
  if (isPosted && !event.defaultPrevented) leftAt = performance.now();
});

/** While it is, a redraw would give a second tap a new form key, or put another button under it. */
export const isLeaving = () => performance.now() - leftAt < LONGEST_LEAVING_MS;

/** A reload would cancel a form that is on its way, such as "Yes, leave". */
export function reload() {
  whenNotLeaving(() => location.reload());
}

/** Asking again does not start again, however slow the page is to come. @param {string} path */
export function goTo(path) {
  if (path === destination) return;
  destination = path;
  whenNotLeaving(() => location.assign(destination));
}

/** For a player who was logged out or removed. A child goes where their lesson says, not to a login form. */
export function shutOut() {
  if ("inLesson" in document.documentElement.dataset) goTo("/lesson/");
  else reload();
}

/** @param {() => void} leave */
function whenNotLeaving(leave) {
  if (isLeaving()) {
    setTimeout(whenNotLeaving, 500, leave);
    return;
  }
  leftAt = performance.now();
  leave();
}
