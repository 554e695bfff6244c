import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, SOURCE } from "./page.js";

openPage();
const { goodAction } = await import(`${SOURCE}/matches/table/good_moves.js`);
const seats = [{ cards: 4 }, { cards: 6 }, { cards: 2 }];
const view = { you: 0, hand: ["swap", "red", "red-super", "red-switch"], seats };

for (const [name, good, bad] of [
  ["the smallest hand", { card: "swap", target: 2 }, { card: "swap", target: 1 }],
  ["a plain card to a bigger hand", { card: "red" }, { card: "swap", target: 1 }],
  [
    "the side that gives fewer",
    { card: "red-super", direction: "left" },
    { card: "red-super", direction: "right" },
  ],
  ["a colour that is held", { card: "red-switch", color: "red" }, { card: "red-switch", color: "blue" }],
  ["playing to drawing", { card: "red" }, { type: "draw" }],
]) {
  test(`the hand prefers ${name}`, () => {
    assert.deepEqual([goodAction([good, bad], view), goodAction([bad, good], view)], [good, good]);
  });
}
