/** A big screen between matches. Nobody can scroll it, so it is made to fit. Its live part does the rest. */

import { addPageListener } from "../js/page_lifetime.js";
import { keepScreenAwake } from "../matches/table/toolbar.js";

const SMALLEST = 0.2;
const STEP = 0.95;

keepScreenAwake();
fit();
new MutationObserver(fit).observe(document.body, { childList: true });
addPageListener(window, "resize", fit);

function fit() {
  for (let scale = 1; scale > SMALLEST; scale *= STEP) {
    document.body.style.setProperty("--fit", String(scale));
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
    if (scrollWidth <= clientWidth && scrollHeight <= clientHeight) return;
  }
}
