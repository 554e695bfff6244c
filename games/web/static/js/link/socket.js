/** A socket, carried on the document's trunk, which notices by itself when the line has gone dead. */

import { currentTrunk } from "./trunk.js";

const PING_AFTER_MS = 4000;
const ANSWER_WITHIN_MS = 4000;

export class Socket {
  #trunk = currentTrunk();
  #number;
  #onClose;
  #pingAfterMs;
  #heardAt = performance.now();
  #pingedAt = 0;
  #heartbeat = setInterval(() => this.#checkHeartbeat(), 500);

  /**
   * @param {string} path
   * @param {(message: any) => void} onMessage
   * @param {(code: number) => void} onClose Called once, unless `close` came first.
   * @param {number} [pingAfterMs]
   */
  constructor(path, onMessage, onClose, pingAfterMs = PING_AFTER_MS) {
    this.#pingAfterMs = pingAfterMs;
    this.#onClose = onClose;
    this.#number = this.#trunk.open(path, {
      onText: (text) => {
        this.#heardAt = performance.now();
        const message = JSON.parse(text);
        if (message.type === "ping") this.send({ type: "pong", n: message.n });
        else onMessage(message);
      },
      onClose: (code) => this.#lost(code),
    });
  }

  /** @param {object} message */
  send(message) {
    this.#trunk.send(this.#number, JSON.stringify(message));
  }

  close() {
    clearInterval(this.#heartbeat);
    this.#trunk.close(this.#number);
  }

  /** Silence alone proves nothing: a background tab's timers may run only once a minute. */
  #checkHeartbeat() {
    const now = performance.now();
    if (this.#pingedAt > this.#heardAt) {
      if (now - this.#pingedAt <= ANSWER_WITHIN_MS) return;
      this.#trunk.retire();
      this.#lost(1006);
    } else if (now - this.#heardAt > this.#pingAfterMs) {
      this.#pingedAt = now;
      this.send({ type: "ping", n: now });
    }
  }

  /** @param {number} code */
  #lost(code) {
    this.close();
    this.#onClose(code);
  }
}
