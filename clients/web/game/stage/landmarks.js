// A map says only which cells are blocked. This guesses what blocks them, from their shapes.

import {SIDES, ahead, sameCell} from '../../madang/index.js';

/** @typedef {import('../../madang/types.js').Cell} Cell */
/** @typedef {import('../../madang/index.js').GameMap} GameMap */
/**
 * A `block` fills its bounds, a `blob` does not, and a `mass` is large or touches the map's edge.
 * @typedef {{shape: 'block' | 'blob' | 'speck' | 'mass', left: number, top: number, width: number,
 *   height: number}} Landmark
 */

const LARGEST_LANDMARK = 30;
const MOST_TRAILS = 12;

/**
 * The landmark that the blocked `cell` is part of.
 * @param {GameMap} map
 * @param {Cell} cell
 * @returns {Landmark}
 */
export function landmarkAt(map, cell) {
  const cells = [cell];
  for (const each of cells) {
    if (!map.contains(each) || cells.length > LARGEST_LANDMARK) {
      return {shape: 'mass', left: cell.x, top: cell.y, width: 1, height: 1};
    }
    const beside = SIDES.map((side) => ahead(each, side)).filter((next) => map.isBlocked(next));
    cells.push(...beside.filter((next) => !cells.some((known) => sameCell(known, next))));
  }
  const [xs, ys] = [cells.map(({x}) => x), cells.map(({y}) => y)];
  const [left, top] = [Math.min(...xs), Math.max(...ys)];
  const [width, height] = [Math.max(...xs) - left + 1, top - Math.min(...ys) + 1];
  const whole = cells.length === width * height ? 'block' : 'blob';
  return {
    shape: width < 2 || height < 2 || cells.length < 4 ? 'speck' : whole,
    left,
    top,
    width,
    height,
  };
}

/**
 * Footpaths that join the map's portals and NPCs.
 * @param {GameMap} map
 */
export function trailsOf(map) {
  const stops = [...(map.data.portals ?? []), ...(map.data.npcs ?? [])].slice(0, MOST_TRAILS);
  /** @type {Cell[][]} */
  const trails = [];
  for (const {x = 0, y = 0} of stops) {
    const trodden = new Set(trails.flat().map((cell) => `${cell.x},${cell.y}`));
    const trail = [{x, y}];
    const path =
      trails.length > 0 ? map.findPath({x, y}, (cell) => trodden.has(`${cell.x},${cell.y}`)) : [];
    for (const step of path ?? []) trail.push(ahead(trail[trail.length - 1], step));
    trails.push(trail);
  }
  return trails;
}
