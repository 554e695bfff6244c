/** Tells a table's players apart, by face and by name. */

import { avatar } from "../../js/dom.js";

/** @import { Seat } from "../types.js" */

const ACCESSORIES = ["hat", "glasses", "bow"];
const COLORS = ["red", "blue", "yellow", "green"];
const LONGEST_LABEL = 20;
const LABEL_TAIL = 5;

/** Strangers can have the same face, and then the later one wears something. @param {Seat[]} seats @param {number} number */
export function face(seats, number) {
  const own = seats[number].avatar;
  const twins = seats.slice(0, number).filter((seat) => seat.avatar === own).length;
  const outfit = `${COLORS[twins % COLORS.length]}-${ACCESSORIES[twins % ACCESSORIES.length]}`;
  return avatar(twins ? `${own.split("-")[0]}-${outfit}` : own);
}

/** Names short enough for a seat. A long one keeps both its ends, and no two come out the same. @param {string[]} names */
export function labels(names) {
  const short = names.map((name) => {
    const letters = name.match(/\P{M}\p{M}*/gu) ?? [];
    if (letters.length <= LONGEST_LABEL) return name;
    return [...letters.slice(0, LONGEST_LABEL - LABEL_TAIL - 3), "…", ...letters.slice(-LABEL_TAIL)].join("");
  });
  return short.map((label, number) => {
    const twins = short.slice(0, number).filter((each) => each === label).length;
    return twins ? `${label} ${twins + 1}` : label;
  });
}
