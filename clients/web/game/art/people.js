import {GOLD, INK, PAPER, chance, pick, tint} from './pen.js';

/** @typedef {import('./pen.js').Pen} Pen */
/**
 * `facing` is a step, with y upward. `stride` swings between -1 and 1 during a walk.
 * @typedef {{facing: import('../../madang/types.js').Cell, stride: number, seconds: number}} Pose
 */
/**
 * @typedef {{cloth: string, hair: string, skin?: string, extra?: import('./pen.js').Picture}}
 *   Outfit
 */

const HAIRS = ['#2f2623', '#4a3226', '#6b4226', '#23283a'];

/** @param {Pen} pen @param {string} color */
function wideHat(pen, color) {
  pen.oval(0, -0.42, 0.38, 0.08, color);
  pen.shape('M-.16 -.43L-.13 -.64H.13L.16 -.43Q0 -.38 -.16 -.43', color);
}

/** @type {Record<string, Outfit>} */
const OUTFITS = {
  elder: {
    cloth: '#a078b8',
    hair: '#dedad6',
    extra(pen) {
      pen.line('M-.2 -.58L.22 -.54', GOLD, 0.05);
      pen.oval(0, -0.55, 0.11, 0.09, '#dedad6');
      pen.line('M.33 .4V.04Q.33 -.05 .25 -.01', '#7a5230', 0.055);
    },
  },
  smith: {
    cloth: '#7a5a44',
    hair: HAIRS[0],
    skin: '#e5ad7f',
    extra(pen) {
      pen.line('M-.24 -.35Q0 -.41 .24 -.35', '#d9483b', 0.07);
      pen.line('M.28 .2L.38 -.08', '#7a5230', 0.055);
      pen.shape('M.29 -.2L.52 -.12L.47 .01L.24 -.07Z', '#9aa3ad');
    },
  },
  peddler: {
    cloth: '#3f9a8c',
    hair: HAIRS[1],
    extra(pen) {
      wideHat(pen, '#e3bf72');
      for (const x of [-0.22, 0.22]) pen.oval(x, -0.52, 0.07, 0.07, PAPER);
    },
  },
  scarecrow: {
    cloth: '#c9763d',
    hair: '#e8c65a',
    skin: '#ecd9a8',
    extra(pen) {
      pen.line('M-.46 .06H-.2M.2 .06H.46', '#7a5230', 0.07);
      pen.line('M-.46 .06l-.07 -.06m.07 .06l-.07 .07M.46 .06l.07 -.06m-.07 .06l.07 .07', '#e8c65a');
      pen.shape('M-.4 -.35L0 -.68L.4 -.35Q0 -.28 -.4 -.35', '#e3bf72');
    },
  },
};

/**
 * @param {string} name
 * @param {string} [cloth]
 * @returns {Outfit}
 */
export const playerOutfit = (name, cloth = tint(name, 55)) => ({
  cloth,
  hair: HAIRS[Math.floor(chance(name, 'hair') * HAIRS.length)],
});

/**
 * @param {string | undefined} look
 * @param {number} id
 * @returns {Outfit}
 */
export const npcOutfit = (look, id) =>
  pick(OUTFITS, look, {...playerOutfit(`npc ${id}`), extra: (pen) => wideHat(pen, '#3d3a45')});

/** @param {Pen} pen @param {string} skin @param {number} stride */
function drawLimbs(pen, skin, stride) {
  for (const side of [-1, 1]) {
    pen.oval(side * 0.1, 0.36 + side * stride * 0.04, 0.08, 0.055, PAPER);
    pen.oval(side * 0.23, 0.15 - side * stride * 0.05, 0.06, 0.07, skin);
  }
}

/**
 * @param {Pen} pen
 * @param {{cloth: string, hair: string, skin: string}} colors
 * @param {Pose['facing']} facing
 */
function drawFigure(pen, {cloth, hair, skin}, facing) {
  const away = facing.y > 0;
  pen.shape('M-.15 -.04H.15Q.22 .14 .23 .31Q0 .38 -.23 .31Q-.22 .14 -.15 -.04', cloth);
  if (!away) pen.line('M-.09 .01L.02 .13L.09 .01M.02 .13l.05 .11', PAPER, 0.04);

  pen.oval(0, -0.23, 0.26, 0.24, away ? hair : skin);
  if (away) return;
  pen.shape('M-.26 -.2C-.3 -.58 .3 -.58 .26 -.2Q.12 -.26 .04 -.36Q-.08 -.25 -.26 -.2', hair);
  const gaze = facing.x * 0.07;
  for (const side of [-1, 1]) {
    pen.oval(gaze + side * 0.09, -0.17, 0.026, 0.036, INK, '');
    pen.dot(gaze / 2 + side * 0.16, -0.1, 0.036, '#f5978866');
  }
  pen.line(`M${gaze - 0.03} -.09q.03 .03 .06 0`, INK, 0.02);
}

/**
 * @param {Pen} pen
 * @param {Outfit} outfit
 * @param {Pose} pose
 */
export function drawPerson(pen, {cloth, hair, skin = '#ffd9b3', extra}, {facing, stride}) {
  const swing = Math.round(stride * 4) / 4;
  pen.stamp(
    `limbs ${skin} ${swing}`,
    () => ({left: -0.33, top: 0, right: 0.33, bottom: 0.5}),
    (pen) => drawLimbs(pen, skin, swing),
  );
  pen.stamp(
    `figure ${cloth} ${hair} ${skin} ${facing.x} ${facing.y}`,
    () => ({left: -0.31, top: -0.53, right: 0.31, bottom: 0.39}),
    (pen) => drawFigure(pen, {cloth, hair, skin}, facing),
  );
  extra?.(pen);
}
