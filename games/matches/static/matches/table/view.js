/** Questions about a view and its moves. */

/** @import { Move, View } from "../types.js" */

/** @param {{target?: number, direction?: string}} move */
export const movesHands = (move) => move.target !== undefined || Boolean(move.direction);

/** Paused, or waiting for its players to arrive. @param {View} view */
export const isHeld = (view) => view.paused || typeof view.begins_in_ms === "number";

/** @param {number} version @param {View} view @param {Move[]} moves The latest that led to the view. */
export const movesSince = (version, view, moves) =>
  moves.slice(Math.max(0, moves.length - (view.version - version)));
