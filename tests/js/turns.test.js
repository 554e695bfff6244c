import assert from "node:assert/strict";
import { test } from "node:test";
import { SOURCE } from "./page.js";

const { Turns } = await import(`${SOURCE}/matches/shared_screen/turns.js`);
const HERE = [0, 1, 3];

function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
}

/** Plays with answers that come late and out of order, and checks every view that is shown. */
async function play(seed) {
  const draw = seeded(seed);
  const seats = Array.from({ length: 4 }, () => ({ covered: false }));
  let server = { version: 0, revision: 0, turn: 0, phase: "turn", seats };
  const [moves, late] = [[], []];
  let [holder, lifter, handsShown] = [null, null, 0];
  const turns = new Turns(server, HERE, {
    fetchHand(seat) {
      assert.equal(seat, lifter, "a hand was asked for by someone else");
      const answer = { ...server, hand: server.turn === seat ? [`of ${seat}`] : [], legal: [] };
      return new Promise((resolve) => late.push(() => resolve(answer)));
    },
    show(view) {
      holder = view.hand.length ? view.you : null;
      if (holder === null) return;
      handsShown++;
      assert.deepEqual([view.hand, view.turn], [[`of ${lifter}`], lifter]);
    },
    showCurtain: (seat) => assert.ok(seat === null || holder === null, "a hand stayed behind a curtain"),
    hasOpenHands: () => false,
  });
  for (let step = 0; step < 300; step++) {
    const what = draw(5);
    if (what === 0) {
      const type = draw(3) ? "play" : "draw";
      moves.push({ seat: server.turn, type });
      const turn = type === "draw" && draw(2) ? server.turn : draw(4);
      server = {
        ...server,
        version: moves.length,
        revision: moves.length,
        turn,
        phase: draw(6) ? "turn" : "slap",
      };
      const [view, told] = [server, [...moves]];
      late.push(() => turns.accept(view, told));
    } else if (what === 1 && turns.lifted === null) {
      lifter = turns.view.turn;
      turns.lift(lifter);
    } else if (what === 2 && holder !== null && !draw(4)) {
      turns.noteSending({ type: "play", card: "swap", target: 2 });
      assert.equal(holder, null, "a hand stayed after it was swapped away");
    } else if (late.length) {
      late.splice(draw(late.length), 1)[0]();
      await new Promise(setImmediate);
    }
    assert.ok(holder === null || holder === turns.view.turn, "a hand outlived its turn");
  }
  return handsShown;
}

test("only the hand of whoever lifted the curtain is asked for or shown", async () => {
  let handsShown = 0;
  for (let seed = 1; seed <= 100; seed++) handsShown += await play(seed);

  assert.ok(handsShown > 500, `only ${handsShown} hands were shown`);
});

test("tapping the curtain again does not put off the hand", async () => {
  const view = { version: 0, revision: 0, turn: 0, phase: "turn", seats: [{ covered: false }] };
  const [answers, hands] = [[], []];
  const turns = new Turns(view, HERE, {
    fetchHand: () => new Promise((resolve) => answers.push(resolve)),
    show: ({ hand }) => hands.push(hand),
    showCurtain() {},
    hasOpenHands: () => false,
  });

  turns.lift(0);
  turns.lift(0);
  answers[0]({ ...view, hand: ["red"], legal: [] });
  await Promise.resolve();

  assert.deepEqual(hands, [["red"]]);
});
