// One player, as all three services have it.

import {el, fill, rich} from '../../game/ui/dom.js';
import {coins, goalList, itemChip} from '../../game/ui/pieces.js';
import {number, placeName, questTitle} from '../../game/ui/words.js';
import {actionButton} from '../dialog.js';
import {Card, empty, enumWords, facts, moment, playerAddress, table} from '../ui.js';
import * as actions from './actions.js';
import {History, ledger, questRecord, supportRecord} from './records.js';

/** @typedef {import('../session.js').Session} Session */
/** @typedef {import('../types.js').Account} Account */
/** @typedef {import('../types.js').QuestProgress} QuestProgress */
/** @typedef {import('../../madang/types.js').ItemCount} ItemCount */

const PAUSE_MS = 3000;

/** @param {string} playerId */
function searchForm(playerId) {
  const input = Object.assign(document.createElement('input'), {
    value: playerId,
    placeholder: 'Player id',
    required: true,
  });
  input.setAttribute('aria-label', 'Player id');
  const form = el('form.actions.search', input, el('button.primary', 'Look up'));
  form.onsubmit = (event) => {
    event.preventDefault();
    location.hash = playerAddress(input.value.trim());
  };
  return form;
}

/** @param {Account} account */
function standing({exists, ban, erasure}) {
  if (erasure === 'ERASURE_STATE_FINISHED') return el('span.tag.bad', 'erased');
  if (erasure) return el('span', el('span.tag.bad', 'partly erased'), ' Erase again to finish.');
  if (ban) {
    const end = ban.endTime ? el('span', ' until ', moment(ban.endTime)) : ' for good';
    return el('span', el('span.tag.bad', 'banned'), end, `: ${ban.reason}`);
  }
  return exists ? el('span.tag.good', 'may play') : el('span.tag.warn', 'has never logged in');
}

/** @param {Session} session @param {string} playerId @param {Card} card @param {() => void} changed */
async function loadAccount(session, playerId, card, changed) {
  /** @type {{account: Account}} */
  const {account} = await session.call('support', 'GetAccount', {playerId});
  const {name, mapId, lastLoginTime, resetTime, ban, erasure, exists} = account;
  /** @param {string} label @param {actions.Maker} make */
  const offer = (label, make) =>
    actionButton(session, label, () => make(session, playerId), changed);
  fill(card.heading, name || playerId);
  card.show(account, () => [
    facts([
      ['Id', el('code', playerId)],
      ['Standing', standing(account)],
      ['Last seen in', mapId !== undefined && rich(placeName(session.content, mapId))],
      ['Last login', lastLoginTime && moment(lastLoginTime)],
      ['Device reset', resetTime && moment(resetTime)],
    ]),
    el(
      'div.actions',
      !erasure && (ban ? offer('Unban', actions.unban) : offer('Ban', actions.ban)),
      exists && offer('Reset device', actions.resetDevice),
      !erasure && !ban && offer('Issue token', actions.issueToken),
      erasure !== 'ERASURE_STATE_FINISHED' && offer('Erase', actions.erase),
    ),
  ]);
}

/** @param {Session} session @param {string} playerId @param {Card} card */
async function loadQuests(session, playerId, card) {
  /** @type {QuestProgress[]} */
  const quests = [];
  let pageToken = '';
  do {
    const page = await session.call('quest', 'ListQuests', {playerId, pageToken});
    quests.push(...(page.quests ?? []));
    pageToken = page.nextPageToken;
  } while (pageToken);
  card.show(quests, () => [
    table(
      ['Quest', 'State', 'Goals'],
      quests.map((quest) => [
        el('span', rich(questTitle(quest)), el('span.note', ` #${quest.questId}`)),
        el(
          `span.tag.${enumWords(quest.state) || 'reset'}`,
          enumWords(quest.state) || 'not taken',
          (quest.timesCompleted ?? 0) > 1 && ` × ${quest.timesCompleted}`,
        ),
        goalList(session.content, quest),
      ]),
      'No quest has been accepted.',
    ),
  ]);
}

/** @param {Session} session @param {string} playerId @param {Card} card */
async function loadBelongings(session, playerId, card) {
  /** @type {{inventory: import('../../madang/types.js').Inventory, exists?: boolean}} */
  const {inventory, exists} = await session.call('inventory', 'GetInventory', {playerId});
  const {level = 1, exp, money, items = [], worn = [], mail = []} = inventory;
  /** @param {ItemCount[]} stacks */
  const chips = (stacks) =>
    stacks.length === 0
      ? el('span.note', 'Nothing')
      : el('div.chips', ...stacks.map((stack) => itemChip(session.content, stack)));
  card.show([inventory, exists], () => [
    exists
      ? facts([
          ['Level', `${level} (${number(exp)} EXP)`],
          ['Money', coins(session.content, money)],
          ['Worn', chips(worn.map((itemId) => ({itemId, count: '1'})))],
          ['Bag', chips(items)],
          ['Mail', chips(mail)],
        ])
      : empty('Nothing is stored for this player.'),
  ]);
}

/** @type {import('../main.js').Page} */
export function playersPage(session, signal, playerId) {
  const support = new History('Support record', supportRecord(session, playerId));
  if (!playerId) {
    support.poll(signal, PAUSE_MS, () => support.refresh());
    const hint = el('p.note', 'Type an id, or pick a player under a live map on the Rooms page.');
    return el('div.column', searchForm(''), hint, support.element);
  }

  const [account, quests, belongings] = ['Account', 'Quests', 'Belongings'].map(
    (name) => new Card(name),
  );
  const entries = new History('Ledger', ledger(session, playerId));
  const overwrites = new History('Quests set by support', questRecord(session, playerId));
  /** @type {[Card, () => Promise<void>][]} */
  const loaders = [
    [account, () => loadAccount(session, playerId, account, changed)],
    [quests, () => loadQuests(session, playerId, quests)],
    [belongings, () => loadBelongings(session, playerId, belongings)],
    [entries, () => entries.refresh()],
    [support, () => support.refresh()],
    [overwrites, () => overwrites.refresh()],
  ];
  const changed = () => loaders.forEach(([card, work]) => card.load(work));
  for (const [card, work] of loaders) card.poll(signal, PAUSE_MS, work);
  fill(
    quests.tools,
    actionButton(session, 'Set a quest', () => actions.setQuest(session, playerId), changed),
  );
  fill(
    belongings.tools,
    actionButton(session, 'Give or take', () => actions.transact(session, playerId), changed),
  );

  return el(
    'div.column',
    searchForm(playerId),
    el('div.pair', account.element, belongings.element),
    quests.element,
    entries.element,
    el('div.pair', support.element, overwrites.element),
  );
}
