/** The guided first game. The server's engine worked out every position; this steps through them. */

import { dialogById, pageData, sleep } from "../js/dom.js";
import { Refusal } from "../js/link/http.js";
import { Game } from "../matches/table/game.js";
import { enableToolbar } from "../matches/table/toolbar.js";

/** @import { Action, Move, View } from "../matches/types.js" */

const BOT_PAUSE_MS = 1900;
const WIN_SHOWN_MS = 4000;
const FOX_IS_SLOWER_BY_MS = 350;

/** @type {{view: View, moves: Move[], words: string, guide: Action | null}[]} */
const steps = pageData("steps");
/** @type {(action: Action) => void} */
let answer = () => {};

const game = new Game(steps[0].view, async (action, version) => {
  if (action.type === "slap" && steps[version].view.phase !== "slap") throw new Refusal("false_slap", "");
  answer(action);
});
enableToolbar();
// There is nothing left to do on the table behind it.
dialogById("done").addEventListener("close", () => dialogById("done").showModal());

// This is not awaited, so that the page listens for a deal meanwhile.
playThrough();

async function playThrough() {
  for (const [number, { view, moves, words, guide }] of steps.entries()) {
    game.show(view, moves, { words, guide: guide ?? undefined });
    if (!guide) {
      await sleep(BOT_PAUSE_MS);
      continue;
    }
    /** @type {Action} */
    const { ms } = await new Promise((resolve) => {
      answer = resolve;
    });
    if (ms !== undefined) steps[number + 1].moves[0].times = { 0: ms, 1: ms + FOX_IS_SLOWER_BY_MS };
  }
  dialogById("done").showModal();
  const form = dialogById("done").querySelector("form");
  if (form && "inLesson" in document.documentElement.dataset) {
    await sleep(WIN_SHOWN_MS); // The teacher counts on the tick, and a child may not tap Continue.
    form.querySelector("button")?.click();
  }
}
