/** Says each move in simple words. Sentences are whole, so that they can be translated. */

import { gettext, seconds } from "../../js/i18n.js";
import { cardName, colorName } from "./cards.js";

/** @import { Move, View } from "../types.js" */

/** @param {Move} move @param {View} view */
export function caption(move, view) {
  if (move.winner !== undefined)
    return gettext("Time is up! %(name)s has the fewest cards.", { name: view.seats[move.winner].name });
  const reader = view.is_shared ? { ...view, you: null } : view;
  const sentence = move.type === "slap_result" ? slapResult(move, reader) : turn(move, reader);
  return move.cover ? gettext("%(sentence)s (A bot helped.)", { sentence }) : sentence;
}

/** Everyone's time in a slap round, quickest first. @param {Move} move @param {View} view */
export function slapTimes(move, view) {
  return Object.entries(move.times ?? {})
    .sort(([, a], [, b]) => (a ?? Infinity) - (b ?? Infinity))
    .map(([seat, ms]) => {
      const time = ms === null ? gettext("no slap") : seconds(ms);
      const values = { name: view.seats[Number(seat)].name, time };
      return move.false_starts?.includes(Number(seat))
        ? gettext("%(name)s: %(time)s (false start)", values)
        : gettext("%(name)s: %(time)s", values);
    })
    .join(", ");
}

/** @param {Move} move @param {View} view */
function turn(move, view) {
  const mine = move.seat === view.you;
  const values = {
    name: view.seats[move.seat].name,
    other: view.seats[move.target ?? 0].name,
    card: cardName(move.card ?? ""),
    color: colorName(move.color),
  };
  if (mine && move.card === null) return gettext("There was no card left to draw.");
  if (move.type === "penalty_draw") {
    return mine
      ? gettext("No SLAP card! You draw a card.")
      : gettext("%(name)s slapped too soon, and draws a card.", values);
  }
  if (move.type === "draw") {
    return mine ? gettext("You drew %(card)s.", values) : gettext("%(name)s drew a card.", values);
  }
  if (move.target !== undefined) {
    if (mine) return gettext("You swapped hands with %(other)s. Now it's %(color)s.", values);
    if (move.target === view.you)
      return gettext("%(name)s swapped hands with you! Now it's %(color)s.", values);
    return gettext("%(name)s swapped hands with %(other)s. Now it's %(color)s.", values);
  }
  if (move.direction === "left") {
    return mine
      ? gettext("You played SUPER SWAP! All hands moved left.")
      : gettext("%(name)s played SUPER SWAP! All hands moved left.", values);
  }
  if (move.direction === "right") {
    return mine
      ? gettext("You played SUPER SWAP! All hands moved right.")
      : gettext("%(name)s played SUPER SWAP! All hands moved right.", values);
  }
  if (move.color)
    return mine ? gettext("You picked %(color)s.", values) : gettext("%(name)s picked %(color)s.", values);
  return mine ? gettext("You played %(card)s.", values) : gettext("%(name)s played %(card)s.", values);
}

/** @param {Move} move @param {View} view */
function slapResult(move, view) {
  const loser = move.loser ?? 0;
  const mine = loser === view.you;
  const values = { name: view.seats[loser].name };
  if (move.reason === "missed") {
    return mine
      ? gettext("You did not slap. Take a card!")
      : gettext("%(name)s did not slap, and takes a card.", values);
  }
  if (move.reason === "tie") {
    return mine
      ? gettext("A tie! By bad luck, you take the card.")
      : gettext("A tie! By bad luck, %(name)s takes the card.", values);
  }
  if (move.false_starts?.includes(loser)) {
    return mine
      ? gettext("You slapped too early. Take a card!")
      : gettext("%(name)s slapped too early, and takes a card.", values);
  }
  // The only racer who was timed is the slowest of one: luck spared the others.
  if (
    move.reason === "untimed" ||
    (move.reason === "slowest" && Object.keys(move.times ?? {}).length === 1)
  ) {
    return mine
      ? gettext("Bad luck! You take the card.")
      : gettext("Bad luck! %(name)s takes the card.", values);
  }
  if (move.reason === "slowest") {
    return mine
      ? gettext("You were slowest. Take a card!")
      : gettext("%(name)s was slowest, and takes a card.", values);
  }
  return mine ? gettext("SLAP! You take a card.") : gettext("SLAP! %(name)s takes a card.", values);
}
