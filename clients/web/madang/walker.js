import {ahead, isDiagonal, sameCell} from './directions.js';

/** @typedef {import('./types.js').Cell} Cell */

// How far the drawn player may run ahead of the server.
const MOST_SECONDS_AHEAD = 0.6;

/** Sends the player's steps at its speed, and predicts where they lead before the server says. */
export class Walker {
  #client;
  /**
   * Inputs that are not acked yet.
   * @type {{seq: number, direction: string, steps: boolean}[]}
   */
  #pending = [];
  /** @type {(() => string | undefined) | undefined} */
  #pilot;
  #dueAt = 0;
  #timer = 0;

  /** @param {import('./client.js').Client} client */
  constructor(client) {
    this.#client = client;
  }

  /**
   * The server's cell, plus the steps on their way that nothing blocks. A wrong guess lasts only
   * until its ack.
   * @returns {Cell & {facing: string}}
   */
  get position() {
    let {x, y, facing} = this.#client.view.me;
    for (const {direction, steps} of this.#pending) {
      facing = direction;
      if (steps && this.#canStep({x, y}, direction)) ({x, y} = ahead({x, y}, direction));
    }
    return {x, y, facing};
  }

  /**
   * Asks `pilot` for a direction whenever a step is due, until it gives none or another steers.
   * @param {() => string | undefined} pilot
   */
  steer(pilot) {
    this.#pilot = pilot;
    this.#stepWhenDue();
  }

  /**
   * Walks around walls, creatures and portals to the nearest cell that `isGoal`. Calls `arrived`
   * there, and just stops where there is no way, or once the player is on another map.
   * @param {(cell: Cell) => boolean} isGoal
   * @param {() => void} [arrived]
   */
  walkTo(isGoal, arrived) {
    const {mapId} = this.#client.view.room;
    this.steer(() => {
      const {map, view} = this.#client;
      if (view.room.mapId !== mapId) return undefined;
      const creatures = this.#blockers();
      /** @param {Cell} cell */
      const isAvoided = (cell) =>
        creatures.some((creature) => sameCell(creature, cell)) ||
        (!view.match && Boolean(map?.hasPortal(cell)) && !isGoal(cell));
      const path = map?.findPath(this.position, isGoal, isAvoided);
      if (arrived && path?.length === 0) queueMicrotask(arrived);
      return path?.[0];
    });
  }

  stop() {
    this.#pilot = undefined;
  }

  /** @param {string} direction */
  turn(direction) {
    this.#send({turn: direction}, direction, false);
  }

  /**
   * For the client, with each frame.
   * @param {import('./types.js').ServerFrame} frame
   */
  apply({ack = 0, snapshot}) {
    this.#pending = snapshot ? [] : this.#pending.filter(({seq}) => seq > ack);
  }

  #stepWhenDue() {
    clearTimeout(this.#timer);
    if (!this.#pilot) return;
    const now = performance.now();
    if (now >= this.#dueAt && this.#mayStep()) {
      const direction = this.#pilot();
      if (!direction) return this.stop();
      const stepMs =
        (isDiagonal(direction) ? 1000 * Math.SQRT2 : 1000) / this.#client.view.me.speed;
      // Timers run late. Counting from when the step was due keeps the speed right.
      this.#dueAt = (now - this.#dueAt < stepMs / 2 ? this.#dueAt : now) + stepMs;
      this.#send({move: direction}, direction, true);
    }
    this.#timer = setTimeout(() => this.#stepWhenDue(), Math.max(this.#dueAt - now, 15));
  }

  #mayStep() {
    const {map, view, status} = this.#client;
    if (status !== 'playing' || view.me.hp === 0 || view.me.speed === 0) return false;
    // A step sent behind one onto a portal would be taken in the next room, or refused.
    if (!view.match && this.#pending.length > 0 && map?.hasPortal(this.position)) return false;
    return this.#pending.length <= view.me.speed * MOST_SECONDS_AHEAD;
  }

  /** @param {Cell} from @param {string} direction */
  #canStep(from, direction) {
    const to = ahead(from, direction);
    return (
      this.#client.map?.canStep(from, direction) &&
      !this.#blockers().some((creature) => sameCell(creature, to))
    );
  }

  #blockers() {
    return this.#client.map?.data.creaturesBlock ? this.#client.view.others() : [];
  }

  /**
   * @param {import('./types.js').Input} input
   * @param {string} direction
   * @param {boolean} steps
   */
  #send(input, direction, steps) {
    const seq = this.#client.send(input);
    if (seq !== undefined) this.#pending.push({seq, direction, steps});
  }
}
