import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, SOURCE } from "./page.js";

openPage();
const { caption, slapTimes } = await import(`${SOURCE}/matches/table/captions.js`);
const { unmarked } = await import(`${SOURCE}/js/dom.js`);
const view = { you: 0, seats: [{ name: "Ani" }, { name: "Davit" }, { name: "Nare" }] };
const swap = { type: "play", card: "swap", color: "blue" };
const slap = { type: "slap_result", seat: 2 };

for (const [move, words] of [
  [{ type: "play", seat: 0, card: "red-slap" }, "You played Red SLAP."],
  [{ type: "play", seat: 1, card: "red", cover: true }, "Davit played Red. (A bot helped.)"],
  [{ type: "play", seat: 1, card: "red-switch", color: "green" }, "Davit picked Green."],
  [
    { type: "play", seat: 1, card: "red-super", direction: "left" },
    "Davit played SUPER SWAP! All hands moved left.",
  ],
  [{ ...swap, seat: 0, target: 1 }, "You swapped hands with Davit. Now it's Blue."],
  [{ ...swap, seat: 1, target: 0 }, "Davit swapped hands with you! Now it's Blue."],
  [{ ...swap, seat: 1, target: 2 }, "Davit swapped hands with Nare. Now it's Blue."],
  [{ type: "draw", seat: 0, card: "purple" }, "You drew Purple."],
  [{ type: "draw", seat: 0, card: null }, "There was no card left to draw."],
  [{ type: "draw", seat: 1 }, "Davit drew a card."],
  [{ type: "penalty_draw", seat: 1 }, "Davit slapped too soon, and draws a card."],
  [{ ...slap, loser: 0, reason: "slowest" }, "You were slowest. Take a card!"],
  [{ ...slap, loser: 1, reason: "slowest", false_starts: [1] }, "Davit slapped too early, and takes a card."],
  [{ ...slap, loser: 1, reason: "missed" }, "Davit did not slap, and takes a card."],
  [{ ...slap, loser: 0, reason: "tie" }, "A tie! By bad luck, you take the card."],
  [{ type: "time_up", winner: 2 }, "Time is up! Nare has the fewest cards."],
]) {
  test(words, () => assert.equal(unmarked(caption(move, view)), words));
}

test("slap times go quickest first, and a miss goes last", () => {
  const move = { times: { 0: null, 1: 1000, 2: 254 }, false_starts: [1] };

  assert.equal(unmarked(slapTimes(move, view)), "Nare: 0.25 s, Davit: 1.00 s (false start), Ani: no slap");
});
