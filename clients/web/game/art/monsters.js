import {GOLD, INK, PAPER, pick, tint} from './pen.js';

/** @typedef {import('./pen.js').Pen} Pen */
/**
 * Each faces right.
 * @typedef {(pen: Pen, seconds: number, color: string) => void} Figure
 */

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 */
function eyes(pen, x, y, apart = 0.1) {
  for (const side of [-1, 1]) {
    pen.oval(x + side * apart, y, 0.035, 0.05, INK, '');
    pen.dot(x + side * apart + 0.012, y - 0.018, 0.013, PAPER);
  }
}

/** @type {Record<string, Figure>} */
const BODIES = {
  slime(pen, seconds, color) {
    const top = -0.38 + Math.sin(seconds * 5) * 0.05;
    pen.shape(`M-.34 .26C-.4 ${top} .4 ${top} .34 .26Q.34 .38 0 .38T-.34 .26`, color);
    pen.oval(-0.13, -0.04, 0.07, 0.045, '#ffffff88', '');
    eyes(pen, 0.06, 0.12);
  },
  mole(pen) {
    pen.shape('M-.28 .32C-.36 -.44 .36 -.44 .28 .32Z', '#7d6a63');
    pen.oval(0.04, 0.06, 0.12, 0.085, '#e8cdb8', '');
    pen.oval(0.05, 0.01, 0.055, 0.04, '#f08a8a');
    eyes(pen, 0.04, -0.08, 0.11);
    pen.shape('M-.4 .38Q-.36 .2 -.2 .27Q0 .17 .2 .27Q.36 .2 .4 .38Z', '#a97c50');
    for (const x of [-0.17, 0.2]) pen.oval(x, 0.23, 0.075, 0.05, '#f3b6a6');
  },
  bird(pen, seconds) {
    pen.line('M-.06 .26V.38M.08 .26V.38');
    pen.shape('M-.2 .02L-.44 -.1L-.4 .1L-.2 .18Z', '#7a5230');
    pen.oval(0, 0.04, 0.27, 0.25, '#bd8a55');
    pen.oval(0.07, 0.15, 0.15, 0.11, '#f6e7c8', '');
    pen.line('M-.06 -.07H.22', INK, 0.1);
    pen.dot(0.13, -0.07, 0.03, PAPER);
    pen.shape('M.25 -.05L.39 .01L.25 .06Z', GOLD);
    pen.oval(-0.11, 0.09 + Math.sin(seconds * 12) * 0.02, 0.12, 0.08, '#8d6038');
  },
  boar(pen) {
    for (const x of [-0.22, 0.16]) pen.line(`M${x} .2V.35`, INK, 0.11);
    pen.shape('M-.3 -.12l.04 -.16l.1 .06l.07 -.12l.09 .1l.1 -.09l.08 .2Z', '#4f3a2e');
    pen.oval(0, 0.05, 0.39, 0.26, '#86603f');
    pen.shape('M.08 -.14L.13 -.3L.24 -.14', '#86603f');
    pen.oval(0.37, 0.08, 0.08, 0.1, '#e79c8d');
    pen.shape('M.24 .2Q.15 .14 .19 .02Q.24 .11 .3 .14Z', PAPER);
    pen.dot(0.23, -0.04, 0.03);
  },
  wisp(pen, seconds) {
    const sway = Math.sin(seconds * 6) * 0.07;
    pen.dot(0, 0.02, 0.44, '#7fdcff26');
    pen.shape(
      `M${sway} -.46C.1 -.2 .28 -.14 .26 .08C.22 .38 -.22 .38 -.26 .08C-.28 -.14 -.06 -.2 ${sway} -.46`,
      '#63c7f5',
      '#2f7fb8',
    );
    pen.oval(0, 0.1, 0.17, 0.16, '#d9f6ff', '');
    eyes(pen, 0.02, 0.09, 0.07);
  },
  ogre(pen) {
    pen.line('M.3 .22L.5 -.26', INK, 0.17);
    pen.line('M.3 .22L.5 -.26', '#a97c50', 0.11);
    for (const x of [-0.16, 0.16]) pen.oval(x, 0.36, 0.11, 0.06, '#d65f4c');
    pen.oval(0, 0.08, 0.33, 0.27, '#d65f4c');
    pen.shape('M-.32 .15H.32L.26 .33L.12 .28L0 .36L-.12 .28L-.26 .33Z', GOLD);
    pen.shape('M-.08 -.46L0 -.72L.08 -.46Z', PAPER);
    pen.oval(0, -0.25, 0.29, 0.25, '#e2705b');
    eyes(pen, 0.03, -0.26, 0.11);
    pen.line('M-.15 -.36l.11 .03M.2 -.36l-.11 .03M-.09 -.13H.15');
    pen.shape('M-.09 -.13l.03 -.07l.03 .07M.09 -.13l.03 -.07l.03 .07', PAPER, '');
  },
};

/**
 * @param {Pen} pen
 * @param {string | undefined} look
 * @param {number} id
 * @param {import('./people.js').Pose} pose
 */
export function drawMonster(pen, look, id, {facing, seconds}) {
  const body = pick(BODIES, look, BODIES.slime);
  pen.at({mirror: facing.x < 0}, () => body(pen, seconds, tint(`monster ${id}`)));
}
