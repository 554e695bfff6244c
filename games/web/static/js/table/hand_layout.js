/** How large a hand's cards can be. Like cards overlap in one stack, and no stack hides another. */

const COMFORTABLE_CARD = 58;
const SMALLEST_CARD = 20;
const TALLNESS = 1.4;
// How much of a card shows from under its twin. The first that leaves the cards comfortable is used.
const PEEKS = [0.34, 0.26, 0.18, 0.08, 0.02];

/**
 * @param {number[]} counts Of each stack, in order.
 * @param {{width: number, height: number}} room
 * @param {number} widest
 */
export function fitHand(counts, room, widest) {
  const gap = room.width < 600 && counts.length > 10 ? 3 : 8;
  const tries = PEEKS.map((share) => {
    let card = widest;
    while (card > SMALLEST_CARD && !fits(counts, room, card, Math.floor(card * share), gap)) card--;
    return { card, peek: Math.floor(card * share), gap };
  });
  const largest = tries[tries.length - 1].card;
  return (
    tries.find(({ card }) => card >= Math.min(COMFORTABLE_CARD, Math.max(44, largest * 0.85))) ??
    tries[tries.length - 1]
  );
}

/** As a flex box wraps them. @param {number[]} counts @param {{width: number, height: number}} room @param {number} card @param {number} peek @param {number} gap */
function fits(counts, room, card, peek, gap) {
  let rows = 1;
  let used = -gap;
  for (const count of counts) {
    const width = card + (count - 1) * peek;
    if (width > room.width) return false;
    used += gap + width;
    if (used > room.width) [rows, used] = [rows + 1, width];
  }
  return rows * (card * TALLNESS + gap) - gap <= room.height;
}
