/** Keeps the count of matches that wait for this player in the tab's title. */

import { call, Refusal } from "./link/http.js";
import { reload } from "./navigation.js";

const EVERY_MS = 30_000;

export async function countTurns() {
  try {
    const { matches } = await call("/turns");
    const title = document.title.replace(/^\(\d+\) /, "");
    document.title = matches.length ? `(${matches.length}) ${title}` : title;
  } catch (error) {
    // Logged out in another tab. After any other failure, the old count stands.
    if (error instanceof Refusal && error.code === "unauthenticated") reload();
  }
}

export function keepCountingTurns() {
  setInterval(countTurns, EVERY_MS);
  document.addEventListener("visibilitychange", countTurns);
}
