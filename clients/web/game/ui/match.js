// The phase, the timer, the player's role and the result. Every word comes from the mode's data.

import {roleColor} from '../stage/actor.js';
import {el, fill, part} from './dom.js';
import {notify} from './notices.js';
import {clockTime, spaced} from './words.js';

/** @typedef {import('../../madang/index.js').Client} Client */

/** @param {import('../stage/actor.js').Setting} setting @param {string} role */
export function roleBadge(setting, role) {
  const badge = el('span.role', spaced(role));
  badge.style.background = roleColor(setting, role);
  return badge;
}

/**
 * Whether the room is gathering players for the next round.
 * @param {Client} client
 */
export const isGathering = ({mode, view}) => view.match?.phase === mode?.phases[0].name;

/** @param {Client} client */
function aimOf(client) {
  const {
    mode,
    view: {me, match},
  } = client;
  if (!mode || match?.winningRole) return '';
  if (isGathering(client))
    return client.view.deadline ? 'The round is about to begin.' : 'Waiting for players.';
  if (me.role === mode.lateRole) return 'You are watching until the next round.';
  const ahead = mode.phases.slice(mode.phases.findIndex(({name}) => name === match?.phase));
  for (const {winnerAtDeadline, endings = [], name} of ahead) {
    const prey = endings.find(({winner}) => winner === me.role)?.whenNo;
    const aim =
      winnerAtDeadline === me.role ? 'you last to the end' : prey && `no ${spaced(prey)} is left`;
    if (aim) return `${name === match?.phase ? '' : 'Get set! '}You win if ${aim}.`;
  }
  return '';
}

/** @param {Client} client @param {import('../../madang/types.js').Match} match */
function result(client, {winningRole = '', roster = []}) {
  const won = roster.some(({playerId, won}) => won && playerId === client.playerId);
  return [
    el('h2', won ? 'You win!' : 'Round over'),
    el('p', roleBadge(client, winningRole), ' takes the round'),
    el(
      'ul.rows',
      ...roster.map(({playerId, name, role, won}) =>
        el(
          'li.row',
          el('b.grow', name, playerId === client.playerId && el('small.note', ' (you)')),
          won && el('span.ready', '★ Won'),
          roleBadge(client, role),
        ),
      ),
    ),
  ];
}

/** @param {Client} client */
export function showMatch(client) {
  const {view} = client;
  const timer = el('b.timer');
  const tick = () =>
    (timer.textContent = view.deadline ? clockTime(view.deadline - performance.now()) : '');
  setInterval(tick, 250);

  let role = view.me.role;
  function render() {
    const {match, me} = view;
    part('match').hidden = !match;
    part('result').hidden = !match?.winningRole;
    if (match) {
      tick();
      fill(
        part('match'),
        el('div', el('b.phase', spaced(match.phase)), timer, roleBadge(client, me.role)),
        el('p.note', aimOf(client)),
      );
      if (match.winningRole) fill(part('result'), ...result(client, match));
      const news = me.role !== role && !isGathering(client) && !match.winningRole;
      if (news || match.winningRole) part('notices').querySelector('.casting')?.remove();
      if (news)
        notify('.grand.casting', el('small', 'Your role'), el('h3', roleBadge(client, me.role)));
    }
    role = me.role;
  }
  client.on('frame', ({snapshot, match}) => (snapshot || match) && render());
  render();
}
