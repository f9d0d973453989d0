import {fill, moveFocus, part} from './dom.js';

/**
 * `render` is called again whenever the player's state changes.
 * @typedef {{title: string, render: () => import('./dom.js').Child[]}} Page
 */

/** The paper sheet on which the quest log, the bag and the other pages appear, one at a time. */
export class Sheet {
  /** @type {Page | undefined} */
  page;
  #body = part('sheet-body');

  /** @param {import('../../madang/index.js').Client} client */
  constructor(client) {
    part('sheet-close').onclick = () => this.close();
    client.on('content', () => this.refresh());
    client.on('frame', ({snapshot, quests, inventory, match}) => {
      if (snapshot || quests || inventory || match) this.refresh();
    });
  }

  /** @param {Page} page */
  open(page) {
    this.page = page;
    part('sheet').hidden = false;
    part('sheet-title').textContent = page.title;
    fill(this.#body, ...page.render());
  }

  /** @param {Page} page */
  toggle(page) {
    if (this.page === page) this.close();
    else this.open(page);
  }

  close() {
    this.page = undefined;
    part('sheet').hidden = true;
    fill(this.#body);
  }

  /** Draws the page again. The focus stays, unless its button now does something else. */
  refresh() {
    if (!this.page) return;
    const controls = () => [...this.#body.querySelectorAll('button, input')];
    const focused = document.activeElement;
    const at = controls().findIndex((control) => control === focused);
    const before = controls().length;
    const scrolled = this.#body.querySelector('.entries')?.scrollTop ?? 0;
    fill(this.#body, ...this.page.render());
    this.#body.querySelector('.entries')?.scrollTo(0, scrolled);
    const heir = controls()[at];
    const alike =
      heir?.textContent === focused?.textContent || heir?.className === focused?.className;
    if (heir instanceof HTMLElement && alike && controls().length === before) heir.focus();
  }

  /** @param {number} by */
  moveFocus(by) {
    moveFocus(this.#body, by);
  }
}
