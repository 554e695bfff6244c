/**
 * Redraws the parts of a server-drawn page that have changed, by fetching the page again.
 * A part has an id, and `data-live` lists the kinds of topic that it shows.
 */

import { sleep } from "../dom.js";
import { Backoff } from "../link/backoff.js";
import { isLeaving, reload } from "../navigation.js";

const FETCH_WITHIN_MS = 20_000;
// The rest between two redraws doubles while changes keep coming, as they do on a lesson's board.
const SHORTEST_REST_MS = 400;
const LONGEST_REST_MS = 3200;

/** @returns {HTMLElement[]} */
const liveParts = () => [
  .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-live]")),
];

export class LiveParts {
  #onFetched;
  #isStale = false;
  #isRedrawing = false;
  #isPressed = false;
  #awaitedAnswers = 0;
  #answersShown = 0;
  #expiry = 0;
  #backoff = new Backoff(10_000);

  /** @param {(page: Document) => void} onFetched */
  constructor(onFetched) {
    this.#onFetched = onFetched;
    document.addEventListener("visibilitychange", () => this.#keepRedrawing());
    for (const type of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
      addEventListener(type, () => {
        this.#isPressed = type === "pointerdown";
      });
    }
    this.#awaitExpiry(document);
  }

  /** @param {string[]} kinds Of the topics that have changed. */
  redrawFor(kinds) {
    const shown = liveParts().flatMap((part) => part.dataset.live?.split(" "));
    if (kinds.some((kind) => shown.includes(kind))) this.#redraw();
  }

  /** Shows the page that answers a form. Until then nothing is redrawn. @param {Promise<Document | undefined>} answer */
  async showAnswer(answer) {
    this.#awaitedAnswers += 1;
    const page = await answer;
    this.#awaitedAnswers -= 1;
    const number = ++this.#answersShown;
    await this.#handsOff();
    if (page && number === this.#answersShown) this.#show(page);
  }

  #redraw() {
    this.#isStale = true;
    this.#keepRedrawing();
  }

  async #keepRedrawing() {
    if (this.#isRedrawing) return;
    this.#isRedrawing = true;
    for (let rest = SHORTEST_REST_MS; this.#isStale && !document.hidden; rest *= 2) {
      await this.#handsOff();
      this.#isStale = false;
      try {
        const answersBefore = this.#answersShown;
        const page = await fetchPage(location.href);
        await this.#handsOff();
        // This page may be older than a form's answer that came meanwhile.
        if (answersBefore === this.#answersShown) this.#show(page);
        else this.#isStale = true;
        this.#backoff.reset();
        await sleep(Math.min(LONGEST_REST_MS, rest));
      } catch {
        this.#isStale = true;
        await sleep(this.#backoff.next());
      }
    }
    this.#isRedrawing = false;
  }

  /** A button that is replaced under a finger gets no click. */
  async #handsOff() {
    while (this.#isPressed || this.#awaitedAnswers || isLeaving()) await sleep(200);
  }

  /** @param {Document} page */
  #show(page) {
    // A part inside another is replaced with it.
    for (const part of liveParts().filter((each) => !each.parentElement?.closest("[data-live]"))) {
      const fresh = page.getElementById(part.id);
      if (!fresh || fresh.dataset.status !== part.dataset.status) return reload();
      replaceGently(part, fresh);
    }
    this.#awaitExpiry(page);
    this.#onFetched(page);
  }

  /** `data-expires-in` is the seconds until time alone makes the page wrong. @param {Document} page */
  #awaitExpiry(page) {
    clearTimeout(this.#expiry);
    const seconds = page.querySelector("[data-expires-in]")?.getAttribute("data-expires-in");
    if (seconds) this.#expiry = setTimeout(() => this.#redraw(), Number(seconds) * 1000);
  }
}

/** @param {string} address @param {FormData} [body] To post. */
export async function fetchPage(address, body) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), FETCH_WITHIN_MS);
  try {
    const response = await fetch(address, { method: body ? "POST" : "GET", body, signal: stop.signal });
    if (response.status >= 500) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // DOMParser reads a page as a browser with no scripts would.
    for (const fallback of page.querySelectorAll("noscript")) fallback.replaceChildren();
    return page;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Focus stays, and so do a section that the player has opened, and a refusal under a choice.
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 */
function replaceGently(part, fresh) {
  if (wording(fresh) === wording(part)) return;
  const focused = document.activeElement?.id;
  const choiceTop = document.activeElement?.closest("[data-in-place] *")?.getBoundingClientRect().top;
  for (const opened of part.querySelectorAll("details[open][id]")) {
    fresh.querySelector(`#${opened.id}`)?.setAttribute("open", "");
  }
  for (const refusal of part.querySelectorAll("[data-in-place] > .notice"))
    fresh.querySelector(`#${refusal.parentElement?.id}`)?.append(refusal);
  part.replaceWith(fresh);
  const again = focused ? document.getElementById(focused) : null;
  again?.focus({ preventScroll: true });
  // A choice can add a line higher up, and must stay under the finger that made it.
  if (again && choiceTop !== undefined) scrollBy(0, again.getBoundingClientRect().top - choiceTop);
}

/** The CSRF token and the form key are new each time, which is no change. @param {HTMLElement} part */
const wording = (part) => part.innerHTML.replace(/value="\w{64}"| open=""/g, "");
