// One room: its map, and who is in it.

import {roleBadge} from '../../game/ui/match.js';
import {el, fill, rich} from '../../game/ui/dom.js';
import {clockTime, roomName, spaced} from '../../game/ui/words.js';
import {counted, empty, playerLink} from '../ui.js';
import {LiveMap} from './live_map.js';

/** @typedef {import('../types.js').RoomView} RoomView */

const PAUSE_MS = 250;

/** @param {RoomView} view */
function summary({room, occupants = [], leftOut, match}) {
  const monsters = occupants.filter(({entity}) => entity.kind === 'ENTITY_KIND_MONSTER').length;
  return [
    match && `${spaced(match.phase)} ${match.remainingMs ? clockTime(match.remainingMs) : ''}`,
    counted(room.players ?? 0, 'player'),
    monsters > 0 && counted(monsters, 'monster'),
    leftOut && `${leftOut} more not drawn`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/**
 * @param {import('../session.js').Session} session
 * @param {AbortSignal} signal
 * @param {import('../ui.js').Card} card
 * @param {{nodeId: string, roomId: string}} request An empty room id shows no room.
 */
export function watchRoom(session, signal, card, request) {
  if (!request.roomId) {
    fill(card.heading, 'Live map');
    fill(card.tools);
    const game = Object.assign(el('a', 'Open the game'), {href: '/', target: '_blank'});
    const words = el('p.empty', 'A room opens when a player joins. ', game, ' to see one here.');
    card.load(async () => card.show(request, () => [words]));
    return;
  }
  const map = new LiveMap(signal);
  card.poll(signal, PAUSE_MS, async () => {
    /** @type {RoomView} */
    const view = await session.call('overview', 'GetRoom', request);
    if (signal.aborted) return;
    const {content} = session;
    const {info} = view.room;
    const setting = {content, mode: content.modes.get(info.mode ?? '')};
    const players = (view.occupants ?? []).flatMap(({playerId, away, entity: {name, role}}) =>
      playerId ? [{playerId, away, name, role}] : [],
    );
    map.update(setting, view);
    fill(card.heading, rich(roomName(content, info)));
    fill(card.tools, el('span.note', summary(view)));
    card.show([request, players, content.version], () => [
      content.maps.has(info.mapId ?? 0) ? map.canvas : empty('The content no longer has this map.'),
      el(
        'ul.chips',
        ...players.map(({playerId, away, name, role}) =>
          el(
            'li.chip',
            playerLink(playerId, name),
            role && roleBadge(setting, role),
            away && el('span.note', 'away'),
          ),
        ),
      ),
    ]);
  });
}
