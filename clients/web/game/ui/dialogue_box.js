import {button, el, fill, moveFocus, part, rich} from './dom.js';

/** @typedef {import('./dom.js').Child} Child */

const LETTER_MS = 22;

/** Shows what an NPC says, a letter at a time, and takes the player's answer. */
export class DialogueBox {
  #choices = part('dialogue-choices');
  #timer = 0;
  /** What Space or a tap does now. */
  #advance = () => {};
  /** Settles what is awaited with no answer. */
  #cancel = () => {};

  constructor() {
    part('dialogue-speech').onclick = () => this.#advance();
    part('dialogue-close').onclick = () => this.close();
  }

  get isOpen() {
    return !part('dialogue').hidden;
  }

  /** @param {string} speaker @param {Node} portrait */
  open(speaker, portrait) {
    fill(part('dialogue-speaker'), rich(speaker));
    fill(part('dialogue-portrait'), portrait);
    part('dialogue').hidden = false;
  }

  close() {
    clearInterval(this.#timer);
    part('dialogue').hidden = true;
    this.#cancel();
  }

  /**
   * Whether the player read on, and did not close the box.
   * @param {string} text
   * @returns {Promise<boolean>}
   */
  async say(text) {
    return (
      (await this.#show(text, (answer) => {
        this.#advance = () => answer(true);
        fill(this.#choices, button('.quiet', this.#advance, el('kbd', 'Space'), 'Next ▸'));
      })) ?? false
    );
  }

  /**
   * The value that the player chose, or undefined if the box was closed.
   * @template T
   * @param {string} text
   * @param {[Child, T][]} options
   * @param {...Child} terms Shown under the text, with the options.
   * @returns {Promise<T | undefined>}
   */
  choose(text, options, ...terms) {
    return this.#show(text, (answer) => {
      this.#advance = () => {};
      fill(part('dialogue-terms'), ...terms);
      fill(
        this.#choices,
        ...options.map(([label, value]) => button('.choice', () => answer(value), label)),
      );
      this.moveFocus(1);
    });
  }

  /** Finishes the typing, turns the page, or takes the option in focus. */
  confirm() {
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && this.#choices.contains(focused)) focused.click();
    else this.#advance();
  }

  /** @param {number} by */
  moveFocus(by) {
    moveFocus(this.#choices, by);
  }

  /**
   * @param {string} text
   * @param {(answer: (value: any) => void) => void} whenTyped
   * @returns {Promise<any>}
   */
  #show(text, whenTyped) {
    return new Promise((resolve) => {
      if (!this.isOpen) return resolve(undefined);
      this.#cancel = () => resolve(undefined);
      fill(part('dialogue-terms'));
      fill(this.#choices);
      this.#type(text, () =>
        whenTyped((value) => {
          fill(this.#choices);
          resolve(value);
        }),
      );
    });
  }

  /**
   * Unread letters are laid out unseen, so that no word jumps.
   * @param {string} text
   * @param {() => void} done
   */
  #type(text, done) {
    const line = rich(text);
    const runs = [...line.children].map((run) => ({run, letters: [...(run.textContent ?? '')]}));
    fill(part('dialogue-text'), line);
    /**
     * Returns whether that is all of them.
     * @param {number} count
     */
    const reveal = (count) => {
      for (const {run, letters} of runs) {
        const read = Math.max(count, 0);
        fill(run, letters.slice(0, read).join(''), el('span.unread', letters.slice(read).join('')));
        count -= letters.length;
      }
      return count >= 0;
    };
    const finish = () => {
      clearInterval(this.#timer);
      reveal(text.length);
      done();
    };
    const start = performance.now();
    this.#advance = finish;
    this.#timer = setInterval(
      () => reveal(Math.floor((performance.now() - start) / LETTER_MS)) && finish(),
      LETTER_MS,
    );
    reveal(0);
  }
}
