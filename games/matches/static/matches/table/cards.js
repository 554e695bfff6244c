/** What cards and colours are called, and how a hand is stacked. */

import { gettext, ngettext } from "../../js/i18n.js";

const COLORS = ["red", "green", "blue", "purple"];

/** @param {string} card */
export const colorOf = (card) => COLORS.find((color) => card.startsWith(color));

/** @param {string} card */
export const kindOf = (card) => (COLORS.includes(card) ? "plain" : (card.split("-").pop() ?? ""));

/** @param {string | null | undefined} color */
export function colorName(color) {
  /** @type {Record<string, string>} */
  const names = {
    red: gettext("Red"),
    green: gettext("Green"),
    blue: gettext("Blue"),
    purple: gettext("Purple"),
  };
  return names[color ?? ""] ?? "";
}

/** @param {string} card */
export function cardName(card) {
  const color = colorName(colorOf(card));
  /** @type {Record<string, string>} */
  const names = {
    slap: gettext("%(color)s SLAP", { color }),
    switch: gettext("%(color)s SWITCH COLOR", { color }),
    super: gettext("%(color)s SUPER SWAP", { color }),
    swap: gettext("SWAP"),
  };
  return names[kindOf(card)] ?? color;
}

/** @param {number} count */
export const cardCount = (count) => ngettext("%(count)s card", "%(count)s cards", count);

/** Identical cards together, with how many of each. @param {string[]} hand */
export function stacks(hand) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const card of hand) counts.set(card, (counts.get(card) ?? 0) + 1);
  return counts;
}
