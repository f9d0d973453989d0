// Stand-ins for other people. Each is an ordinary client, which knows only what the server sends it.

import {Client, deviceLogin, distance} from '../../madang/index.js';
import {attack} from './actions.js';

const NAMES = ['Bori', 'Dubu', 'Hodu', 'Kong', 'Mandu', 'Nabi', 'Sora', 'Tori', 'Yuja'];
const LIVELY_MATCH = 5;
// Slow enough for a person to outwit.
const THINK_MS = 600;
const CHASE_MS = 300;
const FRIGHT_CELLS = 4;

/** @param {Client} bot */
function wander({walker}) {
  const from = walker.position;
  const cells = 2 + Math.random() * 6;
  const [dx, dy] = [Math.random() - 0.5, Math.random() - 0.5];
  walker.walkTo(
    (cell) => distance(cell, from) >= cells && (cell.x - from.x) * dx + (cell.y - from.y) * dy > 0,
  );
}

/**
 * Chases if its role has a skill, and otherwise runs from those whose role has.
 * @param {Client} bot
 */
function think(bot) {
  const {
    mode,
    walker,
    view: {me, match, self},
  } = bot;
  if (!mode || !match) return bot.close();
  const phase = mode.phases.find(({name}) => name === match.phase);
  if (phase === mode.phases[0]) {
    if (!match.roster?.some(({playerId, ready}) => ready && playerId === bot.playerId))
      bot.send({ready: true});
    return;
  }
  const [rival] = bot.view
    .others()
    .filter(({role}) => role !== me.role && role !== mode.lateRole)
    .sort((a, b) => distance(a, me) - distance(b, me));
  const threatens = rival && phase?.rules?.some(({role, skills}) => role === rival.role && skills);
  if (rival && self.skills) {
    const {x, y} = rival;
    attack(bot)?.run();
    walker.walkTo(
      (cell) => Math.abs(cell.x - x) + Math.abs(cell.y - y) === 1,
      () => attack(bot)?.run(),
    );
    setTimeout(() => walker.stop(), CHASE_MS);
  } else if (threatens && distance(rival, me) <= FRIGHT_CELLS && Math.random() < 0.6) {
    walker.walkTo((cell) => distance(cell, rival) > FRIGHT_CELLS);
  } else if (me.role !== mode.lateRole && Math.random() < (self.skills ? 0.7 : 0.15)) {
    wander(bot);
  }
}

/** The bots of this page. They leave when its player does. */
export class Bots {
  #host;
  #secret;
  /**
   * By name, from the moment that each sets out.
   * @type {Map<string, Client | undefined>}
   */
  #bots = new Map();

  /** @param {Client} host @param {string} secret Each bot's own secret is made from it. */
  constructor(host, secret) {
    this.#host = host;
    this.#secret = secret;
    setInterval(() => this.#bots.forEach((bot, name) => bot && this.#tend(bot, name)), THINK_MS);
    addEventListener('pagehide', () => this.#bots.forEach((bot) => bot?.close()));
  }

  /** How many more the host's match could do with. */
  wanted() {
    const {mode, view} = this.#host;
    const size = mode ? Math.min(Math.max(LIVELY_MATCH, mode.minPlayers), mode.maxPlayers) : 0;
    const onTheirWay = [...this.#bots.values()].filter((bot) => !bot).length;
    return Math.max(0, size - (view.match?.roster?.length ?? 0) - onTheirWay);
  }

  fill() {
    const names = NAMES.filter((name) => !this.#bots.has(name)).slice(0, this.wanted());
    return Promise.all(names.map((name) => this.#add(name)));
  }

  /** @param {string} name */
  async #add(name) {
    const {content, view} = this.#host;
    const server = location.origin;
    const login = deviceLogin(server, `${this.#secret} ${name}`);
    this.#bots.set(name, undefined);
    try {
      const room = {roomCode: view.room.roomCode};
      this.#bots.set(
        name,
        await Client.start({server, login, name: `${name} (bot)`, room, content}),
      );
    } catch (why) {
      this.#bots.delete(name);
      throw why;
    }
  }

  /** @param {Client} bot @param {string} name */
  #tend(bot, name) {
    if (this.#host.status === 'closed' || bot.view.room.roomCode !== this.#host.view.room.roomCode)
      bot.close();
    if (bot.status === 'closed') this.#bots.delete(name);
    if (bot.status === 'playing') think(bot);
  }
}
