import assert from "node:assert/strict";
import { test } from "node:test";
import { SOURCE } from "./page.js";

const { step, viewAt } = await import(`${SOURCE}/results/replay_steps.js`);
const replay = {
  view: { seats: [{ left_at: null, covered: true }, { left_at: 2 }] },
  frames: [
    [2, 2],
    [1, 2],
    [1, 1],
    [0, 1],
  ].map((hand_sizes) => ({ hand_sizes })),
  moves: ["first", "second", "third"],
};

test("one step forward brings its move, and a jump or a step back brings none", () => {
  assert.deepEqual(step(replay, 1, 2).moves, ["second"]);
  assert.deepEqual(step(replay, 0, 2).moves, []);
  assert.deepEqual(step(replay, 2, 1).moves, []);
  assert.deepEqual(step(replay, -1, 0).moves, []);
});

test("a step stops at both ends", () => {
  assert.equal(step(replay, 0, -5).view.version, 0);
  assert.equal(step(replay, 0, 99).view.version, 3);
});

test("a seat is shown as it was then", () => {
  const seatsAt = (version) =>
    viewAt(replay, version).seats.map(({ cards, left_at, covered }) => [cards, left_at, covered]);

  assert.deepEqual(seatsAt(1), [
    [1, null, false],
    [2, null, false],
  ]);
  assert.deepEqual(seatsAt(2), [
    [1, null, false],
    [1, 2, false],
  ]);
});
