import {button, el, rich} from './dom.js';
import {isGathering, roleBadge} from './match.js';
import {list} from './pieces.js';
import {spaced} from './words.js';

/** @typedef {import('../../madang/index.js').Client} Client */
/** @typedef {import('../../madang/content.js').Mode} Mode */

/** @param {Client} client @param {Mode} mode */
function modeRow(client, {name, title, minPlayers, maxPlayers}) {
  return el(
    'li.row',
    el(
      'div.grow',
      el('b', rich(title || spaced(name))),
      el('p.note', `${minPlayers} to ${maxPlayers} players`),
    ),
    el(
      'div.actions',
      button('.primary', () => client.join({mode: name}), 'Play'),
      button('', () => client.join({mode: name, inviteOnly: true}), 'Private room'),
    ),
  );
}

/** @param {Client} client */
function codeForm(client) {
  const code = Object.assign(document.createElement('input'), {
    placeholder: 'Room code',
    required: true,
  });
  code.setAttribute('aria-label', 'Room code');
  const form = el('form.actions', code, el('button', 'Join'));
  form.onsubmit = (event) => {
    event.preventDefault();
    return client.join({roomCode: code.value.trim()});
  };
  return form;
}

/**
 * @param {Client} client
 * @param {import('../play/bots.js').Bots} bots
 * @param {import('../../madang/types.js').Match} match
 */
function room(client, bots, {roster = []}) {
  const gathering = isGathering(client);
  const ready = roster.some((player) => player.ready && player.playerId === client.playerId);
  return [
    el(
      'div.invite',
      el(
        'div',
        el('h3', rich(client.mode?.title)),
        el('p.note', 'Friends can join with this code.'),
      ),
      el('b.code', client.view.room.roomCode),
    ),
    el(
      'ul.rows',
      ...roster.map(({name, role, ready, playerId}) =>
        el(
          'li.row',
          el('b.grow', name, playerId === client.playerId && el('small.note', ' (you)')),
          gathering
            ? el(ready ? 'span.ready' : 'span.note', ready ? '✓ Ready' : 'Not ready')
            : roleBadge(client, role),
        ),
      ),
    ),
    el(
      'div.actions',
      gathering &&
        button('.primary', () => client.send({ready: !ready}), ready ? 'Not ready' : 'Ready'),
      gathering && bots.wanted() > 0 && button('', () => bots.fill(), 'Fill with bots'),
      button('.quiet', () => client.returnToWorld(), 'Leave'),
    ),
  ];
}

/**
 * The match modes or, in a match room, its players. It gets out of the way when a round begins.
 * @param {Client} client
 * @param {import('./sheet.js').Sheet} sheet
 * @param {import('../play/bots.js').Bots} bots
 */
export function lobby(client, sheet, bots) {
  const form = codeForm(client);
  const page = {
    title: 'Matches',
    render: () =>
      client.view.match
        ? room(client, bots, client.view.match)
        : [
            list(
              [...client.content.modes.values()].map((mode) => modeRow(client, mode)),
              'This game has no match modes.',
            ),
            client.content.modes.size > 0 && el('div', el('h4', 'Join friends'), form),
          ],
  };

  let wasGathering = false;
  function follow() {
    const gathering = Boolean(client.view.match) && isGathering(client);
    if (gathering && !wasGathering) sheet.open(page);
    if (wasGathering && !gathering && sheet.page === page) sheet.close();
    wasGathering = gathering;
  }
  client.on('frame', follow);
  follow();
  return page;
}
