/**
 * Redraws the parts of a server-drawn page that have changed, by fetching the page again.
 * A part has an id, and `data-live` lists the kinds of topic that it shows.
 */

import { sleep } from "../dom.js";
import { Backoff } from "../link/backoff.js";
import { fetchPage } from "../link/pages.js";
import { isLeaving, show } from "../navigation.js";
import { addPageListener, setPageTimeout } from "../page_lifetime.js";

/** @import { Answer } from "../link/pages.js" */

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
    addPageListener(document, "visibilitychange", () => this.#keepRedrawing());
    for (const type of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
      addPageListener(window, type, () => {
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

  /** Shows the page that answers a form. Until then nothing is redrawn. @param {Promise<Answer | undefined>} awaited */
  async showAnswer(awaited) {
    this.#awaitedAnswers += 1;
    const answer = await awaited;
    this.#awaitedAnswers -= 1;
    const number = ++this.#answersShown;
    await this.#handsOff();
    if (answer && number === this.#answersShown) this.#show(answer);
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
        const answer = await fetchPage(location.href);
        await this.#handsOff();
        // This page may be older than a form's answer that came meanwhile.
        if (answersBefore === this.#answersShown) this.#show(answer);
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

  /** @param {Answer} answer */
  #show(answer) {
    const { page } = answer;
    // A part inside another is replaced with it.
    for (const part of liveParts().filter((each) => !each.parentElement?.closest("[data-live]"))) {
      const fresh = page.getElementById(part.id);
      if (!fresh || fresh.dataset.status !== part.dataset.status) return show(answer);
      replaceGently(part, fresh);
    }
    this.#awaitExpiry(page);
    this.#onFetched(page);
  }

  /** `data-expires-in` is the seconds until time alone makes the page wrong. @param {Document} page */
  #awaitExpiry(page) {
    clearTimeout(this.#expiry);
    const seconds = page.querySelector("[data-expires-in]")?.getAttribute("data-expires-in");
    if (seconds) this.#expiry = setPageTimeout(() => this.#redraw(), Number(seconds) * 1000);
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
  for (const refusal of part.querySelectorAll("form > .refusal")) {
    const { id } = /** @type {HTMLElement} */ (refusal.parentElement);
    ((id && fresh.querySelector(`#${id}`)) || fresh).append(refusal);
  }
  part.replaceWith(fresh);
  const again = focused ? document.getElementById(focused) : null;
  again?.focus({ preventScroll: true });
  // A choice can add a line higher up, and must stay under the finger that made it.
  if (again && choiceTop !== undefined) scrollBy(0, again.getBoundingClientRect().top - choiceTop);
}

/** The CSRF token and the form key are new each time, which is no change. @param {HTMLElement} part */
const wording = (part) => part.innerHTML.replace(/value="\w{64}"| open=""/g, "");
