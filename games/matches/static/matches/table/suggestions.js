/** What the table suggests just now, so that nobody is left stuck or losing every slap. */

import { gettext } from "../../js/i18n.js";
import { msUntilCoverable } from "./time_left.js";

/** @import { Move, View } from "../types.js" */
/**
 * @typedef {object} Offer
 * @property {string} key The same offer keeps its key, so that it stays away once dismissed.
 * @property {string} why
 * @property {string} icon
 * @property {string} label
 * @property {[string, object?]} call
 */

const LOSSES_RUNNING = 3;
const HEAD_START_STEP_MS = 300;
const LONGEST_HEAD_START_MS = 1000;

export class LosingStreaks {
  /** @type {Map<number, number>} */
  #losses = new Map();

  /** A round that a seat did not race in neither adds to its streak nor ends it. @param {Move[]} moves */
  count(moves) {
    for (const move of moves) {
      if (move.type !== "slap_result" || move.reason === "only_racer" || move.loser === undefined) continue;
      const losses = (this.#losses.get(move.loser) ?? 0) + 1;
      for (const seat of this.#losses.keys()) if (seat !== move.seat) this.#losses.delete(seat);
      // A head start is no help to a seat that lost by lot.
      if (move.reason !== "untimed") this.#losses.set(move.loser, losses);
    }
  }

  /** @param {number} seat */
  forget(seat) {
    this.#losses.delete(seat);
  }

  get seats() {
    return [...this.#losses].filter(([, losses]) => losses >= LOSSES_RUNNING).map(([seat]) => seat);
  }
}

/**
 * @param {View} view
 * @param {LosingStreaks} streaks
 * @returns {Generator<Offer>} The most pressing first.
 */
export function* offers(view, streaks) {
  if (view.you === null || view.turn === null || view.phase === "slap") return;
  const isHost = view.host === view.you;
  const onTurn = view.seats[view.turn];
  const cover = /** @type {[string]} */ ([`seats/${view.turn}/cover`]);
  if (msUntilCoverable(view) === 0 && view.turn !== view.you) {
    const why = view.turn_seconds
      ? gettext("%(name)s's time is up.", { name: onTurn.name })
      : gettext("%(name)s has not played for a long time.", { name: onTurn.name });
    yield {
      key: `overdue ${view.version}`,
      why,
      icon: "bot",
      label: view.turn_seconds ? gettext("Let a bot play this turn") : gettext("Let a bot play"),
      call: cover,
    };
  }
  if (!isHost) return;
  if (view.pace === "async" && everyoneIsHere(view)) {
    const why = gettext("Everyone is here!");
    yield { key: "live", why, icon: "play", label: gettext("Go live"), call: ["pace", { pace: "live" }] };
  }
  if (
    view.pace === "live" &&
    !view.paused &&
    !onTurn.bot &&
    !onTurn.covered &&
    !view.present.includes(view.turn)
  ) {
    const why = gettext("%(name)s is away.", { name: onTurn.name });
    yield { key: `away ${view.version}`, why, icon: "bot", label: gettext("Let a bot play"), call: cover };
  }
  for (const number of streaks.seats) {
    const { name, bot, head_start_ms } = view.seats[number];
    if (bot || view.rated || head_start_ms >= LONGEST_HEAD_START_MS) continue;
    const body = { head_start_ms: Math.min(LONGEST_HEAD_START_MS, head_start_ms + HEAD_START_STEP_MS) };
    const why = gettext("%(name)s lost three slaps in a row.", { name });
    const label = gettext("Give a head start");
    yield {
      key: `head start ${number} ${head_start_ms}`,
      why,
      icon: "bolt",
      label,
      call: [`seats/${number}`, body],
    };
  }
}

/** @param {View} view */
export const everyoneIsHere = (view) =>
  view.seats.every((seat, number) => seat.bot || view.present.includes(number));
