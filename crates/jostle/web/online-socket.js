// The browser's WebSocket, as the queue of events that the game polls.

/** The kinds of event, as `src/shell/web/online.rs` numbers them. */
const [OPENED, MESSAGE, CLOSED] = [1, 2, 3];

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {{kind: number, data: string | Uint8Array}[]} */
  #events = [];
  #onevent;

  /** @param {() => void} onevent is called whenever there is something new to poll */
  constructor(onevent) {
    this.#onevent = onevent;
  }

  /** @param {string} room */
  open(room) {
    // A browser does not tell a page why a connection failed.
    let cause = "nothing answers at that address, or what does is no relay";
    try {
      this.#socket = new WebSocket(room);
    } catch (refusal) {
      this.#events.push({ kind: CLOSED, data: String(refusal) });
      return;
    }
    const socket = this.#socket;
    /** @type {(kind: number, data: string | Uint8Array) => void} */
    const queue = (kind, data) => {
      if (socket !== this.#socket) return;
      this.#events.push({ kind, data });
      this.#onevent();
    };
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      cause = "it closed the connection";
      queue(OPENED, "");
    };
    socket.onmessage = ({ data }) => queue(MESSAGE, typeof data === "string" ? data : new Uint8Array(data));
    socket.onclose = () => queue(CLOSED, cause);
  }

  /** @param {Uint8Array} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
  }

  poll() {
    return this.#events.shift();
  }

  /** What has been sent still goes out, and nothing more is heard. */
  close() {
    this.#socket?.close();
    this.#socket = undefined;
    this.#events = [];
  }
}
