/** How large a hand's cards can be. Like cards overlap in one stack, and no stack hides another. */

const COMFORTABLE_CARD = 58;
const TAPPABLE_CARD = 44;
const SMALLEST_CARD = 20;
const TALLNESS = 1.4;
// Cards may be this much smaller than they could be, to show more of each or to save a row.
const WORTH_SHRINKING_TO = 0.82;
// How much of a card shows from under its twin. The first that leaves the cards large enough is used.
const PEEKS = [0.34, 0.26, 0.18, 0.08, 0.02];

/** @typedef {{card: number, peek: number, gap: number, rows: number}} Layout */

/**
 * @param {number[]} counts Of each stack, in order.
 * @param {{width: number, height: number}} room
 * @param {number} widest
 * @returns {Layout}
 */
export function fitHand(counts, room, widest) {
  const tries = PEEKS.map((share) => layouts(counts, room, widest, share));
  const squeezed = tries[tries.length - 1];
  const least = Math.min(COMFORTABLE_CARD, Math.max(TAPPABLE_CARD, squeezed[0].card * WORTH_SHRINKING_TO));
  const chosen = tries.find(([largest]) => largest.card >= least) ?? squeezed;
  const [largest] = chosen;
  const smallest = Math.max(COMFORTABLE_CARD, largest.card * WORTH_SHRINKING_TO);
  return chosen.find(({ card, rows }) => rows < largest.rows && card >= smallest) ?? largest;
}

/**
 * Each that fits, the largest first. Its rows are as a flex box wraps them.
 * @param {number[]} counts @param {{width: number, height: number}} room @param {number} widest @param {number} share
 */
function layouts(counts, room, widest, share) {
  const gap = room.width < 600 && counts.length > 10 ? 3 : 8;
  /** @type {Layout[]} */
  const found = [];
  for (let card = widest; card >= SMALLEST_CARD; card--) {
    const peek = Math.floor(card * share);
    const widths = counts.map((count) => card + (count - 1) * peek);
    let rows = 1;
    let used = -gap;
    for (const width of widths) {
      used += gap + width;
      if (used > room.width) [rows, used] = [rows + 1, width];
    }
    const fits = Math.max(...widths) <= room.width && rows * (card * TALLNESS + gap) - gap <= room.height;
    if (fits || card === SMALLEST_CARD) found.push({ card, peek, gap, rows });
  }
  return found;
}
