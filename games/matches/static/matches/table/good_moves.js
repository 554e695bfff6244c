/** Which legal action the pointing hand shows. It goes only by what the player can see. */

import { colorOf, kindOf } from "./cards.js";

/** @import { Action, View } from "../types.js" */

/** @param {Action[]} actions @param {View} view */
export const bestFirst = (actions, view) => [...actions].sort((a, b) => appeal(b, view) - appeal(a, view));

/** @param {Action[]} actions @param {View} view @returns {Action | undefined} */
export const goodAction = (actions, view) => bestFirst(actions, view)[0];

/** Whose hand this player would get. @param {Action} action @param {View} view */
export function giverIn({ target, direction }, { you, seats }) {
  return direction ? ((you ?? 0) + (direction === "left" ? seats.length - 1 : 1)) % seats.length : target;
}

/** Fewer cards left is best. After that, a colour that one holds, unless those cards are going. @param {Action} action @param {View} view */
function appeal(action, view) {
  const giver = giverIn(action, view);
  const played = action.card ? (kindOf(action.card) === "slap" ? 2 : 1) : action.type === "draw" ? -1 : 0;
  const left = giver === undefined ? view.hand.length - played : view.seats[giver].cards;
  const held = view.hand.filter((card) => action.color && colorOf(card) === action.color).length;
  return -left * (2 * view.hand.length + 2) + (giver === undefined ? held : -held - 1);
}
