/** A puzzle's page. The server judges every action, and answers for the opponents. */

import { byId, dialogById, pageData, sleep } from "../js/dom.js";
import { gettext } from "../js/i18n.js";
import { call, Refusal, whyItFailed } from "../js/link/http.js";
import { setPageTimeout } from "../js/page_lifetime.js";
import { showCaption } from "../matches/table/commentary.js";
import { enableToolbar } from "../matches/table/toolbar.js";
import { PuzzleTable, puzzle } from "./puzzle_table.js";

/** @import { Action } from "../matches/types.js" */

const WIN_SHOWN_MS = 1600;
const DOUBLE_TAP_MS = 600;

/** @type {number | null} The group whose big screens follow this page. */
const group = pageData("shown-to");
/** @type {Action[]} Those that have kept the win so far. */
let actions = [];
let beforeTheMistake = puzzle.verdict.before;
let hintsGiven = 0;
let hintedAt = -Infinity;
/** @type {Promise<unknown>} */
let screensTold = Promise.resolve();

const table = new PuzzleTable(act);
enableToolbar();
tellScreens(actions);

/** @param {string} name @param {object} body */
const ask = (name, body) => call(`/puzzles/${puzzle.id}/${name}`, { body });

/** One at a time, so that they arrive in order. @param {Action[]} shown */
function tellScreens(shown, hints_given = 0) {
  if (group === null) return;
  screensTold = screensTold
    .then(() => ask("show", { group, actions: shown, hints_given }))
    .catch((error) => showCaption(whyItFailed(error)));
}

/** @param {Action} action */
async function act(action) {
  const tried = [...actions, action];
  /** @type {import("./puzzle_table.js").Verdict} */
  const verdict = await ask("moves", { actions: tried }).catch((error) => {
    throw new Refusal("", whyItFailed(error));
  });
  hintsGiven = 0;
  tellScreens(tried);
  if (verdict.status === "failed") {
    beforeTheMistake = verdict.before;
    byId("retry").hidden = false;
  } else actions = tried;
  // If this is lost, the button in the dialog still keeps it.
  if (verdict.status === "solved" && "player" in document.documentElement.dataset)
    ask("solution", { actions }).catch(() => {});
  if (!(await table.playOut(verdict))) return;
  if (verdict.status === "failed") byId("retry").focus();
  if (verdict.status !== "solved") return;
  await sleep(WIN_SHOWN_MS);
  document.getElementById("actions")?.setAttribute("value", JSON.stringify(actions));
  dialogById("done").showModal();
}

function retry() {
  byId("retry").hidden = true;
  // A second tap must not play a card. This comes first, or the reset would give one the focus.
  byId("hand").toggleAttribute("inert", true);
  table.reset(beforeTheMistake);
  tellScreens(actions);
  setPageTimeout(() => {
    byId("hand").toggleAttribute("inert", false);
    if (document.activeElement === document.body) table.game.board.hand.focus();
  }, DOUBLE_TAP_MS);
}

async function hint() {
  if (!byId("retry").hidden) retry();
  const { version, legal } = table.game.view;
  if (!legal.length || performance.now() - hintedAt < DOUBLE_TAP_MS) return;
  hintedAt = performance.now();
  try {
    /** @type {{words: string, action: Action}} */
    const { words, action } = await ask("hint", { actions });
    if (version !== table.game.view.version) return;
    hintsGiven = Math.min(hintsGiven + 1, 3);
    table.showHint({ words, action }, hintsGiven, gettext("Tap again for more help."));
    tellScreens(actions, hintsGiven);
  } catch (error) {
    showCaption(whyItFailed(error));
  }
}

byId("retry").addEventListener("click", retry);
byId("hint").addEventListener("click", hint);
// There is nothing left to do on the table behind it.
dialogById("done").addEventListener("close", () => dialogById("done").showModal());
