import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, SOURCE } from "./page.js";

openPage();
const { labels } = await import(`${SOURCE}/matches/table/faces.js`);
const { fitHand } = await import(`${SOURCE}/matches/table/hand_layout.js`);
const { seconds } = await import(`${SOURCE}/js/i18n.js`);

test("no two seats get one label, and short names stay whole", () => {
  const long = ["Alexandra Maria the Quick Fox", "Alexandra Maria the Sleepy Fox"];
  assert.deepEqual(labels(["Մարիամ", "Մարիաննա", "Fox", "Fox"]), ["Մարիամ", "Մարիաննա", "Fox", "Fox 2"]);
  assert.equal(new Set(labels(long)).size, 2);
});

test("a hand of ten shows a good part of each card on a phone", () => {
  const { card, peek } = fitHand([3, 2, 2, 1, 1, 1], { width: 378, height: 240 }, 120);
  assert.ok(card >= 58 && peek >= card / 4, `${card} and ${peek}`);
});

test("half a hundredth rounds up, as on the result page", () => {
  assert.deepEqual([1335, 1005, 1334].map(seconds), ["1.34 s", "1.01 s", "1.33 s"]);
});
