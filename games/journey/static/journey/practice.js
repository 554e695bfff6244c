/** The slap practice page: five tries, and then a result. No time leaves the browser. */

import { byId, element, icon, sleep } from "../js/dom.js";
import { gettext, seconds } from "../js/i18n.js";
import { setPageTimeout } from "../js/page_lifetime.js";
import { Pad } from "../matches/reaction_pad.js";
import { play } from "../matches/sounds.js";
import { enableMute } from "../matches/table/toolbar.js";

const QUICKEST_HUMAN_MS = 100;
const TRIES = 5;
const LAST_TRY_SHOWN_MS = 1200;

/** @type {(number | null)[]} Null for a try with no time. */
let tries = [];
const best = () => Math.min(...tries.map((ms) => ms ?? Infinity));

const pad = new Pad(byId("pad"), async () => {
  if (tries.length === TRIES) return;
  const ms = await pad.measure(sleep(1000 + Math.random() * 2000), { answersAtOnce: true });
  if (ms === null || ms < QUICKEST_HUMAN_MS) {
    pad.show("done", "close", ms === null ? gettext("Missed!") : gettext("Too early!"));
    play("lost");
    tries.push(null);
  } else {
    pad.show("done", ms < best() ? "crown" : "again", seconds(ms));
    play(ms < best() ? "win" : "safe");
    tries.push(ms);
  }
  showTries();
  if (tries.length === TRIES) setPageTimeout(showResult, LAST_TRY_SHOWN_MS);
});

function showTries() {
  const marks = Array.from({ length: TRIES }, (_, place) => {
    const ms = tries[place];
    if (ms === undefined) return element("li", "", `${place + 1}`);
    if (ms === null)
      return element("li", "tried", icon("close"), element("span", "visually-hidden", gettext("no slap")));
    return element("li", ms === best() ? "tried best" : "tried", seconds(ms));
  });
  byId("tries").replaceChildren(...marks);
}

function showResult() {
  byId("best").textContent =
    best() === Infinity
      ? gettext("Wait for the hand, then press as fast as you can!")
      : gettext("Your best: %(time)s", { time: seconds(best()) });
  byId("pad").hidden = true;
  byId("result").hidden = false;
  byId("best").focus();
}

function begin() {
  tries = [];
  byId("pad").hidden = false;
  byId("result").hidden = true;
  pad.show("idle", "play", gettext("Press to start"));
  showTries();
}

byId("again").addEventListener("click", () => {
  begin();
  byId("pad").focus();
});
enableMute();
begin();
