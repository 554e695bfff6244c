/** The Hint button, at a table that has one. */

import { gettext } from "../../js/i18n.js";
import { whyItFailed } from "../../js/link/http.js";
import { showCaption } from "./commentary.js";

/** @import { Link } from "../link.js" */
/** @import { Game } from "./game.js" */

/** @param {Game} game @param {() => Link | undefined} linkOfTheHand Nothing while no hand is on show. */
export function enableHint(game, linkOfTheHand) {
  document.getElementById("hint")?.addEventListener("click", async () => {
    const link = linkOfTheHand();
    if (!link) return showCaption(gettext("Tap to lift the curtain"));
    try {
      const { version, action, reason } = await link.ask("hint");
      if (version !== game.view.version || link !== linkOfTheHand()) return;
      game.showHint({ words: gettext("Try this!"), guide: action, reason });
    } catch (error) {
      showCaption(whyItFailed(error));
    }
  });
}
