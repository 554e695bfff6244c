/** One WebSocket, which notices by itself when the line has gone dead. */

const PING_AFTER_MS = 4000;
const DEAD_AFTER_MS = 8000;

export class Socket {
  #socket;
  #onClose;
  #heardAt = Date.now();
  #pulse = setInterval(() => this.#checkPulse(), 1000);

  /**
   * @param {string} path
   * @param {(message: any) => void} onMessage
   * @param {(code: number) => void} onClose Called once, unless `close` came first.
   */
  constructor(path, onMessage, onClose) {
    this.#onClose = onClose;
    this.#socket = new WebSocket(location.origin.replace("http", "ws") + path);
    this.#socket.onmessage = (event) => {
      this.#heardAt = Date.now();
      const message = JSON.parse(event.data);
      if (message.type === "ping") this.send({ type: "pong", n: message.n });
      else onMessage(message);
    };
    this.#socket.onclose = (event) => this.#lost(event.code);
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearInterval(this.#pulse);
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
  }

  #checkPulse() {
    const silence = Date.now() - this.#heardAt;
    if (silence > DEAD_AFTER_MS) this.#lost(1006);
    else if (silence > PING_AFTER_MS) this.send({ type: "ping", n: silence });
  }

  /** @param {number} code */
  #lost(code) {
    this.close();
    this.#onClose(code);
  }
}
