// The writing on the map: names, health, quest marks and zones.

import {distance, markOf, withoutColors} from '../../madang/index.js';
import {GOLD, INK, PAPER} from '../art/pen.js';
import {nameOf} from '../ui/words.js';

/** @typedef {import('../art/pen.js').Pen} Pen */
/** @typedef {import('../../madang/index.js').Client} Client */

const MARKS = {available: ['!', GOLD], ready: ['?', '#8be06a'], waiting: ['?', '#ddd6c8']};
const FONT = `bold 16px ${getComputedStyle(document.documentElement).fontFamily}`;
const NAME_SIZE = 0.23;
const NEAR_CELLS = 3;
/**
 * Loot and props are named by the prompt.
 * @type {Record<string, string>}
 */
const NAME_COLORS = {
  ENTITY_KIND_PLAYER: PAPER,
  ENTITY_KIND_NPC: '#ffe39a',
  ENTITY_KIND_MONSTER: '#ffd0c6',
  ENTITY_KIND_PORTAL: PAPER,
};

/**
 * Centred text with a dark rim.
 * @param {Pen} pen
 * @param {string} text
 * @param {number} y
 */
export function write(pen, text, y, {color = PAPER, rim = INK, size = NAME_SIZE} = {}) {
  // Browsers do not lay out fonts smaller than a pixel well.
  pen.at({y, scale: size / 16}, ({context}) => {
    Object.assign(context, {font: FONT, textAlign: 'center', textBaseline: 'middle'});
    Object.assign(context, {fillStyle: color, strokeStyle: rim, lineWidth: 4, lineJoin: 'round'});
    context.strokeText(text, 0, 0, 300);
    context.fillText(text, 0, 0, 300);
  });
}

/**
 * @param {Pen} pen
 * @param {string} name
 * @param {string} color
 */
function writeName(pen, name, color) {
  const measure = () => {
    pen.context.font = FONT;
    const right = ((pen.context.measureText(name).width / 2 + 4) * NAME_SIZE) / 16;
    return {left: -right, top: 0.6 - NAME_SIZE, right, bottom: 0.6 + NAME_SIZE};
  };
  pen.stamp(`name ${color} ${name}`, measure, (pen) => write(pen, name, 0.6, {color}));
}

/**
 * Only one monster is named, as the names of a pack would pile up.
 * @param {Client} client
 * @param {import('../../madang/types.js').Entity} monster
 */
function isNearest({view}, monster) {
  if (distance(monster, view.me) > NEAR_CELLS) return false;
  const pack = view.ofKind('ENTITY_KIND_MONSTER');
  return pack.reduce((a, b) => (distance(b, view.me) < distance(a, view.me) ? b : a)) === monster;
}

/**
 * @param {Pen} pen
 * @param {Client} client
 * @param {import('../../madang/types.js').Entity} entity
 * @param {number} seconds
 */
export function drawLabel(pen, client, entity, seconds) {
  const {kind, hp, maxHp} = entity;
  if (!NAME_COLORS[kind]) return;
  const wounded = hp > 0 && hp < maxHp;
  if (wounded) {
    pen.line('M-.3 -.62H.3', INK, 0.12);
    pen.line(
      `M-.3 -.62h${(0.6 * hp) / maxHp}`,
      kind === 'ENTITY_KIND_PLAYER' ? '#8be06a' : '#f2685a',
      0.07,
    );
  }
  // The name of a player is never markup.
  const name =
    kind === 'ENTITY_KIND_PLAYER' ? entity.name : withoutColors(nameOf(client.content, entity));
  if (kind === 'ENTITY_KIND_PORTAL' && client.map) {
    // Portals are at the map's edge, where a centred name would run off the screen.
    const {min, width} = client.map;
    const x = Math.max(min.x + 1, Math.min(min.x + width - 2, entity.x)) - entity.x;
    pen.at({x}, () => write(pen, name, 0.6));
  } else if (kind !== 'ENTITY_KIND_MONSTER') {
    writeName(pen, name, entity === client.view.me ? '#c9f5ff' : NAME_COLORS[kind]);
  } else if (isNearest(client, entity)) {
    write(pen, name, entity.y < client.view.me.y ? 0.6 : wounded ? -0.82 : -0.55, {
      color: NAME_COLORS[kind],
      size: 0.2,
    });
  }
  const mark = kind === 'ENTITY_KIND_NPC' && markOf(client, entity.contentId);
  if (!mark) return;
  pen.at({y: -1 + Math.sin(seconds * 4) * 0.05}, () => {
    pen.shape('M-.07 .19A.21 .21 0 1 1 .07 .19L0 .3Z', MARKS[mark][1]);
    write(pen, MARKS[mark][0], 0.01, {color: INK, rim: 'transparent', size: 0.32});
  });
}

/** @param {Pen} pen @param {import('../../madang/index.js').GameMap} map */
export function drawZones(pen, map) {
  for (const {
    name = '',
    area: {x = 0, y = 0, width, height},
  } of map.data.zones ?? []) {
    pen.at({x: x - 0.5, y: -y - height + 0.5}, () => {
      pen.context.setLineDash([0.14, 0.16]);
      pen.line(`M0 0h${width}v${height}H0Z`, '#ffffff88', 0.04);
      pen.context.setLineDash([]);
      pen.at({x: width / 2}, () =>
        write(pen, withoutColors(name), height - 0.25, {rim: '#3a2a2288'}),
      );
    });
  }
}
