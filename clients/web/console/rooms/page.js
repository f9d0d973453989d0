// The nodes, one room node's figures and rooms, and one of those rooms live.

import {el, rich} from '../../game/ui/dom.js';
import {clockTime, roomName, spaced} from '../../game/ui/words.js';
import {Card, counted, empty, option, versionTag} from '../ui.js';
import {watchFigures} from './figures.js';
import {watchRoom} from './room.js';

/** @typedef {import('../session.js').Session} Session */
/** @typedef {import('../types.js').Node} Node */
/** @typedef {import('../types.js').RoomSummary} RoomSummary */

const PAUSE_MS = 1000;
const ROOMS_A_PAGE = 50;

// Kept while the operator looks at another page. An empty node id is the node that serves this one.
const chosen = {nodeId: '', roomId: ''};

/** @param {Node} node */
function nodeWords({service, address, startTime, contentVersion, draining, hosting}) {
  const minutes = Math.floor((Date.now() - Date.parse(startTime)) / 60_000);
  const up = minutes < 60 ? `${Math.max(minutes, 0)} min` : clockTime(minutes * 60_000);
  const trouble = draining ? 'draining' : hosting?.cutOff && 'cut off';
  return [
    el(
      'span.line',
      el(trouble ? 'i.lamp.warn' : 'i.lamp'),
      el('b', service),
      el('span.note', address),
    ),
    el(
      'span.note',
      trouble && el('span.tag.warn', trouble),
      hosting && `${counted(hosting.players ?? 0, 'player')} · `,
      `up ${up}`,
      contentVersion && el('span', ' · ', versionTag(contentVersion)),
    ),
  ];
}

/** @param {Session} session @param {RoomSummary} room */
function roomWords({content}, {info, players = 0, phase = ''}) {
  const {mode, roomCode} = info;
  const name = mode ? content.modes.get(mode)?.title || spaced(mode) : roomName(content, info);
  return [
    el('span.line', el('b.grow', rich(name)), el('span.tag', `${players}`)),
    el('span.note', mode ? `${roomCode} · ${spaced(phase)}` : 'World'),
  ];
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 * @param {{rooms: Card, figures: Card, room: Card}} cards
 */
function watchNode(session, signal, cards) {
  const {nodeId} = chosen;
  // The tokens of the pages up to the one on show.
  const pages = [''];
  /** @type {{roomId?: string, visit?: AbortController}} */
  const watched = {};
  signal.addEventListener('abort', () => watched.visit?.abort());

  /** @param {string} roomId */
  function watch(roomId) {
    chosen.roomId = roomId;
    if (watched.roomId === roomId) return;
    watched.visit?.abort();
    watched.roomId = roomId;
    watched.visit = new AbortController();
    watchRoom(session, watched.visit.signal, cards.room, {nodeId, roomId});
  }

  /** @param {() => unknown} change */
  const then = (change) => () => {
    change();
    return cards.rooms.load(list);
  };

  async function list() {
    const request = {nodeId, pageSize: ROOMS_A_PAGE, pageToken: pages.at(-1)};
    /** @type {{rooms?: RoomSummary[], nextPageToken?: string}} */
    const {rooms = [], nextPageToken} = await session.call('overview', 'ListRooms', request);
    if (signal.aborted) return;
    const [busiest] = [...rooms].sort((a, b) => (b.players ?? 0) - (a.players ?? 0));
    watch(rooms.some(({id}) => id === chosen.roomId) ? chosen.roomId : (busiest?.id ?? ''));
    cards.rooms.show([rooms, chosen, pages, nextPageToken, session.content.version], () => [
      ...rooms.map((room) =>
        option(
          '.entry',
          room.id === chosen.roomId,
          then(() => watch(room.id)),
          ...roomWords(session, room),
        ),
      ),
      rooms.length === 0 && empty('No room is open.'),
      el(
        'div.actions',
        pages.length > 1 &&
          option(
            '.quiet',
            false,
            then(() => pages.pop()),
            '‹ Older',
          ),
        nextPageToken &&
          option(
            '.quiet',
            false,
            then(() => pages.push(nextPageToken)),
            'Newer ›',
          ),
      ),
    ]);
  }
  cards.rooms.poll(signal, PAUSE_MS, list);
  watchFigures(session, signal, cards.figures, nodeId);
}

/** @type {import('../main.js').Page} */
export function roomsPage(session, signal) {
  const nodes = new Card('Nodes');
  const cards = {
    rooms: new Card('Rooms'),
    figures: new Card('Figures'),
    room: new Card('Live map'),
  };
  /** @type {AbortController | undefined} */
  let visit;
  signal.addEventListener('abort', () => visit?.abort());

  /** @param {string} nodeId */
  function watch(nodeId) {
    if (visit && nodeId === chosen.nodeId) return;
    if (nodeId !== chosen.nodeId) Object.assign(chosen, {nodeId, roomId: ''});
    visit?.abort();
    visit = new AbortController();
    watchNode(session, visit.signal, cards);
  }

  async function list() {
    /** @type {{nodes?: Node[]}} */
    const {nodes: all = []} = await session.call('operations', 'ListNodes').catch((why) => {
      // The list is in Redis. Without it, the node that serves this page can still be watched.
      if (!signal.aborted) watch(chosen.nodeId);
      throw why;
    });
    if (signal.aborted) return;
    const hosts = all.filter(({service}) => service === 'room');
    watch((hosts.find(({id}) => id === chosen.nodeId) ?? hosts[0])?.id ?? '');
    /** @param {Node} node */
    const choose =
      ({id}) =>
      () => {
        watch(id);
        return nodes.load(list);
      };
    nodes.show([all, chosen.nodeId, Math.floor(Date.now() / 10_000)], () => [
      ...hosts.map((node) =>
        option('.entry', node.id === chosen.nodeId, choose(node), ...nodeWords(node)),
      ),
      ...all
        .filter((node) => !hosts.includes(node))
        .map((node) => el('div.entry', ...nodeWords(node))),
    ]);
    await session.refreshContent();
  }
  nodes.poll(signal, PAUSE_MS, list);

  return el(
    'div.rooms-page',
    el('div.column', nodes.element, cards.rooms.element),
    el('div.column', cards.figures.element, cards.room.element),
  );
}
