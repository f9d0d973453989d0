// The parts that the console's pages are made of. Like the game's, they are nodes and text alone.

import {button, el, fill} from '../game/ui/dom.js';
import {sentenceOf} from '../game/ui/notices.js';
import {Refusal} from '../madang/index.js';

/** @typedef {import('../game/ui/dom.js').Child} Child */

/**
 * A refusal as a sentence. Anything else is a bug, and is thrown on.
 * @param {unknown} why
 */
export function explain(why) {
  if (!(why instanceof Refusal)) throw why;
  return sentenceOf(why);
}

/** A titled box. What it shows stays, dimmed, while it cannot be brought up to date. */
export class Card {
  heading = el('h2');
  tools = el('div.actions');
  body = el('div.body');
  #problem = el('p.problem');
  #shown = '';

  /** @param {string} name Its class, and its heading. */
  constructor(name) {
    this.heading.textContent = name;
    this.element = el(
      `section.card.${name.toLowerCase().replaceAll(' ', '-')}`,
      el('header', this.heading, this.tools),
      this.#problem,
      this.body,
    );
    this.element.setAttribute('aria-label', name);
    this.#problem.setAttribute('role', 'alert');
  }

  /**
   * Draws the body only when `facts` have changed, so that clicks and selections survive.
   * @param {unknown} facts
   * @param {() => Child[]} render
   */
  show(facts, render) {
    if (this.#shown === JSON.stringify(facts)) return;
    this.#shown = JSON.stringify(facts);
    const focused = [...this.body.querySelectorAll('a, button')].findIndex((each) =>
      each.matches(':focus'),
    );
    fill(this.body, ...render());
    const heir = this.body.querySelectorAll('a, button')[focused];
    if (heir instanceof HTMLElement) heir.focus({preventScroll: true});
  }

  /**
   * Runs `work`, and shows its refusal if there is one.
   * @param {() => Promise<unknown>} work
   */
  async load(work) {
    this.#problem.textContent = await work().then(() => '', explain);
  }

  /**
   * Loads again and again until `signal` aborts, but not in a hidden tab.
   * @param {AbortSignal} signal
   * @param {number} pauseMs
   * @param {() => Promise<unknown>} work
   */
  async poll(signal, pauseMs, work) {
    while (!signal.aborted) {
      if (!document.hidden) await this.load(work);
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
  }
}

/** @param {string} words */
export const empty = (words) => el('p.empty', words);

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @param {string} whenEmpty
 */
export function table(headings, rows, whenEmpty) {
  if (rows.length === 0) return empty(whenEmpty);
  return el(
    'table',
    el('thead', el('tr', ...headings.map((heading) => el('th', heading)))),
    el('tbody', ...rows.map((cells) => el('tr', ...cells.map((cell) => el('td', cell))))),
  );
}

/** @param {[string, Child][]} pairs Those with no value are left out. */
export const facts = (pairs) =>
  el(
    'dl.facts',
    ...pairs.map(([name, value]) => value && el('div', el('dt', name), el('dd', value))),
  );

/**
 * A button that shows whether it is the chosen one of its list.
 * @param {string} classes
 * @param {boolean} chosen
 * @param {() => unknown} choose
 * @param {...Child} children
 */
export function option(classes, chosen, choose, ...children) {
  const element = button(classes, choose, ...children);
  element.setAttribute('aria-pressed', `${chosen}`);
  return element;
}

/** @param {string} playerId */
export const playerAddress = (playerId) => `#${new URLSearchParams({players: playerId})}`;

/** @param {string} playerId @param {string} [label] */
export const playerLink = (playerId, label = playerId) =>
  Object.assign(el('a', label), {href: playerAddress(playerId)});

/**
 * A time in the operator's own zone, with UTC as its tooltip.
 * @param {string} timestamp
 */
export function moment(timestamp) {
  const words = new Date(timestamp).toLocaleString('sv');
  return Object.assign(el('time', words), {title: timestamp});
}

/** "QUEST_STATE_ACTIVE", less its two words of prefix, as "active". */
export const enumWords = (name = '') => name.split('_').slice(2).join(' ').toLowerCase();

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string} version */
export const versionTag = (version) =>
  Object.assign(el('code', version.slice(0, 8)), {title: version});

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Element} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}
