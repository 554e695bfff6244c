/** The document's one WebSocket. It carries each `Socket` as a numbered stream, and outlasts the pages. */

// Sockets are known to work then, and a whole school's polls would only slow the server that it waits for.
export const OPEN_TRUNKS_HEAD_START_MS = 6000;
const KEPT_WITH_NO_STREAM_MS = 5000; // The next page opens its streams a moment after the last one's close.

/** @typedef {{onText: (text: string) => void, onClose: (code: number) => void}} Stream */

/** @type {Trunk | undefined} The one that new streams go on. */
let current;

// After a sleep or a change of network it may be dead without knowing it.
document.addEventListener("visibilitychange", () => document.hidden || current?.retire());
for (const type of ["online", "offline"]) addEventListener(type, () => current?.retire());

export function currentTrunk() {
  current ??= new Trunk();
  return current;
}

export const hasOpenTrunk = () => Boolean(current?.isOpen);

class Trunk {
  #socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/streams`);
  /** @type {Map<number, Stream>} */
  #streams = new Map();
  /** @type {string[]} */
  #unsent = [];
  #lastNumber = 0;
  #idleTimer = 0;

  constructor() {
    this.#socket.onopen = () => {
      for (const frame of this.#unsent.splice(0)) this.#socket.send(frame);
    };
    this.#socket.onmessage = ({ data }) => {
      const space = data.indexOf(" ");
      const [number, text] = [Number(data.slice(0, space)), data.slice(space + 1)];
      if (text.startsWith("close ")) this.#end(number, Number(text.slice("close ".length)));
      else this.#streams.get(number)?.onText(text);
    };
    this.#socket.onclose = () => {
      this.retire();
      for (const number of [...this.#streams.keys()]) this.#end(number, 1006);
    };
  }

  get isOpen() {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  /** @param {string} path @param {Stream} stream @returns {number} The stream's. */
  open(path, stream) {
    clearTimeout(this.#idleTimer);
    this.#streams.set(++this.#lastNumber, stream);
    this.send(this.#lastNumber, `open ${path}`);
    return this.#lastNumber;
  }

  /** @param {number} number @param {string} text */
  send(number, text) {
    if (this.isOpen) this.#socket.send(`${number} ${text}`);
    else this.#unsent.push(`${number} ${text}`);
  }

  /** @param {number} number */
  close(number) {
    if (!this.#streams.delete(number)) return;
    this.send(number, "close");
    this.#hangUpIfIdle();
  }

  /** It takes no new stream, and closes with its last. */
  retire() {
    if (current === this) current = undefined;
    this.#hangUpIfIdle();
  }

  /** @param {number} number @param {number} code */
  #end(number, code) {
    const stream = this.#streams.get(number);
    this.#streams.delete(number);
    this.#hangUpIfIdle();
    stream?.onClose(code);
  }

  #hangUpIfIdle() {
    if (this.#streams.size) return;
    clearTimeout(this.#idleTimer);
    if (current === this) this.#idleTimer = setTimeout(() => this.retire(), KEPT_WITH_NO_STREAM_MS);
    else this.#socket.close();
  }
}
