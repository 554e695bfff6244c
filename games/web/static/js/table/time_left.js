/**
 * One of a view's times, as it stands now.
 * @param {import("../types.js").View} view
 * @param {"deadline_in_ms" | "cover_in_ms"} field
 */
export function msLeft(view, field) {
  const ms = view[field];
  return ms === null ? null : Math.max(0, ms - (performance.now() - (view.arrived_at ?? 0)));
}
