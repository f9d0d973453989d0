// Small views that several screens share.

import {MONEY} from '../../madang/index.js';
import {drawItem} from '../art/things.js';
import {button, el, icon, rich} from './dom.js';
import {goalName, itemName, number} from './words.js';

/** @typedef {import('../../madang/index.js').Content} Content */
/** @typedef {import('./dom.js').Child} Child */

/** @param {Content} content */
export const itemIcon = (content, id = 0) => icon((pen) => drawItem(pen, content, id));

/** @param {Content} content @param {string} [amount] */
export const coins = (content, amount) => el('span.chip', itemIcon(content, MONEY), number(amount));

/** @param {Content} content @param {import('../../madang/types.js').ItemCount} items */
export const itemChip = (content, {itemId, count}) =>
  el(
    'span.chip',
    itemIcon(content, itemId),
    rich(itemName(content, itemId)),
    Number(count) > 1 && `× ${number(count)}`,
  );

/** @param {Content} content @param {import('../../madang/types.js').Reward} [reward] */
export function rewardChips(content, reward = {}) {
  const {exp, money, items = [], choices = []} = reward;
  return el(
    'div.chips',
    exp && el('span.chip', `${number(exp)} EXP`),
    money && coins(content, money),
    ...items.map((item) => itemChip(content, item)),
    choices.length > 0 && el('span.note', 'One of:'),
    ...choices.map((item) => itemChip(content, item)),
  );
}

/**
 * @param {Content} content
 * @param {{questId: number, goals?: import('../../madang/types.js').GoalProgress[]}} quest
 */
export function goalList(content, {questId, goals = []}) {
  return el(
    'ul.goals',
    ...goals.map((goal, at) => {
      const {count = 0, required, worn, mailed} = goal;
      const text = content.quests.get(questId)?.goals[at]?.text || goalName(content, goal);
      return el(
        count < required ? 'li' : 'li.met',
        rich(text),
        worn && el('small', 'take yours off'),
        mailed && el('small', `claim ${number(mailed)} from the mail`),
        el('b', `${count} / ${required}`),
      );
    }),
  );
}

/** @param {Content} content @param {number} id */
function itemFacts(content, id) {
  const {damage, defence, healVal, restores, requirementLevel = 0} = content.items.get(id) ?? {};
  return [
    damage && `+${damage} attack`,
    defence && `+${defence} defence`,
    healVal && `+${healVal} ${restores === 'RESTORES_MP' ? 'MP' : 'HP'}`,
    requirementLevel > 1 && `from level ${requirementLevel}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/**
 * For a button that picks the item.
 * @param {Content} content
 * @param {import('../../madang/types.js').ItemCount} items
 */
export const itemChoice = (content, {itemId = 0, count}) =>
  el(
    'span.pick',
    itemIcon(content, itemId),
    el('span', rich(itemName(content, itemId)), Number(count) > 1 && ` × ${number(count)}`),
    el('small', itemFacts(content, itemId)),
  );

/**
 * @param {Content} content
 * @param {{itemId?: number, count?: string}} items
 * @param {...Child} actions
 */
export function itemRow(content, {itemId = 0, count}, ...actions) {
  const name = el('b', rich(itemName(content, itemId)), Number(count) > 1 && ` × ${number(count)}`);
  const text = el(
    'div.grow',
    name,
    ' ',
    el('small.facts', itemFacts(content, itemId)),
    el('p.note', rich(content.items.get(itemId)?.description)),
  );
  return el('li.row', itemIcon(content, itemId), text, el('div.actions', ...actions));
}

/** @param {HTMLElement[]} rows @param {string} whenEmpty */
export const list = (rows, whenEmpty) =>
  rows.length > 0 ? el('ul.rows', ...rows) : el('p.empty', whenEmpty);

/**
 * A button that asks `question` first, for what cannot be undone.
 * @param {string} label
 * @param {string} question
 * @param {() => unknown} act
 */
export function waryButton(label, question, act) {
  const element = button(
    '.quiet',
    () => {
      const asks = element.classList.toggle('danger');
      element.textContent = asks ? question : label;
      if (!asks) return act();
    },
    label,
  );
  return element;
}
