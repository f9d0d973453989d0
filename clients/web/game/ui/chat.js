import {el, part} from './dom.js';

const MOST_LINES = 6;

/** The chat log, and the line in which the player writes. */
export class Chat {
  #input = /** @type {HTMLInputElement} */ (part('chat-input'));

  /** @param {import('../../madang/index.js').Client} client */
  constructor(client) {
    const log = part('chat-log');
    client.on('event', ({kind, actor = 0, text}) => {
      if (kind !== 'EVENT_KIND_CHAT') return;
      log.append(el('li', el('b', client.view.entities.get(actor)?.name ?? '?'), ' ', text));
      if (log.children.length > MOST_LINES) log.firstChild?.remove();
    });
    part('chat-form').onsubmit = (event) => {
      event.preventDefault();
      if (this.#input.value.trim()) client.send({chat: this.#input.value});
      this.#input.value = '';
      this.#input.blur();
    };
    this.#input.onblur = () => (this.#input.hidden = true);
  }

  write() {
    this.#input.hidden = false;
    this.#input.focus();
  }
}
