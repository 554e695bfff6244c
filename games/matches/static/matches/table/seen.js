/** Keeps count of the moves that this player has really been shown, and recaps the others. */

import { addPageListener, onPageEnd } from "../../js/page_lifetime.js";
import { recap } from "./commentary.js";

/** @import { View } from "../types.js" */

// In a live match a shorter gap is a reload or a hiccup, and a dialog would only be in the way.
const AWAY_AFTER_MS = 5000;

export class Seen {
  #version;
  #report;
  #storageKey;
  #wasAway;
  #shownAt = Date.now(); // Unlike performance.now, it goes on while a tablet sleeps.
  /** @type {number | undefined} When the page was hidden, or its line last brought a view before it was lost. */
  #outOfTouchSince;

  /**
   * @param {View} view
   * @param {number | null} lastSeen As the server has it. Null if the player has not looked since the deal.
   * @param {(version: number) => void} report
   */
  constructor(view, lastSeen, report) {
    this.#report = report;
    this.#storageKey = `seen ${view.id} ${view.you}`;
    // The server may not have heard this tab's last word yet.
    const left = JSON.parse(sessionStorage.getItem(this.#storageKey) ?? "null");
    this.#version = Math.max(lastSeen ?? 0, left?.version ?? 0);
    const isReload = left !== null && Date.now() - left.at < AWAY_AFTER_MS;
    const isAFewMovesLate = lastSeen === null && view.version <= view.seats.length;
    this.#wasAway = view.pace === "async" || !(isReload || isAFewMovesLate);
    addPageListener(document, "visibilitychange", () => {
      if (document.hidden) this.#outOfTouchSince ??= Date.now();
    });
    const remember = () =>
      sessionStorage.setItem(this.#storageKey, JSON.stringify({ version: this.#version, at: Date.now() }));
    addPageListener(window, "pagehide", remember);
    onPageEnd(remember);
    this.show(view);
  }

  lineLost() {
    this.#outOfTouchSince ??= this.#shownAt;
  }

  /** For each view, once it has been drawn. @param {View} view */
  show(view) {
    if (view.you === null) return;
    if (document.hidden) {
      this.#outOfTouchSince ??= Date.now();
      return;
    }
    const isCovered = view.seats[view.you].covered;
    if (this.#outOfTouchSince !== undefined) {
      this.#wasAway ||= view.pace === "async" || Date.now() - this.#outOfTouchSince > AWAY_AFTER_MS;
    }
    this.#wasAway ||= isCovered;
    this.#outOfTouchSince = undefined;
    this.#shownAt = Date.now();
    // A recap must not hide a SLAP, so it waits for the race to end.
    if (isCovered || (this.#wasAway && view.phase === "slap")) return;
    if (this.#wasAway && view.version > this.#version && view.phase !== "over")
      recap(view.version - this.#version);
    this.#wasAway = false;
    this.#version = view.version;
    this.#report(view.version);
  }
}
