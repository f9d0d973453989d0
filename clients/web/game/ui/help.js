import {el} from './dom.js';

const KEYS = [
  ['Arrows or WASD', 'Walk, or move between buttons'],
  ['Space', 'Talk, pick up, grab, use or attack, as the prompt says'],
  ['1 to 9', 'Use a skill'],
  ['G', 'Put down what you hold'],
  ['Enter', 'Chat'],
  ['Esc', 'Close'],
];

/** For whoever has just started Madang on this machine, and not for a live game's players. */
function nextSteps() {
  if (!['localhost', '127.0.0.1'].includes(location.hostname)) return false;
  const link = Object.assign(el('a', 'The console'), {href: '/console', target: '_blank'});
  const socket = el('code', `ws://${location.host}/play`);
  return el(
    'div',
    el('h4', 'Make it yours'),
    el(
      'p',
      link,
      ' shows rooms, players and content. Your own game connects to ',
      socket,
      ', as this page does: see docs/web.md, docs/engines.md or docs/protocol.md.',
    ),
  );
}

/** @type {import('./sheet.js').Page} */
export const HELP = {
  title: 'How to play',
  render: () => [
    el(
      'p.story',
      'Someone with a ! overhead has a quest for you, and a green ? means that a reward is waiting. ',
      'Click or tap the map to walk there, or someone to talk to them. Rings of light lead to other places.',
    ),
    el('ul.rows.keys', ...KEYS.map(([keys, effect]) => el('li.row', el('kbd', keys), effect))),
    nextSteps(),
  ],
};
