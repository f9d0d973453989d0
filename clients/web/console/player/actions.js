// What support can do to a player. Each is one public method, which records the token's name.

import {el} from '../../game/ui/dom.js';
import {itemName, questTitle} from '../../game/ui/words.js';
import {MONEY, Refusal, withoutColors} from '../../madang/index.js';
import {choice, field} from '../dialog.js';
import {moment} from '../ui.js';

/**
 * @typedef {(session: import('../session.js').Session, playerId: string) =>
 *   import('../dialog.js').Action} Maker
 */

const reasonField = () => field('Reason', 'reason', {required: true});

/** @type {Maker} */
export const transact = (session, playerId) => ({
  title: 'Give or take',
  effect: 'What does not fit in the bag goes to the mail. Only what is in the bag can be taken.',
  fields: [
    choice('Action', 'way', [
      ['give', 'Give'],
      ['take', 'Take'],
    ]),
    choice(
      'Item',
      'itemId',
      [MONEY, ...session.content.items.keys()].map((id) => [
        id,
        `${withoutColors(itemName(session.content, id))} #${id}`,
      ]),
    ),
    field('Count', 'count', {type: 'number', min: '1', value: '1', required: true}),
    reasonField(),
  ],
  verb: 'Apply',
  async run({way, itemId, count, reason}, requestId) {
    const request = {playerId, requestId, reason, mustExist: true, [way]: [{itemId, count}]};
    await session.call('inventory', 'Transact', request);
  },
});

/** @type {Maker} */
export const setQuest = (session, playerId) => ({
  title: 'Set a quest',
  effect: 'It overwrites the progress, and pays nothing. To have the reward paid, make it ready.',
  fields: [
    choice(
      'Quest',
      'questId',
      [...session.content.quests].map(([questId, {title}]) => [
        questId,
        `${withoutColors(questTitle({questId, title}))} #${questId}`,
      ]),
    ),
    choice('State', 'state', [
      ['QUEST_STATE_ACTIVE', 'Active, from the start'],
      ['QUEST_STATE_READY', 'Ready to turn in'],
      ['QUEST_STATE_COMPLETED', 'Completed'],
      ['QUEST_STATE_ABANDONED', 'Abandoned'],
      ['QUEST_STATE_UNSPECIFIED', 'Never done, so that it can be paid again'],
    ]),
    reasonField(),
  ],
  verb: 'Apply',
  async run({questId, state, reason}, requestId) {
    const timesCompleted = state === 'QUEST_STATE_UNSPECIFIED' ? 0 : undefined;
    const request = {playerId, requestId, reason, quests: [{questId, state, timesCompleted}]};
    await session.call('quest', 'SetQuestState', request);
  },
});

/** @type {Maker} */
export const ban = (session, playerId) => ({
  title: 'Ban',
  effect: 'The session ends at once. The player is shown the reason.',
  fields: [
    choice('Length', 'hours', [
      [1, '1 hour'],
      [24, '1 day'],
      [24 * 7, '7 days'],
      [24 * 30, '30 days'],
      ['', 'For good'],
    ]),
    reasonField(),
  ],
  verb: 'Ban',
  dangerous: true,
  async run({hours, reason}) {
    const endTime = hours ? new Date(Date.now() + Number(hours) * 3600_000) : undefined;
    await session.call('support', 'BanPlayer', {playerId, reason, endTime});
  },
});

/** @type {Maker} */
export const unban = (session, playerId) => ({
  title: 'Unban',
  effect: 'The player can log in and join again.',
  fields: [reasonField()],
  verb: 'Unban',
  async run({reason}) {
    await session.call('support', 'UnbanPlayer', {playerId, reason});
  },
});

/** @type {Maker} */
export const resetDevice = (session, playerId) => ({
  title: 'Reset the device',
  effect: 'The session ends, and every earlier secret and token stops playing.',
  fields: [reasonField()],
  verb: 'Reset',
  dangerous: true,
  async run({reason}) {
    const {deviceSecret} = await session.call('support', 'ResetDevice', {playerId, reason});
    return [
      el('p', 'Give the player this new secret. It cannot be shown again.'),
      el('code.secret', deviceSecret),
    ];
  },
});

/** @type {Maker} */
export const issueToken = (session, playerId) => ({
  title: 'Issue a player token',
  effect: 'Whoever has it can play as this player for an hour.',
  fields: [reasonField()],
  verb: 'Issue',
  async run({reason}) {
    const request = {playerId, reason, lifetimeSeconds: 3600};
    const {token, expireTime} = await session.call('support', 'IssuePlayerToken', request);
    return [el('p', 'It lasts until ', moment(expireTime), '.'), el('code.secret', token)];
  },
});

/** @type {Maker} */
export const erase = (session, playerId) => ({
  title: 'Erase',
  effect: `The account, quests, belongings and ledger of ${playerId} are deleted. This cannot be undone.`,
  fields: [field("The player's id, to be sure", 'id', {required: true}), reasonField()],
  verb: 'Erase for good',
  dangerous: true,
  async run({id, reason}) {
    if (id !== playerId) throw new Refusal('INVALID_ARGUMENT', "that is not this player's id");
    await session.call('support', 'ErasePlayer', {playerId, reason});
  },
});
