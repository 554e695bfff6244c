/** Tells a screen reader what a sighted player takes in at a glance: their hand, the colour, and what fits. */

import { byId } from "../../js/dom.js";
import { gettext } from "../../js/i18n.js";
import { setPageTimeout } from "../../js/page_lifetime.js";
import { cardName, colorName } from "./cards.js";
import { announce } from "./commentary.js";
import { movesHands } from "./view.js";

/** @import { Move, View } from "../types.js" */

const REGION_IS_HEARD_AFTER_MS = 600; // A live region that has only just been drawn says nothing.

/** @param {Iterable<string>} cards */
const listed = (cards) => [...cards].map(cardName).join(", ");

/** A shared screen's other players would hear it too. @param {View} view */
const isPrivate = (view) => view.you !== null && !view.is_shared;

/** @param {() => View} latest */
export function narrateTheDeal(latest) {
  setPageTimeout(() => {
    const view = latest();
    if (!isPrivate(view) || view.phase === "over") return;
    const names = view.seats.filter((_, number) => number !== view.you).map(({ name }) => name);
    announce(gettext("At the table: %(names)s.", { names: names.join(", ") }));
    narrateHand(view);
    if (view.turn === view.you) narrateTurn(view);
  }, REGION_IS_HEARD_AFTER_MS);
}

/** A drawn card has a caption of its own. Any other new card needs the hand to be read out. @param {View} view @param {Move[]} moves */
export function narrateNewCards(view, moves) {
  const isNew = (/** @type {Move} */ move) =>
    move.loser === view.you ||
    (move.type === "penalty_draw" && move.seat === view.you) ||
    (movesHands(move) && (move.target === undefined || [move.seat, move.target].includes(view.you ?? -1)));
  if (isPrivate(view) && moves.some(isNew)) narrateHand(view);
}

/** @param {View} view */
export function narrateTurn(view) {
  const cards = new Set(view.legal.flatMap(({ card }) => card ?? []));
  if (!isPrivate(view) || !cards.size) return;
  announce(
    gettext("The colour is %(color)s. You can play: %(cards)s.", {
      color: colorName(view.color),
      cards: listed(cards),
    }),
  );
}

/** The cue must not wait behind whatever is being read out. @param {boolean} isRacing */
export function narrateCue(isRacing) {
  byId("alarm").textContent = isRacing ? gettext("Slap the table!") : "";
}

/** @param {View} view */
function narrateHand({ hand }) {
  if (hand.length) announce(gettext("Your cards: %(cards)s.", { cards: listed(hand) }));
}
