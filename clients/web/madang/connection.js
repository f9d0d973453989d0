import {Refusal} from './refusal.js';

/** @typedef {import('./types.js').Input} Input */
/** @typedef {import('./types.js').Reply} Reply */
/** @typedef {import('./types.js').ServerFrame} ServerFrame */

// Every input is acked or answered, so this much silence after one means a dead connection.
const PATIENCE_MS = 15_000;

const lost = () => new Refusal('UNAVAILABLE', 'the connection was lost');

/** @param {Reply} reply */
const refusalOf = ({reason = '', message = ''}) => new Refusal(reason, message);

/** One WebSocket, from opening to closing. It numbers inputs and pairs them with their replies. */
export class Connection {
  /**
   * Why it is over, once it is.
   * @type {Refusal | undefined}
   */
  endedBy;
  /**
   * Where to go on, if the server ended it with a redirect.
   * @type {import('./types.js').Redirect | undefined}
   */
  redirect;

  #socket;
  #listener;
  #seq = 0;
  /** @type {number | undefined} */
  #watchdog;
  /** @type {string[]} */
  #unsent = [];
  /** @type {Map<number, {resolve: (reply: Reply) => void, reject: (why: Refusal) => void}>} */
  #asked = new Map();

  /**
   * @param {string} url
   * @param {object} listener
   * @param {(frame: ServerFrame) => void} listener.frame Runs before the frame's replies settle.
   * @param {(why: Refusal) => void} listener.refusal For inputs that were sent and not asked.
   * @param {(why: Refusal) => void} listener.end The last call. `close` does not cause it.
   */
  constructor(url, listener) {
    this.#listener = listener;
    this.#socket = new WebSocket(url);
    this.#socket.onopen = () => {
      for (const text of this.#unsent.splice(0)) this.#socket.send(text);
    };
    this.#socket.onmessage = ({data}) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#end(lost());
  }

  /**
   * Returns the input's `seq`.
   * @param {Input} input
   */
  send(input) {
    const text = JSON.stringify({seq: ++this.#seq, ...input});
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
    else this.#unsent.push(text);
    this.#watchdog ??= setTimeout(() => this.#end(lost()), PATIENCE_MS);
    return this.#seq;
  }

  /**
   * For the inputs that are always answered. Rejects with a Refusal.
   * @param {Input} input
   * @returns {Promise<Reply>}
   */
  ask(input) {
    return new Promise((resolve, reject) => this.#asked.set(this.send(input), {resolve, reject}));
  }

  /** Rejects whatever is still asked. */
  close(why = lost()) {
    this.endedBy ??= why;
    this.#socket.close();
    for (const {reject} of this.#asked.values()) reject(why);
    this.#asked.clear();
  }

  /** @param {ServerFrame} frame */
  #receive(frame) {
    if (this.endedBy) return;
    clearTimeout(this.#watchdog);
    this.#watchdog = undefined;
    this.#listener.frame(frame);
    for (const reply of frame.replies ?? []) {
      const asker = this.#asked.get(reply.seq ?? 0);
      this.#asked.delete(reply.seq ?? 0);
      if (reply.reason) (asker?.reject ?? this.#listener.refusal)(refusalOf(reply));
      else asker?.resolve(reply);
    }
    this.redirect = frame.redirect;
    if (frame.goodbye) this.#end(refusalOf(frame.goodbye));
  }

  /** @param {Refusal} why */
  #end(why) {
    if (this.endedBy) return;
    this.close(why);
    this.#listener.end(why);
  }
}
