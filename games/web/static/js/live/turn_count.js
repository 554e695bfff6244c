/** Keeps the count of matches that wait for this player in the tab's title. */

/** @type {string[]} */
let turns = [];
/** @type {{match: string, isMine: boolean} | undefined} */
let turnHere;

export function startCountingTurns() {
  turns = JSON.parse(document.getElementById("subscription")?.textContent ?? "{}").turns ?? [];
  turnHere = undefined;
}

/** @param {string[]} matches */
export function setTurns(matches) {
  turns = matches;
  showCount();
}

/** The server sends no update for each turn of a live match that is being watched. @param {string} match @param {boolean} isMine */
export function setTurnHere(match, isMine) {
  turnHere = { match, isMine };
  showCount();
}

function showCount() {
  const count = turns.filter((match) => match !== turnHere?.match).length + (turnHere?.isMine ? 1 : 0);
  const title = document.title.replace(/^\(\d+\) /, "");
  document.title = count ? `(${count}) ${title}` : title;
}
