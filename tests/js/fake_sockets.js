/** Stands in for WebSocket, and lists each stream that is opened on one. */

export function fakeSockets() {
  const streams = [];
  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    #streams = new Map();

    send(frame) {
      const [, number, text] = frame.match(/^(\d+) (.*)/);
      if (text.startsWith("open ")) streams.push(this.#open(number, text.slice("open ".length)));
      else if (text === "close") this.#streams.get(number).isClosed = true;
      else this.#streams.get(number).sent.push(JSON.parse(text));
    }

    close() {
      this.isClosed = true;
    }

    #open(number, path) {
      const hear = (message) => this.onmessage({ data: `${number} ${JSON.stringify(message)}` });
      const end = (code) => this.onmessage({ data: `${number} close ${code}` });
      this.#streams.set(number, { path, trunk: this, sent: [], isClosed: false, hear, end });
      return this.#streams.get(number);
    }
  };
  return streams;
}
