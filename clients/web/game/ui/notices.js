// Short messages that come and go.

import {Refusal} from '../../madang/index.js';
import {el, part, rich} from './dom.js';
import {itemChip, rewardChips} from './pieces.js';
import {questTitle} from './words.js';

/** @typedef {import('../../madang/index.js').Client} Client */
/** @typedef {import('../../madang/types.js').Inventory} Inventory */

const SHOWN_MS = 4000;
const MOST_SHOWN = 3;

/** @param {string} classes @param {...import('./dom.js').Child} children */
export function notify(classes, ...children) {
  const shelf = part('notices');
  const notice = el(`div.notice${classes}`, ...children);
  [...shelf.children].find(({textContent}) => textContent === notice.textContent)?.remove();
  shelf.append(notice);
  if (shelf.children.length > MOST_SHOWN) shelf.querySelector('.notice:not(.grand)')?.remove();
  setTimeout(() => notice.remove(), SHOWN_MS);
}

/** @param {Refusal} refusal */
export const sentenceOf = ({message}) => `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;

/**
 * How many of an item the player has anywhere.
 * @param {Inventory} inventory
 */
function owned({items = [], mail = [], worn = []}, id = 0) {
  const stacks = [...items, ...mail].filter(({itemId = 0}) => itemId === id);
  return stacks.reduce((sum, {count}) => sum + BigInt(count), BigInt(worn.includes(id)));
}

/**
 * @param {Client} client
 * @param {Inventory} before
 * @param {Inventory} after
 */
function announceGains({content}, before, after) {
  if ((after.level ?? 1) > (before.level ?? 1)) notify('.grand', el('h3', `Level ${after.level}!`));
  for (const id of new Set(
    [...(after.items ?? []), ...(after.mail ?? [])].map(({itemId}) => itemId),
  )) {
    const gained = owned(after, id) - owned(before, id);
    if (gained > 0) notify('', 'Got ', itemChip(content, {itemId: id, count: `${gained}`}));
  }
}

/**
 * @param {Client} client
 * @param {import('../../madang/types.js').QuestProgress | undefined} before
 * @param {import('../../madang/types.js').QuestProgress} quest
 */
function announceQuest({content}, before, quest) {
  const title = rich(questTitle(quest));
  if ((quest.timesCompleted ?? 0) > (before?.timesCompleted ?? 0)) {
    const {reward} = content.quests.get(quest.questId) ?? {};
    part('notices').querySelector('.turn-in')?.remove();
    return notify(
      '.grand',
      el('small', 'Quest complete'),
      el('h3', title),
      // The item that was picked gets a notice of its own.
      rewardChips(content, {...reward, choices: []}),
    );
  }
  if (quest.state === before?.state) return;
  if (quest.state === 'QUEST_STATE_READY') notify('.turn-in', 'Ready to turn in: ', title);
  if (quest.state === 'QUEST_STATE_FAILED') notify('.bad', 'Time ran out: ', title);
}

/**
 * Tells the player of refusals, gains and finished quests.
 * @param {Client} client
 */
export function watchForNews(client) {
  /** @param {Refusal} refusal */
  const refused = (refusal) =>
    refusal.reason !== 'ON_COOLDOWN' && notify('.bad', sentenceOf(refusal));
  client.on('refusal', refused);
  // So a button need only ask, and a refusal still reaches the player.
  addEventListener('unhandledrejection', (event) => {
    if (!(event.reason instanceof Refusal)) return;
    event.preventDefault();
    refused(event.reason);
  });

  const {view} = client;
  const known = new Map(view.quests);
  let {inventory} = view;
  client.on('frame', ({quests = []}) => {
    for (const quest of quests) {
      announceQuest(client, known.get(quest.questId), quest);
      known.set(quest.questId, quest);
    }
    if (view.inventory !== inventory) announceGains(client, inventory, view.inventory);
    inventory = view.inventory;
  });
}
