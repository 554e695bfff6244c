import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { fakeSockets } from "./fake_sockets.js";
import { openPage, SOURCE } from "./page.js";

openPage();
const { Updates } = await import(`${SOURCE}/js/link/updates.js`);
const { goTo, showAgain } = await import(`${SOURCE}/js/navigation.js`);
const { endPage } = await import(`${SOURCE}/js/page_lifetime.js`);
const updates = new Updates();
let sockets, polls, heard;

const settled = () => new Promise(setImmediate);

beforeEach(() => {
  updates.stop();
  endPage();
  window.dispatchEvent(new Event("offline")); // The last test's trunk takes no more streams.
  openPage();
  mock.timers.reset();
  mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  [sockets, polls, heard] = [fakeSockets(), [], []];
  globalThis.fetch = (url) =>
    new Promise((resolve) => {
      const answer = (status, json) => resolve({ status, ok: status === 200, json: async () => json });
      polls.push({ url, answer });
    });
  updates.follow("t", 1, {
    onUpdate: (changed) => heard.push(changed),
    onShutOut: () => heard.push("shut out"),
    sleepsWhenHidden: true,
  });
});

test("nothing polls while the socket is open, and a new socket starts where the last one stopped", () => {
  sockets[0].hear({ type: "update", since: 2, changed: { lobby: null } });
  mock.timers.tick(60_000);

  sockets[0].end(1006);
  mock.timers.tick(400);

  assert.deepEqual([heard, polls], [[{ lobby: null }], []]);
  assert.equal(sockets[1].path, "/ws/updates?subscription=t&since=2");
});

test("where sockets are blocked it polls, and leaves the socket alone for minutes", async () => {
  sockets[0].end(1006);
  mock.timers.tick(1);
  polls[0].answer(200, { since: 2, changed: {} });
  await settled();
  mock.timers.tick(25_000);
  polls[1].answer(401);
  await settled();
  mock.timers.tick(600_000);

  assert.deepEqual([heard, sockets.length, polls.length], [[{}, "shut out"], 1, 2]);
  assert.equal(polls[1].url, "/updates/?subscription=t&since=2");
});

test("a tablet that goes to sleep hangs up, and connects again on waking", () => {
  sockets[0].hear({ type: "update", since: 2, changed: {} });

  for (const hidden of [true, false]) {
    document.hidden = hidden;
    document.dispatchEvent(new Event("visibilitychange"));
  }

  assert.deepEqual(
    sockets.map((socket) => Boolean(socket.isClosed)),
    [true, false],
  );
});

test("the table that a deal brings keeps its stream, unless the page before has heard a later update", () => {
  const listener = { onUpdate() {} };
  sockets[0].hear({ type: "update", since: 2, changed: {}, table: { token: "table" } });

  updates.follow("table", 3, listener);
  assert.equal(sockets.length, 1);

  sockets[0].hear({ type: "update", since: 4, changed: {} });
  updates.follow("table", 3, listener);
  assert.equal(sockets[1].path, "/ws/updates?subscription=table&since=3");
});

test("a slow page is not asked for again, and no result comes in its place", () => {
  goTo("/matches/new/");
  showAgain();
  goTo("/matches/new/");

  assert.deepEqual(
    polls.map(({ url }) => url),
    ["/matches/new/"],
  );
});
