/** Tells a table's players apart, by face and by name. */

import { svg } from "../../js/dom.js";

/** @import { Seat } from "../types.js" */

const OUTFITS = ["hat", "glasses", "bow"];
const OUTFIT_COLORS = ["#e0218a", "#12256e", "#00806e"];
const LONGEST_LABEL = 20;
const LABEL_TAIL = 5;

/** Someone whose animal is at the table already wears something. @param {Seat[]} seats @param {number} number */
export function face(seats, number) {
  const twins = seats.slice(0, number).filter((seat) => seat.avatar === seats[number].avatar).length;
  const outfit = OUTFITS[(twins - 1) % OUTFITS.length];
  const fill = OUTFIT_COLORS[(twins - 1 + Math.floor((twins - 1) / OUTFITS.length)) % OUTFIT_COLORS.length];
  return svg(
    "svg",
    { class: "avatar", "aria-hidden": "true" },
    svg("use", { href: `#${seats[number].avatar}` }),
    ...(twins ? [svg("use", { href: `#outfit-${outfit}`, color: fill })] : []),
  );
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
