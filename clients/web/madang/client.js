import {Connection} from './connection.js';
import {fetchContent} from './content.js';
import {call} from './gateway.js';
import {Refusal} from './refusal.js';
import {Replica} from './replica.js';
import {Walker} from './walker.js';

/** @typedef {import('./content.js').Content} Content */
/** @typedef {import('./types.js').Input} Input */
/** @typedef {import('./types.js').Redirect} Redirect */
/** @typedef {import('./types.js').RoomRequest} RoomRequest */
/** @typedef {import('./types.js').ServerFrame} ServerFrame */
/** @typedef {() => Promise<{playerId: string, token: string}>} Login */
/**
 * @typedef {object} Options
 * @property {string} server Such as "http://localhost:7403".
 * @property {Login} login Called again after a drop, and when the token has expired.
 * @property {string} [name] The display name.
 * @property {RoomRequest} [room] By default the seat that the player has, or the world.
 * @property {Content} [content] Saves the download, if it is current.
 */
/**
 * @typedef {object} Events
 * @property {ServerFrame} frame It has been applied to `view`.
 * @property {import('./types.js').Event} event Damage, a cast, chat and the like.
 * @property {Refusal} refusal Of an input given to `send`.
 * @property {Content} content The server has reloaded it.
 * @property {Refusal | undefined} status It has changed, for this reason.
 */

const OUTAGES = new Set(['UNAVAILABLE', 'SHUTTING_DOWN', 'BUSY', 'RATE_LIMITED']);
const PASSING_TROUBLES = new Set([
  ...OUTAGES,
  'ROOM_FULL',
  'TOO_SLOW',
  'HANDSHAKE_TIMEOUT',
  'TOKEN_EXPIRED',
  'REDIRECTED',
]);
const MOST_REDIRECTS = 8;
// Their pauses outlast the time for which a dead node stays listed.
const MOST_RETRIES_OF_A_REDIRECT = 6;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4000;

/**
 * For a random time, so that the players of a restarted server do not all come at once.
 * @param {number} failures
 */
function backOff(failures) {
  const ms = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** A secret for `deviceLogin`. Whoever has it is the player, so make it once and keep it. */
export function newDeviceSecret() {
  return btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));
}

/**
 * @param {string} server
 * @param {string} deviceSecret
 * @returns {Login}
 */
export function deviceLogin(server, deviceSecret) {
  return () => call(server, 'madang.room.v1.RoomService/Login', {deviceSecret});
}

/** One player in the game. It follows redirects, and connects again by itself after a drop. */
export class Client {
  view = new Replica();
  walker = new Walker(this);
  /** @type {'connecting' | 'playing' | 'closed'} */
  status = 'connecting';

  #options;
  #token;
  /** @type {Connection | undefined} */
  #connection;
  /**
   * The end of the latest redirect: nothing, or why its room did not take the player.
   * @type {Promise<Refusal | undefined> | undefined}
   */
  #arrival;
  #fetchingContent = false;
  #listeners = new EventTarget();

  /**
   * Resolves with the player in its room. Rejects with a Refusal.
   * @param {Options} options
   */
  static async start(options) {
    const {playerId, token} = await options.login();
    const content = await fetchContent(options.server, token, options.content);
    const client = new Client(options, playerId, token, content);
    await client.#connect(options.room ?? {});
    return client;
  }

  /**
   * @private
   * @param {Options} options
   * @param {string} playerId
   * @param {string} token
   * @param {Content} content
   */
  constructor(options, playerId, token, content) {
    this.#options = options;
    this.#token = token;
    this.playerId = playerId;
    this.content = content;
  }

  /** The room's map. It is undefined for a moment after a reload that added it. */
  get map() {
    return this.content.maps.get(this.view.room.mapId ?? 0);
  }

  /** The room's match mode; undefined in the world. */
  get mode() {
    return this.content.modes.get(this.view.room.mode ?? '');
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(detail: Events[Name]) => void} listener
   */
  on(name, listener) {
    this.#listeners.addEventListener(name, (event) =>
      listener(/** @type {CustomEvent} */ (event).detail),
    );
  }

  /**
   * Returns the input's `seq`, or drops it while the client is not playing.
   * @param {Input} input
   */
  send(input) {
    return this.status === 'playing' ? this.#connection?.send(input) : undefined;
  }

  /**
   * For the inputs that are always answered. Rejects with a Refusal.
   * @param {Input} input
   */
  async ask(input) {
    if (this.status === 'playing' && this.#connection) return this.#connection.ask(input);
    throw new Refusal('UNAVAILABLE', 'there is no connection');
  }

  /**
   * Moves to a match room, on whichever node has it. Rejects with a Refusal.
   * @param {RoomRequest} room
   */
  async join(room) {
    const refusal = await this.ask({join: {room}}).then(
      () => undefined,
      (why) => (why.reason === 'REDIRECTED' ? this.#arrival : why),
    );
    if (refusal) throw refusal;
  }

  /** Gives up the seat in a match, for the place where the player last stood in the world. */
  async returnToWorld() {
    await this.ask({leave: {}});
    this.#connection?.close();
    await this.#reconnect();
  }

  /**
   * Leaves the game for good.
   * @param {Refusal} [why]
   */
  close(why) {
    this.send({leave: {}});
    this.#connection?.close();
    this.walker.stop();
    this.#setStatus('closed', why);
  }

  /** @param {RoomRequest} room */
  async #connect(room) {
    const {server, name} = this.#options;
    const seat = await call(
      server,
      'madang.room.v1.RoomService/JoinRoom',
      {...room, name},
      this.#token,
    );
    try {
      await this.#claimSeat({websocketUrl: seat.websocketUrl});
    } catch (why) {
      if (!(why instanceof Refusal) || why.reason !== 'UNAVAILABLE') throw why;
      // Behind a tunnel or a forwarded port, the node does not know its own address.
      await this.#claimSeat({websocketUrl: new URL('/play', server).href.replace('http', 'ws')});
    }
  }

  /**
   * @param {Redirect} target
   * @returns {Promise<void>}
   */
  async #claimSeat({websocketUrl, room}, redirects = 0) {
    if (this.status === 'closed') return;
    const connection = new Connection(websocketUrl, {
      frame: (frame) => this.#apply(frame),
      refusal: (why) => this.#emit('refusal', why),
      end: (why) => {
        if (this.status !== 'playing') return;
        if (connection.redirect) this.#arrival = this.#follow(connection.redirect, why);
        else this.#reconnect(why);
      },
    });
    this.#connection = connection;
    await connection.ask({join: {token: this.#token, room}}).catch((why) => connection.close(why));
    if (connection.redirect && redirects < MOST_REDIRECTS) {
      return this.#claimSeat(connection.redirect, redirects + 1);
    }
    if (connection.endedBy) throw connection.endedBy;
    this.#setStatus('playing');
  }

  /** @param {Redirect} redirect @param {Refusal} why */
  async #follow(redirect, why) {
    this.#setStatus('connecting', why);
    let enter = () => this.#claimSeat(redirect);
    for (let failures = 0; this.status !== 'closed'; failures++) {
      try {
        await this.#withLiveToken(enter);
        return undefined;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!OUTAGES.has(error.reason) || failures === MOST_RETRIES_OF_A_REDIRECT) {
          // The room may have filled or closed meanwhile, which is no reason to leave the game.
          this.#reconnect(PASSING_TROUBLES.has(error.reason) ? error : undefined);
          return error;
        }
      }
      await backOff(failures);
      enter = () => this.#connect(redirect.room ?? {});
    }
    return new Refusal('UNAVAILABLE', 'the client is closed');
  }

  /**
   * A connection outlives its token, so whatever shows the token later may find it expired.
   * @template T
   * @param {() => Promise<T>} use
   */
  async #withLiveToken(use) {
    try {
      return await use();
    } catch (why) {
      if (!(why instanceof Refusal) || why.reason !== 'TOKEN_EXPIRED') throw why;
      this.#token = (await this.#options.login()).token;
      return use();
    }
  }

  /** @param {Refusal} [why] Without one, the first try does not wait. */
  async #reconnect(why) {
    this.#setStatus('connecting', why);
    for (let failures = 0; !why || PASSING_TROUBLES.has(why.reason); failures++) {
      try {
        if (why) {
          await backOff(failures);
          this.#token = (await this.#options.login()).token;
        }
        if (this.status === 'closed') return;
        return await this.#connect({});
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        why = error;
      }
    }
    this.close(why);
  }

  /** @param {ServerFrame} frame */
  #apply(frame) {
    this.view.apply(frame, (event) => this.#emit('event', event));
    this.walker.apply(frame);
    if (frame.snapshot) this.#refreshContent();
    this.#emit('frame', frame);
  }

  async #refreshContent() {
    if (this.#fetchingContent || this.status === 'closed') return;
    if (this.view.room.contentVersion === this.content.version) return;
    this.#fetchingContent = true;
    const known = this.content;
    const download = () => fetchContent(this.#options.server, this.#token, known);
    this.content = await this.#withLiveToken(download).catch(() => known);
    this.#fetchingContent = false;
    if (this.content !== known) this.#emit('content', this.content);
    // The call may have failed, or have reached a node that has not reloaded yet.
    setTimeout(() => this.#refreshContent(), LONGEST_PAUSE_MS);
  }

  /** @param {Client['status']} status @param {Refusal} [why] */
  #setStatus(status, why) {
    if (this.status === 'closed') return;
    this.status = status;
    this.#emit('status', why);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} detail
   */
  #emit(name, detail) {
    this.#listeners.dispatchEvent(new CustomEvent(name, {detail}));
  }
}
