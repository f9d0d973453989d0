import {DIRECTIONS, ahead} from './directions.js';

/** @typedef {import('./types.js').Entity} Entity */

/**
 * What the fields that JSON leaves out stand for.
 * @type {Entity}
 */
export const BLANK = {
  handle: 0,
  kind: '',
  x: 0,
  y: 0,
  facing: 'DIRECTION_DOWN',
  contentId: 0,
  name: '',
  hp: 0,
  maxHp: 0,
  speed: 0,
  count: '0',
  owner: 0,
  role: '',
  carried: false,
  kept: false,
  state: '',
};

/** What the server has told this player: the sum of its frames. */
export class Replica {
  /**
   * By handle. An entity is the same object for as long as it is in view.
   * @type {Map<number, Entity>}
   */
  entities = new Map();
  /** The player's own entity. */
  me = BLANK;
  /** @type {import('./types.js').RoomInfo} */
  room = {contentVersion: ''};
  /** @type {import('./types.js').Self} */
  self = {};
  /** @type {import('./types.js').Match | undefined} */
  match;
  /**
   * When the match's phase ends, on the clock of `performance.now()`.
   * @type {number | undefined}
   */
  deadline;
  /**
   * By quest id.
   * @type {Map<number, import('./types.js').QuestProgress>}
   */
  quests = new Map();
  /** @type {import('./types.js').Inventory} */
  inventory = {};

  /**
   * @param {import('./types.js').ServerFrame} frame
   * @param {(event: import('./types.js').Event) => void} onEvent Runs while the entities that the
   *   event names are still in view.
   */
  apply(frame, onEvent) {
    if (frame.snapshot) {
      this.entities.clear();
      this.room = frame.snapshot.room;
      this.self = {};
      this.match = this.deadline = undefined;
    }
    for (const entity of frame.entered ?? [])
      this.entities.set(entity.handle, {...BLANK, ...entity});
    if (frame.snapshot) this.me = this.#inView(frame.snapshot.self);
    for (const step of frame.steps ?? []) {
      const entity = this.#inView(step >>> 3);
      const facing = DIRECTIONS[step & 7];
      Object.assign(entity, ahead(entity, facing), {facing});
    }
    for (const change of frame.changes ?? []) Object.assign(this.#inView(change.handle), change);
    for (const event of frame.events ?? []) onEvent(event);
    for (const handle of frame.left ?? []) this.entities.delete(handle);

    this.self = frame.self ?? this.self;
    this.inventory = frame.inventory ?? this.inventory;
    for (const quest of frame.quests ?? []) this.quests.set(quest.questId, quest);
    if (frame.match) {
      this.match = frame.match;
      this.deadline = frame.match.remainingMs && performance.now() + frame.match.remainingMs;
    }
  }

  /** @param {string} kind Such as "ENTITY_KIND_NPC". */
  ofKind(kind) {
    return [...this.entities.values()].filter((entity) => entity.kind === kind);
  }

  /** The living players and monsters, other than the player. */
  others() {
    return [...this.entities.values()].filter((entity) => entity.hp > 0 && entity !== this.me);
  }

  /** The prop in the player's hands. */
  held() {
    return this.ofKind('ENTITY_KIND_PROP').find((prop) => prop.owner === this.me.handle);
  }

  /** @param {number} handle */
  #inView(handle) {
    const entity = this.entities.get(handle);
    if (!entity) throw new Error(`the frame names handle ${handle}, which is not in view`);
    return entity;
  }
}
