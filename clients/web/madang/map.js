import {DIRECTIONS, SIDES, ahead, sameCell} from './directions.js';

/** @typedef {import('./types.js').Cell} Cell */
/** @typedef {import('./content.js').Named} Named */
/** @typedef {{x?: number, y?: number, width: number, height: number}} Area */
/**
 * @typedef {Named & {directions: number, creaturesBlock?: boolean,
 *   npcs?: (Partial<Cell> & {npcId?: number})[], portals?: (Partial<Cell> & {toMap?: number})[],
 *   zones?: (Named & {area: Area})[]}} MapData
 */
/**
 * @typedef {{mapId?: number, minX?: number, minY?: number, width: number, height: number,
 *   blocked: string}} Walls
 */

const MOST_CELLS_SEARCHED = 4000;

/** One map: its walls, and the ways through them. */
export class GameMap {
  #bits;

  /** @param {MapData} data @param {Walls} walls */
  constructor(data, walls) {
    this.data = data;
    /** The lower left cell. */
    this.min = {x: walls.minX ?? 0, y: walls.minY ?? 0};
    this.width = walls.width;
    this.height = walls.height;
    /** The directions in which creatures can step. */
    this.directions = data.directions === 8 ? DIRECTIONS : SIDES;
    this.#bits = atob(walls.blocked);
  }

  /** @param {Cell} cell */
  contains({x, y}) {
    const {min, width, height} = this;
    return x >= min.x && x < min.x + width && y >= min.y && y < min.y + height;
  }

  /**
   * Cells outside the map are blocked.
   * @param {Cell} cell
   */
  isBlocked(cell) {
    if (!this.contains(cell)) return true;
    const index = this.#indexOf(cell);
    return ((this.#bits.charCodeAt(index >> 3) >> (index & 7)) & 1) === 1;
  }

  /**
   * Whether the walls allow the step. A diagonal cuts no corner.
   * @param {Cell} from
   * @param {string} direction
   */
  canStep(from, direction) {
    const to = ahead(from, direction);
    return ![to, {x: to.x, y: from.y}, {x: from.x, y: to.y}].some((cell) => this.isBlocked(cell));
  }

  /** @param {Cell} cell */
  hasPortal(cell) {
    return (this.data.portals ?? []).some(({x = 0, y = 0}) => sameCell({x, y}, cell));
  }

  /**
   * The fewest steps to a cell that `isGoal`, or undefined where none is near.
   * @param {Cell} from
   * @param {(cell: Cell) => boolean} isGoal
   * @param {(cell: Cell) => boolean} [isAvoided]
   * @returns {string[] | undefined}
   */
  findPath(from, isGoal, isAvoided = () => false) {
    const seen = new Set([this.#indexOf(from)]);
    const reached = [{cell: from, direction: '', parent: 0}];
    for (let at = 0; at < Math.min(reached.length, MOST_CELLS_SEARCHED); at++) {
      const {cell} = reached[at];
      if (isGoal(cell)) {
        const path = [];
        for (let back = at; back > 0; back = reached[back].parent)
          path.push(reached[back].direction);
        return path.reverse();
      }
      for (const direction of this.directions) {
        const next = ahead(cell, direction);
        if (seen.has(this.#indexOf(next)) || !this.canStep(cell, direction)) continue;
        seen.add(this.#indexOf(next));
        if (!isAvoided(next)) reached.push({cell: next, direction, parent: at});
      }
    }
    return undefined;
  }

  /** @param {Cell} cell */
  #indexOf({x, y}) {
    return (y - this.min.y) * this.width + (x - this.min.x);
  }
}
