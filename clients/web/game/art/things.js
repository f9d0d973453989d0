// Items, props, portals and projectiles.

import {MONEY, clientField} from '../../madang/index.js';
import {GOLD, INK, PAPER, pick, tint} from './pen.js';

/** @typedef {import('./pen.js').Pen} Pen */
/** @typedef {import('../../madang/index.js').Content} Content */

/** @type {Record<string, (pen: Pen, color: string, seconds: number) => void>} */
const THINGS = {
  coin(pen) {
    pen.oval(0, 0, 0.3, 0.3, GOLD);
    pen.oval(0, 0, 0.22, 0.22, '', '#d99a1c');
    pen.shape('M-.08 -.08h.16v.16h-.16Z', '#a86f12');
  },
  sword(pen, color) {
    pen.shape('M-.16 .06L.2 -.32L.35 -.35L.32 -.2L-.06 .16Z', '#dfe8ee');
    pen.line('M-.12 .12L-.3 .3', INK, 0.1);
    pen.line('M-.23 -.02L.02 .23', color, 0.09);
  },
  hoe(pen) {
    pen.line('M-.3 .32L-.04 .02', '#a97c50', 0.12);
    pen.line('M-.04 .02L.1 -.26', INK, 0.05);
    pen.shape('M.02 -.34L.34 -.26L.3 .1Z', '#aab4bd');
  },
  hat(pen, color) {
    pen.oval(0, 0.13, 0.38, 0.12, color);
    pen.shape('M-.2 .11C-.22 -.36 .22 -.36 .2 .11Q0 .18 -.2 .11', color);
    pen.line('M-.18 .05Q0 .12 .18 .05', PAPER, 0.05);
  },
  vest(pen, color) {
    pen.shape(
      'M-.11 -.29L0 -.16L.11 -.29L.35 -.17L.29 .02L.21 0V.31H-.21V0L-.29 .02L-.35 -.17Z',
      color,
    );
    pen.line('M0 -.12V.27', PAPER);
  },
  potion(pen, color) {
    pen.shape('M-.08 -.34h.16v.22h-.16Z', '#d8b384');
    pen.oval(0, 0.08, 0.25, 0.25, color);
    pen.oval(-0.09, 0, 0.05, 0.07, '#ffffffaa', '');
  },
  fruit(pen) {
    pen.oval(0, 0.05, 0.3, 0.25, '#f28a2e');
    pen.shape('M0 -.22L.2 -.22L.08 -.13L0 -.04L-.08 -.13L-.2 -.22ZV-.31', '#5f9a45');
  },
  radish(pen) {
    pen.shape(
      'M0 -.12Q-.3 -.26 -.16 -.38Q-.02 -.36 0 -.2Q.04 -.38 .18 -.38Q.3 -.24 0 -.12',
      '#6cb04e',
    );
    pen.shape('M-.17 -.04C-.17 -.22 .17 -.22 .17 -.04Q.17 .24 0 .38Q-.17 .24 -.17 -.04', PAPER);
  },
  straw(pen) {
    pen.shape('M-.22 -.3Q0 -.38 .22 -.3L.08 0L.24 .32Q0 .38 -.24 .32L-.08 0Z', '#edcb62');
    pen.line('M-.1 0H.1', '#b5482f', 0.07);
  },
  gem(pen, color) {
    pen.shape('M-.17 -.24H.17L.31 -.06L0 .3L-.31 -.06Z', color);
    pen.line('M-.24 -.06H.24M-.08 -.06L0 .2L.08 -.06', '#ffffff99', 0.025);
  },
  crate(pen, color) {
    pen.shape('M-.27 -.2h.54v.54h-.54Z', '#cf9f62');
    pen.line('M-.2 -.13L.2 .27M.2 -.13L-.2 .27', color, 0.07);
  },
  jar(pen) {
    pen.shape('M-.18 -.2C-.42 0 -.3 .3 -.16 .36H.16C.3 .3 .42 0 .18 -.2Z', '#7c4a2d');
    pen.oval(0, -0.22, 0.22, 0.075, '#96603c');
    pen.line('M-.18 .05q.09 -.08 .18 0t.18 0', '#c08b5c');
  },
  extinguisher(pen) {
    pen.line('M-.1 -.33H.08M0 -.33V-.2M0 -.27Q.28 -.27 .26 .06', INK, 0.06);
    pen.shape('M-.15 .36V-.08C-.15 -.28 .15 -.28 .15 -.08V.36Z', '#e0443a');
    pen.box(-0.13, 0.02, 0.26, 0.15, PAPER);
  },
  fire(pen, _, seconds) {
    const sway = Math.sin(seconds * 9) * 0.07;
    pen.dot(0, 0.1, 0.48, '#ffb03a30');
    pen.line('M-.24 .36L.24 .28M.24 .36L-.24 .28', '#6b4226', 0.09);
    pen.shape(
      `M${sway} -.42C.1 -.16 .3 -.1 .26 .12C.2 .36 -.2 .36 -.26 .12Q-.28 -.04 -.16 -.16L-.1 -.06Z`,
      '#f2682e',
      '#b5391f',
    );
    pen.shape(`M${-sway} -.06C.22 .16 .12 .28 0 .28S-.2 .16 ${-sway} -.06`, GOLD, '');
  },
};

/** @param {import('../../madang/content.js').Item | undefined} item */
function usualLook(item) {
  if (item?.kind === 'ITEM_KIND_WEAPON') return THINGS.sword;
  if (item?.kind === 'ITEM_KIND_ARMOR') return item.slot === 'helmet' ? THINGS.hat : THINGS.vest;
  return item?.kind === 'ITEM_KIND_CONSUMABLE' ? THINGS.potion : THINGS.gem;
}

/**
 * @param {Pen} pen
 * @param {Content} content
 * @param {number} id
 */
export function drawItem(pen, content, id) {
  const item = content.items.get(id);
  const draw =
    id === MONEY ? THINGS.coin : pick(THINGS, clientField(item, 'look'), usualLook(item));
  const restoring = {RESTORES_HP: '#e8574a', RESTORES_MP: '#4f9de0'};
  draw(pen, pick(restoring, item?.restores, tint(`item ${id}`)), 0);
}

/**
 * @param {Pen} pen
 * @param {Content} content
 * @param {number} id
 * @param {number} seconds
 */
export function drawProp(pen, content, id, seconds) {
  pick(THINGS, clientField(content.props.get(id), 'look'), THINGS.crate)(
    pen,
    tint(`prop ${id}`, 40),
    seconds,
  );
}

/** @param {Pen} pen @param {number} seconds */
export function drawPortal(pen, seconds) {
  pen.oval(0, 0.1, 0.46, 0.36, '#bff3ff88', '#ffffffcc');
  for (const phase of [0, 1 / 3, 2 / 3]) {
    const grown = (seconds / 2 + phase) % 1;
    pen.at({y: 0.1, alpha: 1 - grown}, () => {
      pen.oval(0, 0, 0.1 + grown * 0.34, 0.08 + grown * 0.26, '', '#2f9fd8');
      pen.dot(Math.sin(phase * 9) * 0.3, -grown * 0.7, 0.04, PAPER);
    });
  }
}

/**
 * It flies to the right.
 * @param {Pen} pen
 * @param {number} skillId
 */
export function drawProjectile(pen, skillId) {
  pen.shape('M0 -.11L-.6 0L0 .11Z', '#ffffff88', '');
  pen.oval(0, 0, 0.14, 0.11, tint(`skill ${skillId}`));
}
