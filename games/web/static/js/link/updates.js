/**
 * The document's line for hearing that something it shows has changed: a socket, or else long polls.
 * Each page that is drawn in it gives it a subscription to follow.
 */

import { Backoff } from "./backoff.js";
import { Socket } from "./socket.js";
import { hasOpenTrunk, OPEN_TRUNKS_HEAD_START_MS } from "./trunk.js";

/**
 * @typedef {{turns?: string[], assignment?: string, match?: string, announcement?: string}} Changed
 * Has a key for each kind of topic that changed.
 *
 * @typedef {{url: string, html: string, token: string}} DealtTable
 * The page of a table that the player has just been dealt. The socket now follows its subscription.
 *
 * @typedef {object} Listener
 * @property {(changed: Changed, table?: DealtTable) => void} onUpdate
 * @property {() => void} onDealing The next update will bring a table.
 * @property {() => void} onShutOut The page is no longer this player's.
 * @property {boolean} sleepsWhenHidden
 */

const SHUT_OUT = 4401;
const SOCKET_HEAD_START_MS = 3000;
const PING_AFTER_MS = 8000;
const POLL_WITHIN_MS = 32_000; // The server holds one for 25 s.
const POLLS_APART_MS = 1000;
const UNHELD_POLLS_APART_MS = 5000; // A server with no room to hold a poll answers at once.
// Where polls work and sockets do not, the network is blocking them.
const BLOCKED_SOCKET_RETRY_MS = 300_000;

export class Updates {
  #token = "";
  #since = 0;
  /** @type {Listener | undefined} */
  #listener;
  /** @type {Socket | undefined} */
  #socket;
  /** @type {AbortController | undefined} */
  #poll;
  #hasHeardSocket = false;
  #backoff = new Backoff(5000);
  #socketTimer = 0;
  #pollTimer = 0;

  constructor() {
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden || this.#listener?.sleepsWhenHidden) this.#connect();
    });
    addEventListener("online", () => this.#connect());
  }

  /** @param {string} token @param {number} since When the page was drawn, by the server's clock. @param {Listener} listener */
  follow(token, since, listener) {
    this.#listener = listener;
    // An update that came since this page was drawn went to the page before.
    if (token === this.#token && since >= this.#since) return;
    this.#token = token;
    this.#since = since;
    this.#connect();
  }

  stop() {
    this.#token = "";
    this.#hangUp();
  }

  /** For a page that now shows other topics. @param {string} token @param {number} since */
  switchTo(token, since) {
    if (token === this.#token || !this.#token) return;
    this.#token = token;
    this.#since = Math.min(since, this.#since);
    this.#connect();
  }

  get #query() {
    return new URLSearchParams({ subscription: this.#token, since: String(this.#since) });
  }

  /** After a sleep the old line may be dead without knowing it, so it starts afresh. */
  #connect() {
    this.#hangUp();
    if (!this.#token || (document.hidden && this.#listener?.sleepsWhenHidden)) return;
    this.#pollIn(hasOpenTrunk() ? OPEN_TRUNKS_HEAD_START_MS : SOCKET_HEAD_START_MS);
    this.#openSocket();
  }

  #openSocket() {
    this.#hasHeardSocket = false;
    try {
      this.#socket = new Socket(
        `/ws/updates?${this.#query}`,
        (message) => this.#hearSocket(message),
        (code) => this.#socketClosed(code),
        PING_AFTER_MS,
      );
    } catch {
      this.#socketClosed(1006); // Some filters take WebSocket out of the browser altogether.
    }
  }

  /** @param {any} message */
  #hearSocket(message) {
    if (message.type === "dealing") this.#listener?.onDealing();
    if (message.type !== "update") return;
    this.#hasHeardSocket = true;
    this.#backoff.reset();
    this.#stopPolling();
    this.#accept(message);
  }

  /** @param {number} code */
  #socketClosed(code) {
    this.#socket = undefined;
    if (code === SHUT_OUT) return this.#shutOut();
    if (this.#hasHeardSocket) return this.#connectLater();
    if (!this.#poll) this.#pollIn(0);
    this.#socketTimer = setTimeout(() => this.#openSocket(), BLOCKED_SOCKET_RETRY_MS);
  }

  #connectLater() {
    this.#hangUp();
    this.#socketTimer = setTimeout(() => this.#connect(), this.#backoff.next());
  }

  /** @param {number} ms */
  #pollIn(ms) {
    this.#stopPolling();
    this.#pollTimer = setTimeout(() => this.#pollOnce(), ms);
  }

  async #pollOnce() {
    const [stop, began] = [new AbortController(), performance.now()];
    const timer = setTimeout(() => stop.abort(), POLL_WITHIN_MS);
    this.#poll = stop;
    try {
      const response = await fetch(`/updates/?${this.#query}`, { signal: stop.signal });
      const update = response.ok ? await response.json() : null;
      if (this.#poll !== stop) return;
      if (response.status === 401) return this.#shutOut();
      if (!update) return this.#connectLater();
      this.#backoff.reset();
      const apart = Object.keys(update.changed).length ? POLLS_APART_MS : UNHELD_POLLS_APART_MS;
      this.#pollIn(apart - (performance.now() - began));
      this.#accept(update);
    } catch {
      if (this.#poll === stop) this.#connectLater();
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {{since: number, changed: Changed, table?: DealtTable}} update */
  #accept({ since, changed, table }) {
    this.#since = since;
    if (table) this.#token = table.token;
    this.#listener?.onUpdate(changed, table);
  }

  #stopPolling() {
    clearTimeout(this.#pollTimer);
    this.#poll?.abort();
    this.#poll = undefined;
  }

  #hangUp() {
    this.#stopPolling();
    clearTimeout(this.#socketTimer);
    this.#socket?.close();
    this.#socket = undefined;
  }

  #shutOut() {
    this.stop();
    this.#listener?.onShutOut();
  }
}
