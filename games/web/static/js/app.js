/** What every page does. */

import { keepCountingTurns } from "./turns.js";

if ("player" in document.documentElement.dataset) keepCountingTurns();
// Plain HTTP has no service workers, and the site works without.
navigator.serviceWorker?.register("/worker.js").catch(() => {});
