/** The slap practice page. Nothing leaves the browser. */

import { byId, sleep } from "./dom.js";
import { gettext, seconds } from "./i18n.js";
import { Pad } from "./reaction_pad.js";
import { play } from "./sounds.js";

const QUICKEST_HUMAN_MS = 100;
let best = Infinity;

const pad = new Pad(byId("pad"), async () => {
  const ms = await pad.measure(sleep(1000 + Math.random() * 2000));
  if (ms === null || ms < QUICKEST_HUMAN_MS) {
    pad.show("done", "close", ms === null ? gettext("Missed!") : gettext("Too early!"));
    play("lost");
    return;
  }
  pad.show("done", ms < best ? "crown" : "again", seconds(ms));
  play(ms < best ? "win" : "safe");
  best = Math.min(best, ms);
  byId("best").textContent = gettext("Your best: %(time)s", { time: seconds(best) });
});
pad.show("idle", "play", gettext("Press to start"));
