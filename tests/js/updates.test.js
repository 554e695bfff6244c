import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { openPage, SOURCE } from "./page.js";

openPage();
const { Updates } = await import(`${SOURCE}/js/link/updates.js`);
const { goTo, reload } = await import(`${SOURCE}/js/navigation.js`);
let sockets, polls, heard;

class FakeSocket {
  constructor(url) {
    this.url = url;
    sockets.push(this);
  }
  close() {
    this.isClosed = true;
  }
  update = (since, changed) => this.onmessage({ data: JSON.stringify({ type: "update", since, changed }) });
}

const settled = () => new Promise(setImmediate);

beforeEach(() => {
  openPage();
  mock.timers.reset();
  mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  [sockets, polls, heard] = [[], [], []];
  globalThis.WebSocket = FakeSocket;
  globalThis.fetch = (url) =>
    new Promise((resolve) => {
      const answer = (status, json) => resolve({ status, ok: status === 200, json: async () => json });
      polls.push({ url, answer });
    });
  new Updates("t", 1, {
    onUpdate: (changed) => heard.push(changed),
    onShutOut: () => heard.push("shut out"),
    sleepsWhenHidden: true,
  });
});

test("nothing polls while the socket is open, and a new socket starts where the last one stopped", () => {
  sockets[0].update(2, { lobby: null });
  mock.timers.tick(60_000);

  sockets[0].onclose({ code: 1006 });
  mock.timers.tick(400);

  assert.deepEqual([heard, polls], [[{ lobby: null }], []]);
  assert.equal(sockets[1].url, "ws://site/ws/updates?subscription=t&since=2");
});

test("where sockets are blocked it polls, and leaves the socket alone for minutes", async () => {
  sockets[0].onclose({ code: 1006 });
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
  sockets[0].update(2, {});

  for (const hidden of [true, false]) {
    document.hidden = hidden;
    document.dispatchEvent(new Event("visibilitychange"));
  }

  assert.deepEqual(
    sockets.map((socket) => Boolean(socket.isClosed)),
    [true, false],
  );
});

test("a slow navigation is cancelled neither by asking again nor by a reload", () => {
  const went = [];
  Object.assign(location, { assign: (path) => went.push(path), reload: () => went.push("reload") });

  goTo("/matches/new/");
  reload();
  goTo("/matches/new/");
  mock.timers.tick(5000);

  assert.deepEqual(went, ["/matches/new/"]);
});
