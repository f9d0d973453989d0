import {directionOf} from '../../madang/index.js';

/** @typedef {import('../../madang/types.js').Cell} Cell */

// A press shorter than this is one step, however fast the player walks.
const TAP_MS = 150;

/** Turns the keys and pad buttons that are held into steps. */
export class Steering {
  #client;
  /**
   * In the order of pressing.
   * @type {Map<string, Cell>}
   */
  #held = new Map();
  #timer = 0;

  /** @param {import('../../madang/index.js').Client} client */
  constructor(client) {
    this.#client = client;
    addEventListener('blur', () => this.#held.clear());
  }

  /** @param {string} key @param {Cell} step */
  press(key, step) {
    if (this.#held.has(key)) return;
    const {walker} = this.#client;
    const walking = this.#held.size > 0;
    this.#held.set(key, step);
    const first = [this.#direction()];
    walker.steer(() => first.pop() ?? (walking ? this.#direction() : undefined));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.#held.size > 0) walker.steer(() => first.pop() ?? this.#direction());
    }, TAP_MS);
  }

  /** @param {string} key */
  release(key) {
    this.#held.delete(key);
  }

  /**
   * The diagonal of two keys where the map allows it, or else the latest key that leads anywhere.
   */
  #direction() {
    const {map, walker} = this.#client;
    const steps = [...this.#held.values()].reverse();
    const sum = steps.reduce((a, b) => ({x: a.x + b.x, y: a.y + b.y}), {x: 0, y: 0});
    const wishes = [sum, ...steps]
      .map(directionOf)
      .filter((wish) => wish && map?.directions.includes(wish));
    return wishes.find((wish) => wish && map?.canStep(walker.position, wish)) ?? wishes[0];
  }
}
