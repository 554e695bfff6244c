/** What every page does. Collecting the static files joins this and all that it imports into one file. */

import { speakWhenTapped } from "../matches/speech.js";
import { enableReports } from "../moderation/report.js";
import { enableCopyButtons } from "./copy.js";
import { ignoreSecondTaps } from "./double_taps.js";
import { improveForms } from "./forms.js";
import { enableAnnouncement } from "./live/announcement.js";
import { keepPageCurrent } from "./live/page.js";
import { startCountingTurns } from "./live/turn_count.js";
import { fillGaps } from "./old_browsers.js";
import { whilePageLasts } from "./page_lifetime.js";
import { enableSwitchScanning } from "./switch_scanning.js";

/** @type {Record<string, () => Promise<any>>} By the name in the page's `script` block. */
const PAGE_SCRIPTS = {
  class_list: () => import("../groups/class_list.js"),
  face: () => import("../accounts/face.js"),
  new_tournament: () => import("../tournaments/new_tournament.js"),
  notices: () => import("../notices/notices.js"),
  owner: () => import("../owner/owner.js"),
  practice: () => import("../journey/practice.js"),
  puzzle: () => import("../puzzles/main.js"),
  replay: () => import("../results/replay.js"),
  shared_table: () => import("../matches/shared_screen/main.js"),
  tv: () => import("../screens/tv.js"),
  tv_puzzle: () => import("../puzzles/on_tv.js"),
  tv_table: () => import("../screens/table.js"),
  table: () => import("../matches/table/main.js"),
  tutorial: () => import("../journey/guided_game.js"),
};

fillGaps();
ignoreSecondTaps();
enableCopyButtons();
enableReports();
// Plain HTTP has no service workers, and the site works without.
navigator.serviceWorker
  ?.register(`/worker.js?${document.documentElement.lang}`, { updateViaCache: "all" })
  .catch(() => {});

// Some browsers keep a page in memory for Back, whatever its headers say. The player may have logged out since.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.replaceChildren();
  location.reload();
});

// Back must fetch this page plainly. If it answered a form, the browser would offer to send that again.
// And opening the site leads straight to a live match, which coming Back from that match must not.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a[href], form button"))
    history.replaceState(null, "", location.pathname === "/" ? "/?back" : location.href);
});

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
// biome-ignore lint/suspicious/noDocumentCookie: older Safari has no other way
document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
if (navigator.maxTouchPoints > 1 && navigator.userAgent.includes("Macintosh")) {
  // biome-ignore lint/suspicious/noDocumentCookie: as above
  document.cookie = "touch=1; path=/; max-age=31536000; samesite=lax";
}

document.addEventListener("pageswapped", startPage);
dispatchEvent(new Event("scriptstarted")); // fallback.js listens for both.
await startPage().catch((error) => {
  dispatchEvent(new Event("scriptfailed"));
  throw error;
});
// The page fell back to forms while this script was slow to come. That page is one player's, even at a shared tablet.
if (new URLSearchParams(location.search).has("plain")) location.replace(location.pathname);

async function startPage() {
  improveForms();
  enableAnnouncement();
  speakWhenTapped();
  startCountingTurns();
  enableSwitchScanning();
  for (const button of document.querySelectorAll("[data-print]"))
    button.addEventListener("click", () => print());
  for (const details of document.querySelectorAll("details[data-open-when-wide]"))
    if (matchMedia("(min-width: 760px)").matches) details.setAttribute("open", "");
  keepPageCurrent();
  const load = PAGE_SCRIPTS[document.body.dataset.script ?? ""];
  if (load) (await whilePageLasts(load())).start?.();
}
