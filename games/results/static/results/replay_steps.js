/** The positions of a replay, and the steps between them. */

/** @import { Move, View } from "../matches/types.js" */
/** @typedef {{view: View, frames: (View & {hand_sizes: number[], hands?: string[][]})[], moves: Move[]}} Replay */

/** @param {Replay} replay @param {number} version @returns {View} */
export function viewAt(replay, version) {
  const frame = replay.frames[version];
  const seats = replay.view.seats.map((seat, number) => ({
    ...seat,
    cards: frame.hand_sizes[number],
    covered: false,
    left_at: seat.left_at !== null && seat.left_at <= version ? seat.left_at : null,
    wins: 0,
  }));
  return {
    ...replay.view,
    ...frame,
    seats,
    version,
    revision: version,
    status: "finished",
    deadline_in_ms: null,
  };
}

/**
 * Only a single step forward brings its move, to be animated.
 * @param {Replay} replay @param {number} from @param {number} wanted
 */
export function step(replay, from, wanted) {
  const version = Math.max(0, Math.min(replay.moves.length, wanted));
  return {
    view: viewAt(replay, version),
    moves: version === from + 1 && from >= 0 ? replay.moves.slice(from, version) : [],
  };
}
