import {button, el, fill, part} from './dom.js';
import {sentenceOf} from './notices.js';

// A change of rooms is over sooner than this, and so shows nothing.
const PATIENCE_MS = 400;
const ONE_PLACE =
  'A player can be in only one place. Carry on here, or start a new one to play alongside.';

/**
 * Says when the connection is lost, and what to do when it will not come back.
 * @param {import('../../madang/index.js').Client} client
 */
export function showConnection(client) {
  const note = part('connection');
  client.on('status', (why) => {
    note.hidden = true;
    if (client.status === 'connecting') {
      fill(
        note,
        el('div.paper', el('h3', 'Reconnecting…'), el('p.note', 'Your progress is safe.')),
      );
      setTimeout(() => (note.hidden = client.status === 'playing'), PATIENCE_MS);
    }
    if (client.status !== 'closed' || !why) return;
    const replaced = why.reason === 'SESSION_REPLACED';
    const another = `?player=${Date.now().toString(36)}`;
    fill(
      note,
      el(
        'div.paper',
        el('h3', replaced ? 'You are playing in another tab' : 'Disconnected'),
        el('p', replaced ? ONE_PLACE : sentenceOf(why)),
        el(
          'div.actions',
          button('.primary', () => location.reload(), replaced ? 'Play here' : 'Try again'),
          replaced && button('', () => location.assign(another), 'Be a second player'),
        ),
      ),
    );
    note.hidden = false;
  });
}
