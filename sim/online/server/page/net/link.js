// Runs one WebSocket, and notices when it has died without an error.

const TICK_MS = 2000;
/** How many ticks the server may be silent for. Ticks are counted, since a hidden tab's are slow. */
const SILENT_TICKS = 3;

export class Link {
  #socket;
  #timer;
  #listeners = new AbortController();
  #silentTicks = 0;

  /**
   * Connects, and enters a room.
   *
   * @param {Entry} entry
   * @param {(message: ToClient) => void} onMessage
   * @param {() => void} onEnd Is called once if the link ends, unless `close` ended it.
   */
  constructor(entry, onMessage, onEnd) {
    const end = () => {
      this.close();
      onEnd();
    };
    /** @param {MessageEvent<string>} event */
    const receive = (event) => {
      this.#silentTicks = 0;
      onMessage(JSON.parse(event.data));
    };
    const { signal } = this.#listeners;
    this.#socket = new WebSocket(socketUrl(entry));
    this.#socket.addEventListener("open", () => this.send(entry), { signal });
    this.#socket.addEventListener("message", receive, { signal });
    this.#socket.addEventListener("close", end, { signal });
    this.#timer = setInterval(() => {
      this.#silentTicks += 1;
      if (this.#silentTicks >= SILENT_TICKS) {
        end();
      } else {
        this.send({ type: "ping" });
      }
    }, TICK_MS);
  }

  /** @param {ToServer} message */
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(message));
    }
  }

  /** Closes the socket once it has sent what it holds. Nothing more is reported. */
  close() {
    clearInterval(this.#timer);
    this.#listeners.abort();
    this.#socket.close();
  }
}

/**
 * Returns the page's own address for a WebSocket. The room's code lets a proxy pick the server.
 *
 * @param {Entry} entry
 */
function socketUrl(entry) {
  const url = new URL(".", location.href);
  url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
  if (entry.type !== "create") {
    url.searchParams.set("room", entry.room);
  }
  return url;
}
