// Puts the game's parts together around a client that has joined.

import {SYMBOLS} from './art/symbols.js';
import {Bots} from './play/bots.js';
import {listenToKeyboard} from './play/keyboard.js';
import {listenToPointer} from './play/pointer.js';
import {Steering} from './play/steering.js';
import {Stage} from './stage/stage.js';
import {showActions} from './ui/action_bar.js';
import {bag, mailbox} from './ui/belongings.js';
import {Chat} from './ui/chat.js';
import {showConnection} from './ui/connection_note.js';
import {DialogueBox} from './ui/dialogue_box.js';
import {button, el, fill, icon, part} from './ui/dom.js';
import {HELP} from './ui/help.js';
import {lobby} from './ui/lobby.js';
import {showMatch} from './ui/match.js';
import {watchForNews} from './ui/notices.js';
import {questLog, trackQuests} from './ui/quest_log.js';
import {Sheet} from './ui/sheet.js';
import {showStatus} from './ui/status.js';

/** @typedef {import('../madang/index.js').Client} Client */
/** @typedef {{client: Client, sheet: Sheet, dialogue: DialogueBox, steering: Steering}} Game */

/**
 * Returns the keys that stand for the menu's buttons.
 * @param {Game} game
 * @param {Bots} bots
 */
function showMenu({client, sheet}, bots) {
  const chat = new Chat(client);
  /** @param {import('./ui/sheet.js').Page} page */
  const toggle = (page) => () => sheet.toggle(page);
  const entries = [
    {label: 'Quests', key: 'KeyQ', symbol: SYMBOLS.quests, run: toggle(questLog(client, sheet))},
    {label: 'Bag', key: 'KeyB', symbol: SYMBOLS.bag, run: toggle(bag(client))},
    {label: 'Mail', key: 'KeyM', symbol: SYMBOLS.mail, run: toggle(mailbox(client))},
    {label: 'Matches', key: 'KeyP', symbol: SYMBOLS.match, run: toggle(lobby(client, sheet, bots))},
    {label: 'Chat', key: 'Enter', symbol: SYMBOLS.chat, run: () => chat.write()},
    {label: 'Help', key: 'KeyH', symbol: SYMBOLS.help, run: toggle(HELP)},
  ];
  fill(
    part('menu'),
    ...entries.map(({label, key, symbol, run}) =>
      button(
        `.tile.${label.toLowerCase()}`,
        run,
        icon(symbol),
        el('kbd', key.replace('Key', '')),
        el('small', label),
      ),
    ),
  );

  const flagMail = () =>
    part('menu').classList.toggle('has-mail', Boolean(client.view.inventory.mail));
  client.on('frame', flagMail);
  flagMail();
  return new Map(entries.map(({key, run}) => [key, run]));
}

/** @param {Client} client @param {string} secret */
export function startGame(client, secret) {
  const game = {
    client,
    sheet: new Sheet(client),
    dialogue: new DialogueBox(),
    steering: new Steering(client),
  };
  listenToKeyboard(game, showMenu(game, new Bots(client, secret)));
  listenToPointer(game, new Stage(client, /** @type {HTMLCanvasElement} */ (part('stage'))));
  showStatus(client);
  showActions(game);
  showMatch(client);
  showConnection(client);
  trackQuests(client);
  watchForNews(client);
}
