/** The replay page: the real table, stepped through positions that the server's engine worked out. */

import { byId, cardArt, element, icon, pageData } from "../js/dom.js";
import { addPageListener, setPageInterval, setPageTimeout } from "../js/page_lifetime.js";
import { Board } from "../matches/table/board.js";
import { caption, slapTimes } from "../matches/table/captions.js";
import { cardName } from "../matches/table/cards.js";
import { showCaption } from "../matches/table/commentary.js";
import { face } from "../matches/table/faces.js";
import { soundOf } from "../matches/table/move_sounds.js";
import { enableToolbar, opensDialog } from "../matches/table/toolbar.js";
import { step, viewAt } from "./replay_steps.js";

/** @import { View } from "../matches/types.js" */

const MOVE_MS = 1200;
const SPEEDS = [1, 2, 4, 0.5];

/** @type {import("./replay_steps.js").Replay} */
const replay = pageData("replay");
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const last = replay.moves.length;
let at = -1;
let speed = SPEEDS[0];
let timer = 0;

const board = new Board(viewAt(replay, 0), { onCard() {}, onDraw() {} });

/** @param {number} wanted */
function goTo(wanted) {
  const { view, moves } = step(replay, at, wanted);
  if (view.version === at) return;
  if (moves.length) board.hush();
  else board.forget();
  at = view.version;
  board.draw(view, moves);
  if (moves.length) soundOf(view, moves[0]);
  showCaption(at ? caption(replay.moves[at - 1], view) : "");
  showOpenHands(view, replay.frames[at].hands);
  byId("moves").querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId("moves").children[at - 1]?.setAttribute("aria-current", "step");
  byId("moves").children[at - 1]?.scrollIntoView({ block: "nearest" });
  scrubber.valueAsNumber = at;
  byId("position").textContent = `${at} / ${last}`;
  if (at === last) pause();
  keepInAddress();
}

/** @param {View} view @param {string[][] | undefined} hands */
function showOpenHands(view, hands) {
  byId("open-hands").hidden = !hands;
  const rows = (hands ?? []).map((hand, seat) => {
    const row = element("div", "", face(view.seats, seat), ...hand.map(cardArt));
    row.setAttribute("role", "img");
    row.setAttribute("aria-label", `${view.seats[seat].name}: ${hand.map(cardName).join(", ")}`);
    return row;
  });
  byId("open-hands").replaceChildren(...rows);
}

let addressTimer = 0;

/** So that the address is always a link to this move. Not at once, since Safari rations these changes. */
function keepInAddress() {
  clearTimeout(addressTimer);
  addressTimer = setPageTimeout(() => history.replaceState(null, "", addressWith("move", `${at}`)), 250);
}

/** @param {string} name @param {string} value */
function addressWith(name, value) {
  const address = new URL(location.href);
  address.hash = "";
  address.searchParams.set("move", `${at}`);
  address.searchParams.set(name, value);
  return address;
}

function play() {
  if (at === last) goTo(0);
  clearInterval(timer);
  timer = setPageInterval(() => goTo(at + 1), MOVE_MS / speed);
  showPlaying();
}

function pause() {
  clearInterval(timer);
  timer = 0;
  showPlaying();
}

function showPlaying() {
  byId("play").setAttribute("aria-pressed", String(timer !== 0));
  byId("play").replaceChildren(icon(timer ? "pause" : "play"));
}

/** @param {number} version */
function stepTo(version) {
  pause();
  goTo(version);
}

byId("play").addEventListener("click", () => (timer ? pause() : play()));
byId("back").addEventListener("click", () => stepTo(at - 1));
byId("forward").addEventListener("click", () => stepTo(at + 1));
scrubber.addEventListener("input", () => stepTo(scrubber.valueAsNumber));
byId("speed").addEventListener("click", () => {
  speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
  byId("speed").lastElementChild?.replaceChildren(`${speed}×`);
  if (timer) play();
});
document.getElementById("seat")?.addEventListener("change", (event) => {
  location.assign(addressWith("seat", /** @type {HTMLSelectElement} */ (event.target).value));
});
addPageListener(window, "keydown", (event) => {
  const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
  if (
    target === undefined ||
    event.altKey ||
    document.querySelector("#story[open]") ||
    event.target instanceof HTMLSelectElement
  )
    return;
  event.preventDefault();
  stepTo(target);
});

for (const [place, move] of replay.moves.entries()) {
  const words = () => [
    caption(move, viewAt(replay, 0)),
    element("div", "hint", slapTimes(move, viewAt(replay, 0))),
  ];
  byId("log-list").prepend(element("li", "", ...words()));
  const button = element("button", "", ...words());
  button.tabIndex = place ? -1 : 0; // The arrow keys step through the rest.
  button.addEventListener("click", () => stepTo(place + 1));
  byId("moves").append(element("li", "", button));
}
scrubber.max = `${last}`;
enableToolbar();
if (document.getElementById("open-report")) opensDialog("report");
if (document.getElementById("story")) opensDialog("story");
if (location.hash === "#share") {
  document.getElementById("open-story")?.click();
  document.getElementById("share")?.scrollIntoView();
}
goTo(Number.parseInt(new URLSearchParams(location.search).get("move") ?? "", 10) || 0);
