// Directions and distances on the grid. x grows to the right and y grows upward.

/** @typedef {import('./types.js').Cell} Cell */

/** @type {Record<string, Cell>} */
export const STEPS = {
  DIRECTION_UP: {x: 0, y: 1},
  DIRECTION_UP_RIGHT: {x: 1, y: 1},
  DIRECTION_RIGHT: {x: 1, y: 0},
  DIRECTION_DOWN_RIGHT: {x: 1, y: -1},
  DIRECTION_DOWN: {x: 0, y: -1},
  DIRECTION_DOWN_LEFT: {x: -1, y: -1},
  DIRECTION_LEFT: {x: -1, y: 0},
  DIRECTION_UP_LEFT: {x: -1, y: 1},
};

/** Clockwise from up, as packed steps number them. */
export const DIRECTIONS = Object.keys(STEPS);

/** @param {string} direction */
export const isDiagonal = (direction) => STEPS[direction].x !== 0 && STEPS[direction].y !== 0;

/** Up, right, down and left. */
export const SIDES = DIRECTIONS.filter((direction) => !isDiagonal(direction));

/** @param {Cell} cell @param {string} direction */
export const ahead = (cell, direction) => ({
  x: cell.x + STEPS[direction].x,
  y: cell.y + STEPS[direction].y,
});

/** @param {Cell} a @param {Cell} b */
export const sameCell = (a, b) => a.x === b.x && a.y === b.y;

/**
 * As the server measures reach: a diagonal counts as one.
 * @param {Cell} a
 * @param {Cell} b
 */
export const distance = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

/**
 * The direction with the signs of `x` and `y`; undefined for 0, 0.
 * @param {Cell} offset
 */
export const directionOf = ({x, y}) =>
  DIRECTIONS.find((each) => sameCell(STEPS[each], {x: Math.sign(x), y: Math.sign(y)}));
