/** What every page does. */

import { enableCopyButtons } from "./copy.js";
import { keepRefreshing } from "./refresh.js";
import { enableReports } from "./report.js";
import { keepCountingTurns } from "./turn_count.js";

if ("player" in document.documentElement.dataset) keepCountingTurns();
enableCopyButtons();
enableReports();
keepRefreshing();
for (const button of document.querySelectorAll("[data-print]"))
  button.addEventListener("click", () => print());
// Plain HTTP has no service workers, and the site works without.
navigator.serviceWorker?.register("/worker.js").catch(() => {});

// Some browsers keep a page in memory for Back, whatever its headers say. The player may have logged out since.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.replaceChildren();
  location.reload();
});

// Opening the site leads straight to a live match. Coming Back from that match must not.
if (location.pathname === "/") addEventListener("click", () => history.replaceState(null, "", "/?back"));

const { lesson } = document.documentElement.dataset;
if (lesson) followLesson(lesson);

/** Takes a child to each new table that the teacher deals, and out when the lesson ends. @param {string} place */
function followLesson(place) {
  setInterval(async () => {
    const response = await fetch("/lesson/place/").catch(() => undefined);
    const now = response?.ok ? await response.text() : place;
    if (now !== place) location.assign(now);
  }, 2000);
}

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
// biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no other way
document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
// Someone who has not chosen a time zone is offered their device's.
for (const zones of document.querySelectorAll("select[name=time_zone]")) {
  if (!(zones instanceof HTMLSelectElement) || zones.querySelector("[selected]")) continue;
  zones.value = zone;
  zones.value ||= "UTC";
}

// A match over days is better short, so that is suggested until the host picks rules.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.form) return;
  const { dataset, elements } = target.form;
  if (target.name === "preset" || target.name === "rated") dataset.hasRules = "yes";
  const preset = elements.namedItem("preset");
  if (target.name !== "pace" || dataset.hasRules || !(preset instanceof RadioNodeList)) return;
  if (target.value === "async" && preset.value === "classic") preset.value = "quick";
});
