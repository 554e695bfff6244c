/** Keeps the count of matches that wait for this player in the tab's title. */

import { call } from "./link/http.js";

const EVERY_MS = 30_000;

export async function countTurns() {
  try {
    const { matches } = await call("/turns");
    const title = document.title.replace(/^\(\d+\) /, "");
    document.title = matches.length ? `(${matches.length}) ${title}` : title;
  } catch {
    // The old count stands until the server can be heard again.
  }
}

export function keepCountingTurns() {
  setInterval(countTurns, EVERY_MS);
  document.addEventListener("visibilitychange", countTurns);
}
