/** Which sound goes with what happened, so that a game can be followed by ear. */

import { play } from "../sounds.js";
import { movesHands } from "./view.js";

/** @param {import("../types.js").View} view @param {import("../types.js").Move | undefined} last */
export function soundOf(view, last) {
  if (view.winner !== null) return play("win");
  if (view.phase === "slap") return last && play(view.legal.length ? "cue" : "card");
  if (last?.type === "slap_result") play(last.loser === view.you ? "lost" : "safe");
  else if (last?.type.endsWith("draw")) play("draw");
  else if (last && movesHands(last)) play("swap");
  else if (last) play(last.color ? "color" : "card");
  if (view.legal.length && view.turn === view.you && last?.seat !== view.you) play("turn");
}
