/** The replay page: the real table, stepped through positions that the server's engine worked out. */

import { avatar, byId, cardArt, element, icon, pageData } from "../dom.js";
import { Board } from "./board.js";
import { caption, slapTimes } from "./captions.js";
import { cardName } from "./cards.js";
import { say } from "./commentary.js";
import { enableFrame, opensDialog } from "./frame.js";
import { soundOf } from "./noises.js";

/** @import { Move, View } from "../types.js" */

const MOVE_MS = 1200;
const SPEEDS = [1, 2, 4, 0.5];

/** @type {{view: View, frames: (View & {hand_sizes: number[], hands?: string[][]})[], moves: Move[]}} */
const replay = pageData("replay");
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
const last = replay.moves.length;
let at = -1;
let speed = SPEEDS[0];
let timer = 0;

/** @param {number} version @returns {View} */
function viewAt(version) {
  const frame = replay.frames[version];
  const seats = replay.view.seats.map((seat, number) => ({
    ...seat,
    cards: frame.hand_sizes[number],
    covered: false,
    left_at: seat.left_at !== null && seat.left_at <= version ? seat.left_at : null,
    wins: 0,
  }));
  return {
    ...replay.view,
    ...frame,
    seats,
    version,
    revision: version,
    status: "finished",
    deadline_in_ms: null,
  };
}

const board = new Board(viewAt(0), { onCard() {}, onDraw() {} });

/** @param {number} wanted */
function goTo(wanted) {
  const version = Math.max(0, Math.min(last, wanted));
  if (version === at) return;
  const view = viewAt(version);
  const moves = version === at + 1 && version > 0 ? [replay.moves[version - 1]] : [];
  if (!moves.length) board.forget();
  at = version;
  board.draw(view, moves);
  if (moves.length) soundOf(view, moves[0]);
  say(at ? caption(replay.moves[at - 1], view) : "");
  showOpenHands(view, replay.frames[at].hands);
  scrubber.valueAsNumber = at;
  byId("position").textContent = `${at} / ${last}`;
  if (at === last) pause();
  keepInAddress();
}

/** @param {View} view @param {string[][] | undefined} hands */
function showOpenHands(view, hands) {
  byId("open-hands").hidden = !hands;
  const rows = (hands ?? []).map((hand, seat) => {
    const row = element("div", "", avatar(view.seats[seat].avatar), ...hand.map(cardArt));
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
  addressTimer = setTimeout(() => history.replaceState(null, "", addressWith("move", `${at}`)), 250);
}

/** @param {string} name @param {string} value */
function addressWith(name, value) {
  const address = new URL(location.href);
  address.searchParams.set("move", `${at}`);
  address.searchParams.set(name, value);
  return address;
}

function play() {
  if (at === last) goTo(0);
  clearInterval(timer);
  timer = setInterval(() => goTo(at + 1), MOVE_MS / speed);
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
addEventListener("keydown", (event) => {
  const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
  if (target === undefined || event.altKey || event.target instanceof HTMLSelectElement) return;
  event.preventDefault();
  stepTo(target);
});

for (const move of replay.moves) {
  const entry = element(
    "li",
    "",
    caption(move, viewAt(0)),
    element("div", "hint", slapTimes(move, viewAt(0))),
  );
  byId("log-list").prepend(entry);
}
scrubber.max = `${last}`;
enableFrame();
if (document.getElementById("open-report")) opensDialog("report");
goTo(Number.parseInt(new URLSearchParams(location.search).get("move") ?? "", 10) || 0);
