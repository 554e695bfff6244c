import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { fakeSockets } from "./fake_sockets.js";
import { openPage, SOURCE } from "./page.js";

openPage();
const { Link } = await import(`${SOURCE}/matches/link.js`);
const { Backoff } = await import(`${SOURCE}/js/link/backoff.js`);
const VIEW = { id: "m", version: 0, revision: 1, pace: "live", status: "playing", you: null };
const DRAW = { type: "draw" };
const { endPage } = await import(`${SOURCE}/js/page_lifetime.js`);
let sockets, calls, shown, link, isShutOut;

const show = (socket, version, moves = []) =>
  socket.hear({ type: "view", view: { ...VIEW, version, revision: version + 1 }, moves });
const posts = () => calls.filter((call) => call.body);
const settled = () => new Promise(setImmediate);

beforeEach(() => {
  endPage();
  window.dispatchEvent(new Event("offline")); // The last test's trunk takes no more streams.
  mock.timers.reset();
  mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  [sockets, calls, shown, isShutOut] = [fakeSockets(), [], [], false];
  globalThis.fetch = (url, { body }) =>
    new Promise((resolve) => {
      const answer = (ok, json) => resolve({ ok, json: async () => json });
      calls.push({ url, body: body && JSON.parse(body), answer });
    });
  link = new Link(VIEW, {
    onView: (_view, moves) => shown.push(...moves),
    onShutOut: () => {
      isShutOut = true;
    },
  });
  show(sockets[0], 0);
});

test("an action with no answer is posted again under its id, until it is acknowledged", async () => {
  const acting = link.act(DRAW, 0);
  const [{ id }] = sockets[0].sent;

  mock.timers.tick(2500);
  mock.timers.tick(2500);
  sockets[0].hear({ type: "ack", id });
  await acting;
  mock.timers.tick(2500);

  assert.deepEqual(
    posts().map((call) => call.body.id),
    [id, id],
  );
});

test("an outage is tried again, and a refusal is not", async () => {
  const acting = link.act(DRAW, 0);

  for (const code of ["unavailable", "stale"]) {
    mock.timers.tick(2500);
    posts()
      .at(-1)
      .answer(false, { error: { code, message: code } });
    await Promise.race([settled(), acting.catch(() => {})]);
  }

  await assert.rejects(acting, { code: "stale" });
  mock.timers.tick(2500);
  assert.equal(posts().length, 2);
});

test("a dropped socket is opened again from the last version, and each move is shown once", () => {
  show(sockets[0], 2, ["first", "second"]);

  sockets[0].end(1006);
  mock.timers.tick(400);
  show(sockets[1], 3, ["second", "third"]);

  assert.equal(sockets[1].path, "/ws/v1/matches/m?after=2");
  assert.deepEqual(shown, ["first", "second", "third"]);
});

test("a waiting action goes out on the next socket", () => {
  link.act(DRAW, 0);

  sockets[0].end(1006);
  mock.timers.tick(400);
  show(sockets[1], 0);

  assert.deepEqual(sockets[1].sent, sockets[0].sent);
});

test("after a logout nothing is tried again", () => {
  sockets[0].end(4401);
  mock.timers.tick(60_000);

  assert.deepEqual([isShutOut, sockets.length, calls.length], [true, 1, 0]);
});

test("when its page ends it hangs up, sends nothing again, and leaves the trunk to the next page", () => {
  link.act(DRAW, 0);

  endPage();
  new Link({ ...VIEW, id: "next" }, { onView() {} });
  show(sockets[1], 0);
  mock.timers.tick(3000);

  assert.deepEqual([sockets[0].isClosed, sockets[1].trunk === sockets[0].trunk, calls], [true, true, []]);
});

test("after a change of network it tries a new trunk, and closes the old one when that works", () => {
  window.dispatchEvent(new Event("online"));
  assert.deepEqual([sockets[1].trunk === sockets[0].trunk, sockets[0].trunk.isClosed], [false, undefined]);

  show(sockets[1], 0);

  assert.equal(sockets[0].trunk.isClosed, true);
});

test("waits double up to their limit, and start again after a success", (context) => {
  context.mock.method(Math, "random", () => 1);
  const backoff = new Backoff(2000);

  assert.deepEqual(
    [1, 2, 3, 4].map(() => backoff.next()),
    [400, 800, 1600, 2000],
  );
  backoff.reset();
  assert.equal(backoff.next(), 400);
});
