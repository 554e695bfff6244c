/** Keeps a script from getting in the way of a form that is being sent. */

const LONGEST_SENDING_MS = 15_000; // The player may have stopped it, and no event says so.

let sentAt = -Infinity;

addEventListener("submit", (event) => {
  const isPosted = event.target instanceof HTMLFormElement && event.target.method === "post";
  if (isPosted && !event.defaultPrevented) sentAt = performance.now();
});

/** While it is, a redraw would give a second tap a new form key, or put another button under it. */
export const isSendingForm = () => performance.now() - sentAt < LONGEST_SENDING_MS;

/** A reload would cancel a form that is on its way, such as "Yes, leave". */
export function reload() {
  if (isSendingForm()) setTimeout(reload, 500);
  else location.reload();
}
