/** What the player should do now, in a few words. */

import { byId, icon, setText } from "../../js/dom.js";
import { duration, gettext } from "../../js/i18n.js";
import { msLeft } from "./time_left.js";

/** @param {import("../types.js").View} view */
export function prompt(view) {
  if (view.phase === "over") {
    if (view.winner === null) return gettext("This match was not finished");
    const name = view.seats[view.winner].name;
    if (view.won_by_stand_in) return gettext("A bot won in %(name)s's place", { name });
    return view.winner === view.you ? gettext("You won!") : gettext("%(name)s won!", { name });
  }
  if (view.you !== null && view.seats[view.you].covered) return gettext("A bot is playing for you");
  if (view.phase === "slap" && view.is_shared) return gettext("Who will be last?");
  if (view.phase === "slap")
    return view.legal.length ? gettext("Slap the table!") : gettext("Who will be last?");
  if (view.paused) return gettext("Paused");
  if (typeof view.begins_in_ms === "number") return gettext("Waiting for everyone…");
  const words = whoseTurn(view);
  const left = msLeft(view);
  if (view.pace === "live" || !left) return words;
  return gettext("%(words)s (%(time)s left)", { words, time: duration(left) });
}

/** @param {import("../types.js").View} view */
function whoseTurn(view) {
  if (view.legal.length === 0 || view.turn !== view.you)
    return gettext("%(name)s's turn", { name: view.seats[view.turn ?? 0].name });
  const mustDraw = view.legal.every((action) => action.type === "draw");
  if (!view.is_shared) return mustDraw ? gettext("Nothing fits. Draw a card!") : gettext("Your turn!");
  const { name } = view.seats[view.turn ?? 0];
  return mustDraw
    ? gettext("%(name)s, nothing fits. Draw a card!", { name })
    : gettext("%(name)s's turn", { name });
}

/** With a picture of what to do, for a child who cannot read it. @param {string} words @param {import("../types.js").View} view */
export function showPrompt(words, view) {
  const isTheirs = view.legal.length > 0 && (view.phase === "slap" || view.turn === view.you);
  const toDo =
    view.phase === "slap" ? "palm" : view.legal.every(({ type }) => type === "draw") ? "plus" : "point";
  setText(byId("prompt"), words);
  byId("prompt").prepend(icon(view.phase === "over" ? "crown" : isTheirs ? toDo : "clock"));
}
