// What stands on blocked cells, and what grows on open ones.

import {GOLD, PAPER} from './pen.js';

/** @typedef {import('./pen.js').Pen} Pen */
/**
 * `luck` is from 0 up to 1, and makes each a little different.
 * @typedef {(pen: Pen, luck: number) => void} Scenery
 */

const LEAF_EDGE = '#2c5234';

/** @type {Scenery} */
export function drawTree(pen, luck) {
  const leaves = ['#4f9450', '#5ba257', '#468a4f'][Math.floor(luck * 3)];
  pen.oval(0, 0.38, 0.42, 0.13, '#00000022', '');
  pen.shape('M-.08 .1L-.11 .4H.11L.08 .1Z', '#7a5230');
  pen.shape(
    'M-.3 .2C-.62 .16 -.58 -.24 -.36 -.27C-.36 -.66 .34 -.68 .36 -.27C.6 -.24 .62 .16 .3 .2Q0 .3 -.3 .2',
    leaves,
    LEAF_EDGE,
  );
  pen.oval(-0.1, -0.32, 0.17, 0.11, '#ffffff22', '');
  if ((luck * 17) % 1 > 0.3) return;
  for (const [x, y] of [
    [-0.27, -0.02],
    [0.14, -0.3],
    [0.22, 0.04],
  ])
    pen.dot(x, y, 0.06, '#f8922e');
}

/** @type {Scenery} */
export function drawPine(pen, luck) {
  const leaves = luck < 0.5 ? '#3d8158' : '#478d5c';
  pen.oval(0, 0.38, 0.38, 0.12, '#00000022', '');
  pen.shape('M-.07 .2V.41H.07V.2Z', '#7a5230');
  pen.shape('M0 -.4L.48 .22Q0 .36 -.48 .22Z', leaves, LEAF_EDGE);
  pen.shape('M0 -.68L.34 -.12Q0 0 -.34 -.12Z', leaves, LEAF_EDGE);
}

/** @param {string} color @returns {Scenery} */
export const rock = (color) => (pen, luck) =>
  pen.at({mirror: luck < 0.5, scale: 1 + luck / 8}, () => {
    pen.oval(0, 0.36, 0.46, 0.12, '#00000026', '');
    pen.shape('M-.45 .3L-.42 -.1L-.2 -.4L.18 -.43L.42 -.14L.46 .3Q0 .46 -.45 .3', color, '#2b2633');
    pen.shape('M-.38 -.09L-.18 -.36L.16 -.39L.27 -.2L-.04 -.05Z', '#ffffff26', '');
    pen.line('M.1 .06L.2 .16L.16 .28', '#00000033');
  });

/** @type {Scenery} */
export function drawWall(pen, luck) {
  pen.box(-0.5, 0.4, 1, 0.18, '#00000020');
  pen.shape('M-.5 .1h1v.36h-1Z', '#cfa873');
  for (const x of [-0.3, 0, 0.3])
    pen.oval(x, 0.29 + (luck - 0.5) * x * 0.4, 0.11, 0.07, '#f1e4c8', '');
  pen.shape('M-.5 -.6h1v.75h-1Z', '#66748a');
  pen.line('M-.25 -.54V.09M0 -.54V.09M.25 -.54V.09', '#00000026', 0.05);
}

/** @type {Scenery} */
export function drawGrass(pen, luck) {
  if (luck < 0.75) return pen.line('M-.08 .04l-.03 -.1M0 .04V-.1M.08 .04l.03 -.1', '#00400024');
  for (const [x, y] of [
    [-0.05, 0],
    [0.05, 0],
    [0, -0.05],
    [0, 0.05],
  ]) {
    pen.dot(x, y, 0.042, luck < 0.9 ? PAPER : '#f7a8c0');
  }
  pen.dot(0, 0, 0.03, GOLD);
}

/** @type {Scenery} */
export function drawGravel(pen, luck) {
  if (luck > 0.88)
    return pen.shape('M-.1 .08L-.12 -.08L-.03 0L.03 -.18L.11 .08Z', '#8fdcf2', '#4a8fb0');
  pen.oval(0, 0, 0.08, 0.05, '#00000020', '');
  pen.oval(0.13, 0.07, 0.04, 0.03, '#00000020', '');
}

/**
 * A house with a tiled or a thatched roof, whose top left corner is the origin.
 * @param {Pen} pen @param {number} width @param {number} height @param {number} luck
 */
export function drawHouse(pen, width, height, luck) {
  const eaves = height - 0.95;
  pen.box(0.05, height - 0.15, width, 0.22, '#00000020');
  pen.shape(`M.14 ${eaves}H${width - 0.14}V${height - 0.16}H.14Z`, '#f6ead0');
  pen.shape(`M.04 ${height - 0.18}H${width - 0.04}v.16H.04Z`, '#b3aca0');
  for (let bay = 0; bay < width; bay++) {
    if (bay > 0) pen.line(`M${bay} ${eaves}v.75`, '#8a5a36', 0.08);
    pen.at({x: bay + 0.5, y: eaves + 0.26}, () => {
      const tall = bay === Math.floor(width / 2) ? 0.5 : 0.32;
      pen.shape(`M-.21 0h.42v${tall}h-.42Z`, '#ffe9a8', '#8a5a36');
      pen.line(`M-.07 0v${tall}M.07 0v${tall}M-.21 .16h.42`, '#8a5a36', 0.02);
    });
  }
  const thatched = luck < 0.35;
  const [tip, left, right] = [eaves - 0.08, 0.35, width - 0.35];
  pen.shape(
    `M${left} -.1Q${width / 2} .04 ${right} -.1Q${right + 0.1} ${tip - 0.3} ${width + 0.14} ${tip}` +
      `Q${width / 2} ${eaves + 0.36} -.14 ${tip}Q${left - 0.1} ${tip - 0.3} ${left} -.1`,
    thatched ? '#dcb765' : '#5d6b80',
  );
  for (let x = left + 0.1; x < right; x += 0.22) {
    pen.line(`M${x} .08L${x + (x - width / 2) * 0.12} ${eaves - 0.02}`, '#00000026', 0.04);
  }
  pen.line(`M${left} -.1Q${width / 2} .04 ${right} -.1`, thatched ? '#b08a3e' : '#d9dde3', 0.1);
}
