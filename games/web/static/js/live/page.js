/** Keeps a page current: its live parts, the count in its title, and the page that an event wants its player on. */

import { pageData } from "../dom.js";
import { Updates } from "../link/updates.js";
import { expectTable, goTo, showAgain, shutOut } from "../navigation.js";
import { showAnnouncement } from "./announcement.js";
import { LiveParts } from "./parts.js";
import { sendPressesInPlace } from "./presses.js";
import { setTurns } from "./turn_count.js";

/**
 * @typedef {object} Subscription What `{% subscription %}` put in the page.
 * @property {string} token
 * @property {number} since
 * @property {string[]} turns
 * @property {{url: string, is_awaited: boolean} | null} lesson
 */

const updates = new Updates();

export function keepPageCurrent() {
  if (!document.getElementById("subscription")) return updates.stop();
  /** @type {Subscription} */
  const { token, since, lesson } = pageData("subscription");
  updates.follow(token, since, {
    onUpdate(changed, table) {
      expectTable(false);
      if (table) return goTo(table.url, table.html);
      if (changed.announcement !== undefined) showAnnouncement(changed.announcement);
      if (changed.turns) setTurns(changed.turns);
      if (changed.assignment && changed.assignment !== lesson?.url) goTo(changed.assignment);
      const status = document.getElementById("room")?.dataset.status;
      if (status && changed.match && changed.match !== status) showAgain();
      else parts.redrawFor(Object.keys(changed));
    },
    onDealing: () => expectTable(true),
    onShutOut: shutOut,
    // The teacher must not deal to a tablet that is asleep.
    sleepsWhenHidden: lesson !== null,
  });
  const parts = new LiveParts((page) => {
    /** @type {Subscription} */
    const fresh = JSON.parse(page.getElementById("subscription")?.textContent ?? "{}");
    if (fresh.token) updates.switchTo(fresh.token, fresh.since);
  });
  sendPressesInPlace(parts);
  // The deal may have come while this page was loading.
  if (lesson?.is_awaited && location.pathname !== lesson.url) goTo(lesson.url);
}
