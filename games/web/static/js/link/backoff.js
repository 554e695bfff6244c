/** Ever longer waits, with jitter so that a whole class does not come back in the same instant. */
export class Backoff {
  #failures = 0;
  #longestMs;

  /** @param {number} longestMs */
  constructor(longestMs) {
    this.#longestMs = longestMs;
  }

  next() {
    return Math.min(this.#longestMs, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
  }

  reset() {
    this.#failures = 0;
  }
}
