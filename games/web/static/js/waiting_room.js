/** Keeps the waiting room and the result page current. The server draws them. */

import { byId, pageData, sleep } from "./dom.js";
import { Link } from "./link/link.js";
import { reload } from "./navigation.js";
import { freshCopyOf, replaceGently } from "./refresh.js";

/** @type {import("./types.js").View} */
const first = pageData("view");
let shown = first.revision;
let latest = first.revision;
let isRedrawing = false;

async function redraw() {
  if (isRedrawing) return;
  isRedrawing = true;
  while (shown < latest) {
    const wanted = latest;
    try {
      const room = await freshCopyOf(byId("room"));
      if (room?.dataset.status !== first.status) return reload();
      if (replaceGently(byId("room"), room)) shown = wanted;
      else await sleep(1000);
    } catch {
      await sleep(1000);
    }
  }
  isRedrawing = false;
}

new Link(first, {
  onView(view) {
    if (view.status !== first.status) return reload();
    latest = view.revision;
    redraw();
  },
  onShutOut: reload,
});
