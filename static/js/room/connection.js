// A room's socket. It reconnects by itself and then shows the room afresh. It never queues or
// replays a command, since an old one could land in a new street.

// The heartbeat: ask after this much quiet, or this long after a countdown that should have brought news.
const QUIET_MS = 15000;
const OVERDUE_MS = 3000;
const SILENCE_MS = 5000;
const LONGEST_RETRY_MS = 3000;
const REFUSED = 4001;

const OFFLINE = { code: "offline", message: "You're offline, so that wasn't sent. Try again in a moment." };
const UNKNOWN = { code: "unknown", message: "The connection dropped. Check whether that went through." };

export const isConnectionError = (refusal) => refusal === OFFLINE || refusal === UNKNOWN;

export class Connection {
  #socket = null;
  #pending = new Map();
  #nextId = 1;
  #retries = 0;
  #version = null;
  #watchdog;
  #heartbeat;
  #newsDueAt = Infinity;
  #retry;
  #refusal = null;
  #isClosed = false;
  #isFirstTry = true;

  // onStatus gets "live", "reconnecting", or "refused" and the reason. A group's socket has a path of its own.
  constructor(code, { onView, onOwnPart, onNews, onStatus = () => {}, path = `/ws/rooms/${code}/` }) {
    this.url = `${location.protocol === "https:" ? "wss" : "ws"}://${location.host}${path}`;
    this.onView = onView;
    this.onOwnPart = onOwnPart;
    this.onNews = onNews;
    this.onStatus = onStatus;
    this.#open();
    // A sleeping phone stops its timers and loses its socket without saying so.
    document.addEventListener("visibilitychange", () => document.hidden || this.#resync());
    addEventListener("online", () => this.#resync());
    addEventListener("pageshow", (event) => event.persisted && this.#resync());
  }

  // Resolves once the command is committed. Rejects with {code, message}.
  async send(command) {
    // On a slow network the page can be tapped before its first socket has opened. That isn't being offline.
    if (this.#isFirstTry && this.#socket.readyState === WebSocket.CONNECTING) {
      await new Promise((resolve) => ["open", "close"].forEach((type) => this.#socket.addEventListener(type, resolve)));
    }
    if (this.#socket?.readyState !== WebSocket.OPEN) throw OFFLINE;
    const id = this.#nextId++;
    this.#socket.send(JSON.stringify({ ...command, id }));
    this.#expectReply();
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  // Closes the socket for good.
  close() {
    this.#isClosed = true;
    clearTimeout(this.#retry);
    if (this.#socket) this.#lost(REFUSED);
  }

  #open() {
    if (this.#isClosed) return;
    clearTimeout(this.#retry);
    const socket = (this.#socket = new WebSocket(this.url));
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#lost(event.code);
    this.#expectReply(3 * SILENCE_MS);
  }

  #receive(message) {
    clearTimeout(this.#watchdog);
    this.#watchdog = null;
    const waiting = this.#pending.get(message.id);
    this.#pending.delete(message.id);
    if (message.type === "view") {
      this.#retries = 0;
      this.#version = message.version;
      this.#newsDueAt = performance.now() + ((message.paused ? null : message.remaining_ms) ?? Infinity);
      this.onStatus("live");
      this.onView(message);
    } else if (message.type === "own") {
      if (message.version === this.#version) this.onOwnPart?.(message.html);
      else this.#resync();
    } else if (message.type === "news") {
      this.onNews?.(message.topic);
    } else if (message.type === "ack") {
      waiting?.resolve();
    } else if (message.type === "refused") {
      this.#refusal = message.message;
      waiting?.reject(message);
    }
    const untilOverdue = Math.max(this.#newsDueAt - performance.now(), 0) + OVERDUE_MS;
    clearTimeout(this.#heartbeat);
    this.#heartbeat = setTimeout(() => this.#ping(this.#version), Math.min(QUIET_MS, untilOverdue));
  }

  #ping(version) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify({ type: "ping", version }));
    this.#expectReply();
  }

  #resync() {
    if (this.#socket) this.#ping(-1);
    else this.#open();
  }

  #expectReply(within = SILENCE_MS) {
    this.#watchdog ??= setTimeout(() => this.#lost(), within);
  }

  #lost(code) {
    this.#isFirstTry = false;
    clearTimeout(this.#watchdog);
    this.#watchdog = null;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    for (const { reject } of this.#pending.values()) reject(UNKNOWN);
    this.#pending.clear();
    if (code === REFUSED) return this.onStatus("refused", this.#refusal);
    this.onStatus("reconnecting");
    const wait = Math.min(250 * 2 ** this.#retries++, LONGEST_RETRY_MS);
    this.#retry = setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
  }
}
