/** The page's line to its match: a socket, opened again whenever it drops. */

import { Backoff } from "../js/link/backoff.js";
import { call, isTemporary, Refusal } from "../js/link/http.js";
import { Socket } from "../js/link/socket.js";
import { hasOpenTrunk, OPEN_TRUNKS_HEAD_START_MS } from "../js/link/trunk.js";
import { addPageListener, onPageEnd, setPageInterval, setPageTimeout } from "../js/page_lifetime.js";
import { movesSince } from "./table/view.js";

/** @import { Action, Move, View } from "./types.js" */
/**
 * @typedef {object} Listener
 * @property {(view: View, moves: Move[]) => void} onView Each move comes once, in order.
 * @property {() => void} onShutOut The player was logged out or removed.
 * @property {(present: number[]) => void} [onPresence]
 * @property {(state: "socket" | "polling" | "lost") => void} [onState]
 *
 * @typedef {object} Pending
 * @property {{id: string, version: number, action: Action}} request
 * @property {(refusal?: Refusal) => void} settle
 */

const SHUT_OUT = [4401, 4403];
const SOCKET_HEAD_START_MS = 1200;
const RESEND_AFTER_MS = 2500;
const SEEN_POSTED_AFTER_MS = 1000; // With no socket, one call can then tell of several moves.
// A short hold, so that a dead line shows within ten seconds.
const HOLD_SECONDS = 6;
const HIDDEN_HOLD_SECONDS = 25;

export class Link {
  #path;
  #caller;
  #listener;
  #version;
  #revision;
  /** @type {Socket | undefined} The socket that has proved itself by bringing a view. */
  #socket;
  /** @type {Socket | undefined} */
  #candidate;
  /** @type {AbortController | undefined} */
  #poll;
  /** @type {Map<string, Pending>} */
  #pending = new Map();
  #socketBackoff = new Backoff(15000);
  #pollBackoff = new Backoff(2500);
  #socketTimer = 0;
  #pollTimer = 0;
  #seenTimer = 0;
  #seen = -1;
  #seenByServer = -1;
  #isShutOut = false;
  #isLive;

  /** @param {View} view @param {Listener} listener @param {string} [caller] A query that says who is calling. */
  constructor(view, listener, caller = "") {
    this.#caller = caller;
    this.#path = `/matches/${view.id}`;
    this.#listener = listener;
    this.#version = view.version;
    this.#revision = view.revision;
    this.#isLive = view.pace === "live" || view.status !== "playing";
    this.#pollIn(hasOpenTrunk() ? OPEN_TRUNKS_HEAD_START_MS : SOCKET_HEAD_START_MS);
    this.#openSocket();
    addPageListener(document, "visibilitychange", () => this.#wake());
    addPageListener(window, "online", () => this.#wake());
    addPageListener(window, "offline", () => this.#wake());
    onPageEnd(() => this.#hangUp());
  }

  /**
   * Sends the action again and again under one id, until the server takes it or refuses it.
   * @param {Action} action
   * @param {number} version
   * @returns {Promise<void>}
   */
  act(action, version) {
    // Not crypto.randomUUID, which plain HTTP lacks.
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    return new Promise((resolve, reject) => {
      const resender = setPageInterval(() => this.#post(pending), RESEND_AFTER_MS);
      /** @type {Pending} */
      const pending = {
        request: { id, version, action },
        settle: (refusal) => {
          clearInterval(resender);
          this.#pending.delete(id);
          if (refusal) reject(refusal);
          else resolve();
        },
      };
      this.#pending.set(id, pending);
      this.#send(pending);
    });
  }

  /** Any other call about this match. @param {string} name @param {object} [body] */
  ask(name, body = {}) {
    return call(`${this.#path}/${name}${this.#caller && `?${this.#caller}`}`, { body });
  }

  /** Tells the server how far the player has been shown the match. @param {number} version */
  reportSeen(version) {
    this.#seen = version;
    if (this.#socket) this.#socket.send({ type: "seen", version });
    else this.#seenTimer ||= setPageTimeout(() => this.#postSeen(), SEEN_POSTED_AFTER_MS);
  }

  async #postSeen() {
    this.#seenTimer = 0;
    const version = this.#seen;
    if (this.#socket || version === this.#seenByServer) return;
    try {
      await this.ask("seen", { version });
      this.#seenByServer = version;
    } catch {
      // The next view reports it again.
    }
  }

  /** @param {Pending} pending */
  #send(pending) {
    if (this.#socket) this.#socket.send({ type: "action", ...pending.request });
    else this.#post(pending);
  }

  /** @param {Pending} pending */
  async #post(pending) {
    try {
      await this.ask("actions", pending.request);
      pending.settle();
    } catch (error) {
      if (error instanceof Refusal && !isTemporary(error)) pending.settle(error);
    }
  }

  get #query() {
    return `after=${this.#version}${this.#caller && `&${this.#caller}`}`;
  }

  #resendAll() {
    for (const pending of this.#pending.values()) this.#send(pending);
  }

  #openSocket() {
    clearTimeout(this.#socketTimer);
    this.#candidate?.close();
    const known = this.#revision;
    try {
      const socket = new Socket(
        `/ws/v1${this.#path}?${this.#query}`,
        (message) => this.#hasGoneBack(message.view, known) || this.#hear(socket, message),
        (code) => this.#socketClosed(socket, code),
      );
      this.#candidate = socket;
    } catch {
      this.#socketClosed(undefined, 1006); // Some filters take WebSocket out of the browser altogether.
    }
  }

  /** @param {Socket} socket @param {any} message */
  #hear(socket, message) {
    if (message.type === "view") {
      this.#accept(message.view, message.moves);
      if (socket === this.#candidate) this.#adopt(socket);
    } else if (message.type === "presence") {
      this.#listener.onPresence?.(message.present);
    } else if (message.type === "unavailable") {
      this.#listener.onState?.("lost");
      this.#pollIn(0); // The poll that succeeds ends that state.
    } else if (message.type === "sanction") {
      this.#shutOut(); // The page that loads next shows it.
    } else if (message.type === "ack") {
      this.#pending.get(message.id)?.settle();
    } else if (message.type === "error") {
      const refusal = new Refusal(message.code, message.message);
      if (isTemporary(refusal)) this.#pollIn(0);
      else this.#pending.get(message.id)?.settle(refusal);
    }
  }

  /** @param {Socket} socket */
  #adopt(socket) {
    this.#socket?.close();
    this.#socket = socket;
    this.#candidate = undefined;
    this.#socketBackoff.reset();
    this.#stopPolling();
    this.#listener.onState?.("socket");
    if (this.#seen >= 0) this.reportSeen(this.#seen);
    this.#resendAll();
  }

  /** @param {Socket | undefined} socket @param {number} code */
  #socketClosed(socket, code) {
    if (SHUT_OUT.includes(code)) return this.#shutOut();
    if (socket === this.#candidate) this.#candidate = undefined;
    if (socket && socket === this.#socket) {
      this.#socket = undefined;
      this.#listener.onState?.("lost");
      this.#resendAll();
    }
    if (!this.#socket && !this.#poll) this.#pollIn(0);
    if (!this.#socket && !this.#candidate) {
      clearTimeout(this.#socketTimer);
      this.#socketTimer = setPageTimeout(() => this.#openSocket(), this.#socketBackoff.next());
    }
  }

  /** @param {number} ms @param {boolean} [waits] A first poll does not wait, to learn at once that the line is up. */
  #pollIn(ms, waits = false) {
    this.#stopPolling();
    this.#pollTimer = setPageTimeout(() => this.#pollOnce(waits), ms);
  }

  /** @param {boolean} waits */
  async #pollOnce(waits) {
    const stop = new AbortController();
    this.#poll = stop;
    const hold = document.hidden ? HIDDEN_HOLD_SECONDS : HOLD_SECONDS;
    const query = `${this.#query}${waits ? `&wait=${this.#revision}&hold=${hold}` : ""}`;
    const known = this.#revision;
    try {
      const view = await call(`${this.#path}?${query}`, { stop, timeoutMs: (hold + 3) * 1000 });
      if (this.#poll !== stop || this.#hasGoneBack(view, known)) return;
      this.#pollBackoff.reset();
      this.#accept(view, view.moves);
      if (this.#poll !== stop) return;
      this.#listener.onState?.(this.#socket ? "socket" : "polling");
      if (!waits && !this.#socket) this.#endCover(view);
      if (this.#socket) this.#stopPolling();
      else this.#pollOnce(true);
    } catch (error) {
      if (this.#poll !== stop) return;
      if (!isTemporary(error)) return this.#shutOut();
      this.#listener.onState?.("lost");
      this.#pollIn(this.#pollBackoff.next());
    }
  }

  /** Opening a socket does this by itself. @param {View} view */
  #endCover(view) {
    if (view.you === null || !view.seats[view.you].covered || document.hidden) return;
    this.ask("resume").catch(() => {}); // "I'm back" is still there to press.
  }

  #stopPolling() {
    clearTimeout(this.#pollTimer);
    this.#poll?.abort();
    this.#poll = undefined;
  }

  /** @param {View} view @param {Move[]} moves */
  #accept(view, moves) {
    if (view.revision < this.#revision) return;
    const unseen = movesSince(this.#version, view, moves);
    this.#version = view.version;
    this.#revision = view.revision;
    this.#isLive = view.pace === "live" || view.status !== "playing";
    this.#listener.onView({ ...view, arrived_at: performance.now() }, unseen);
    if (this.#shouldSleep) this.#hangUp();
  }

  /**
   * Only a restored backup answers with less than was known before the question. The page must then start afresh.
   * @param {View | undefined} view @param {number} known
   */
  #hasGoneBack(view, known) {
    const isOlder = view !== undefined && view.revision < known;
    if (isOlder) this.#shutOut();
    return isOlder;
  }

  /** A hidden tab on an async match is not watching, and must not keep the player's notices away. */
  get #shouldSleep() {
    return document.hidden && !this.#isLive;
  }

  /** After a sleep the old socket may be dead without knowing it, so both ways are tried at once. */
  #wake() {
    if (this.#shouldSleep) this.#hangUp();
    if (document.hidden || this.#isShutOut) return;
    this.#openSocket();
    this.#pollIn(0);
  }

  #hangUp() {
    this.#stopPolling();
    clearTimeout(this.#socketTimer);
    this.#socket?.close();
    this.#candidate?.close();
    this.#socket = this.#candidate = undefined;
  }

  #shutOut() {
    this.#isShutOut = true;
    this.#hangUp();
    this.#listener.onShutOut();
  }
}
