/** A puzzle on a big screen. The page loads again for each of the adult's moves, and plays it out. */

import { pageData, sleep } from "../js/dom.js";
import { enableToolbar, keepScreenAwake } from "../matches/table/toolbar.js";
import { PuzzleTable, puzzle } from "./puzzle_table.js";

const POSITION_SHOWN_MS = 500;

// A tap on the screen itself is put back, since the adult's page makes the moves.
const table = new PuzzleTable(() => Promise.reject(new Error("A screen only watches.")));
enableToolbar();
keepScreenAwake();
const hint = pageData("hint-given");
if (hint) table.showHint(hint, hint.given, hint.words);
else sleep(POSITION_SHOWN_MS).then(() => table.playOut(puzzle.verdict));
