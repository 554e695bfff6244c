/** The slap race at a shared screen: a pad and a key for each racer, each timed by its own event. */

import { byId, element, icon, isolate, unmarked } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { addPageListener } from "../../js/page_lifetime.js";
import { play } from "../sounds.js";
import { face } from "../table/faces.js";
import { HAMMERING_MS, HAMMERING_PRESSES, SlapRound } from "../table/slap_round.js";

/** @import { View } from "../types.js" */
/** @typedef {{id: number, seat: number, slaps: boolean, has_switch: boolean, edge: string, key: string}} Racer */

/** By the number of players. The keys are far apart, in the order of the seats. */
const EDGES = [
  [],
  ["bottom"],
  ["left", "right"],
  ["left", "bottom", "right"],
  ["left", "top", "right", "bottom"],
];
/** @type {Record<string, string>} */
const KEYS = { left: "A", top: "Y", right: "L", bottom: "B" };
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 40;

/** @param {{id: number, seat: number, slaps: boolean, has_switch: boolean}[]} players @returns {Racer[]} */
export const placeRacers = (players) =>
  players.map((player, place) => {
    const edge = EDGES[Math.min(players.length, 4)][place % 4];
    return { ...player, edge, key: KEYS[edge] };
  });

export class Pads {
  #root = byId("pads");
  #send;
  /** @type {Map<Racer, HTMLElement>} */
  #pads = new Map();
  /** @type {SlapRound | undefined} */
  #round;
  /** @type {Set<Racer>} Those who have yet to slap in it. */
  #waiting = new Set();
  /** @type {{at: number, x?: number, y?: number, code?: string}[]} The latest presses before a cue. */
  #earlyPresses = [];
  /** @type {PointerEvent | undefined} */
  #lastTap;
  /** @type {PointerEvent | undefined} */
  #cardTap;

  /** @param {Racer[]} racers @param {View} view @param {(racer: Racer, ms: number, version: number) => void} send */
  constructor(racers, view, send) {
    this.#send = send;
    for (const racer of racers) {
      const { name } = view.seats[racer.seat];
      const parts = [
        face(view.seats, racer.seat),
        element("b", "", isolate(name)),
        icon("palm"),
        element("kbd", "key-hint", racer.key),
      ];
      const pad = element("button", `pad at-${racer.edge}`, ...parts);
      pad.setAttribute("aria-label", unmarked(gettext("SLAP for %(name)s", { name })));
      pad.classList.toggle("has-switch", racer.has_switch);
      pad.hidden = true;
      // Each finger has its own pointerdown. Screen readers and switches click without pressing.
      for (const type of ["pointerdown", "click"])
        pad.addEventListener(type, (event) => this.#press(racer, event));
      this.#pads.set(racer, pad);
      // Between races, a stripe shows each player where their pad will be.
      this.#root.append(element("span", `stripe at-${racer.edge}`), pad);
    }
    addPageListener(window, "pointerdown", (event) => {
      const { timeStamp: at, clientX: x, clientY: y, target } = event;
      this.#lastTap = event;
      const isAChoice = target instanceof Element && target.closest("button:not([aria-disabled=true])");
      if (!this.#round && !isAChoice) this.#noteEarly({ at, x, y });
    });
    addPageListener(window, "keydown", (event) => {
      // By position, so that it works with any alphabet.
      const racer = racers.find((each) => event.code === `Key${each.key}`);
      if (!racer || event.ctrlKey || event.metaKey) return;
      if (this.#round) this.#press(racer, event);
      else this.#noteEarly({ at: event.timeStamp, code: event.code });
    });
  }

  /** @param {View} view */
  show(view) {
    if (view.phase !== "slap" || view.seats.length < 3) {
      this.#round = undefined;
      this.#waiting.clear();
    } else if (this.#round?.version !== view.version) {
      const races = (/** @type {Racer} */ { seat, slaps }) =>
        slaps && seat !== view.turn && !view.seats[seat].covered;
      this.#round = new SlapRound(view.version);
      this.#waiting = new Set([...this.#pads.keys()].filter(races));
      if (this.#waiting.size) play("cue");
    }
    this.#draw();
  }

  /** A card has just been tapped. A pad may come up in that place before the second tap. */
  excuseDoubleTap() {
    this.#cardTap = this.#lastTap;
  }

  /** @param {Event} event */
  #isASecondTap(event) {
    const first = this.#cardTap;
    if (!first || !(event instanceof MouseEvent) || event.timeStamp - first.timeStamp > DOUBLE_TAP_MS)
      return false;
    return Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_TAP_PX;
  }

  #draw() {
    for (const [racer, pad] of this.#pads) pad.hidden = !this.#waiting.has(racer);
    byId("table").classList.toggle("racing", this.#waiting.size > 0);
  }

  /** @param {{at: number, x?: number, y?: number, code?: string}} press */
  #noteEarly(press) {
    this.#earlyPresses = [...this.#earlyPresses.filter(({ at }) => press.at - at < HAMMERING_MS), press];
  }

  /** @param {Racer} racer @param {Event} event */
  #press(racer, event) {
    const round = this.#round;
    if (!round || this.#isASecondTap(event) || !this.#waiting.delete(racer)) return;
    const ms = round.reactionMs(event);
    this.#send(racer, this.#wasHammering(racer, event.timeStamp) ? 0 : ms, round.version);
    play("slap");
    this.#draw();
  }

  /** Drumming where the pad will come is a false start. @param {Racer} racer @param {number} now */
  #wasHammering(racer, now) {
    const box = this.#pads.get(racer)?.getBoundingClientRect() ?? new DOMRect();
    const theirs = this.#earlyPresses.filter(({ at, x = -1, y = -1, code }) => {
      const isOnThePad = x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
      return now - at < HAMMERING_MS && (isOnThePad || code === `Key${racer.key}`);
    });
    return theirs.length >= HAMMERING_PRESSES;
  }
}
