// The histories that the services keep, newest first.

import {button, el, rich} from '../../game/ui/dom.js';
import {itemName, number, questTitle} from '../../game/ui/words.js';
import {Card, enumWords, moment, playerLink, table} from '../ui.js';

/** @typedef {import('../session.js').Session} Session */
/** @typedef {import('../../game/ui/dom.js').Child} Child */
/**
 * @typedef {object} Source
 * @property {(page: object) => Promise<any>} read
 * @property {string} list The answer's field that has the lines.
 * @property {string} subject The heading over what `describe` says.
 * @property {(line: any) => Child} describe
 * @property {string} whenEmpty
 */

const PAGE_SIZE = 15;

/** A card that shows one page of a history. */
export class History extends Card {
  #source;
  // The tokens of the pages up to the one on show.
  #pages = [''];

  /** @param {string} name @param {Source} source */
  constructor(name, source) {
    super(name);
    this.#source = source;
    this.element.classList.add('record');
  }

  async refresh() {
    const {read, list, subject, describe, whenEmpty} = this.#source;
    const pageToken = this.#pages.at(-1);
    const page = await read({pageSize: PAGE_SIZE, pageToken});
    if (pageToken !== this.#pages.at(-1)) return;
    /** @type {{time: string, actor: string, reason?: string}[]} */
    const lines = page[list] ?? [];
    const pages = this.#pages;
    /** @param {string} label @param {string[]} to */
    const turn = (label, to) =>
      button(
        '.quiet',
        () => {
          this.#pages = to;
          return this.load(() => this.refresh());
        },
        label,
      );
    this.show([page, pages], () => [
      table(
        ['When', subject, 'Why', 'By'],
        lines.map((line) => [moment(line.time), describe(line), line.reason, line.actor]),
        whenEmpty,
      ),
      el(
        'div.actions',
        pages.length > 1 && turn('‹ Newer', pages.slice(0, -1)),
        page.nextPageToken && turn('Older ›', [...pages, page.nextPageToken]),
      ),
    ]);
  }
}

/** @type {(session: Session, playerId: string) => Source} */
export const ledger = (session, playerId) => ({
  read: (page) => session.call('inventory', 'ListLedger', {playerId, ...page}),
  list: 'entries',
  subject: 'Change',
  /** @param {import('../types.js').LedgerEntry} entry */
  describe: ({account, itemId, delta, requestId = ''}) =>
    Object.assign(
      el(
        'span',
        delta.startsWith('-')
          ? el('b.failed', `−${number(delta.slice(1))} `)
          : el('b.ready', `+${number(delta)} `),
        account === 'ACCOUNT_EXP' ? 'EXP' : rich(itemName(session.content, itemId)),
        account === 'ACCOUNT_WORN' && el('span.tag', 'worn'),
        account === 'ACCOUNT_MAIL' && el('span.tag', 'mail'),
      ),
      {title: requestId},
    ),
  whenEmpty: 'The ledger is empty.',
});

/**
 * With an empty id, it is everyone's.
 * @type {(session: Session, playerId: string) => Source}
 */
export const supportRecord = (session, playerId) => ({
  read: (page) => session.call('support', 'ListActions', {playerId, ...page}),
  list: 'actions',
  subject: 'Action',
  /** @param {import('../types.js').SupportAction} action */
  describe: (action) =>
    el(
      'span',
      el('b', enumWords(action.kind)),
      !playerId && el('span', ' ', playerLink(action.playerId)),
      action.endTime && el('span', ' until ', moment(action.endTime)),
    ),
  whenEmpty: 'No ban, reset, token or erasure so far.',
});

/** @type {(session: Session, playerId: string) => Source} */
export const questRecord = (session, playerId) => ({
  read: (page) => session.call('quest', 'ListQuestActions', {playerId, ...page}),
  list: 'actions',
  subject: 'Change',
  /** @param {import('../types.js').QuestAction} action */
  describe({before, after}) {
    const [from, to] = [before, after].map(({state}) => enumWords(state) || 'not taken');
    return el('span', el('b', rich(questTitle(after))), `: ${from} → ${to}`);
  },
  whenEmpty: 'No quest has been set by hand.',
});
