/** A view's times, as they stand now. */

/** @import { View } from "../types.js" */

let serverIsAheadMs = 0;

/** A tablet's own clock may be hours out. @param {string} now */
export function setServerTime(now) {
  serverIsAheadMs = Date.parse(now) - Date.now();
}

/** @param {View} view */
export function msLeft({ deadline_in_ms, arrived_at = 0 }) {
  return deadline_in_ms === null ? null : Math.max(0, deadline_in_ms - (performance.now() - arrived_at));
}

/** @param {View} view */
export function msUntilCoverable({ coverable_at }) {
  return coverable_at === null ? null : Math.max(0, Date.parse(coverable_at) - serverIsAheadMs - Date.now());
}
