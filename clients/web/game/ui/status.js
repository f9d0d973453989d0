import {drawPerson, playerOutfit} from '../art/people.js';
import {el, fill, icon, part, rich} from './dom.js';
import {coins} from './pieces.js';
import {roomName} from './words.js';

/** @typedef {import('../../madang/index.js').Client} Client */

/**
 * @param {string} name
 * @param {number} value
 * @param {number} full
 */
function meter(name, value, full) {
  const level = el('i');
  level.style.width = `${full > 0 ? (100 * value) / full : 100}%`;
  return el(
    `div.meter.${name.toLowerCase()}`,
    level,
    el('span', name),
    el('span', full > 0 && `${value} / ${full}`),
  );
}

/**
 * Keeps the player's card up to date: name, level, health, mana, experience and money.
 * @param {Client} client
 */
export function showStatus(client) {
  let shown = '';
  function render() {
    const {
      content,
      view: {
        me,
        room,
        self: {mp = 0, maxMp = 0},
        inventory,
      },
    } = client;
    const {level = 1, exp = 0, money} = inventory;
    const facts = JSON.stringify([
      me.name,
      me.hp,
      me.maxHp,
      mp,
      maxMp,
      level,
      exp,
      money,
      room,
      content.version,
    ]);
    if (facts === shown) return;
    shown = facts;
    const [floor, ceiling = floor] = content.levelExp.slice(level - 1);
    const pose = {facing: {x: 0, y: -1}, stride: 0, seconds: 0};
    fill(
      part('status'),
      el(
        'div.face',
        icon((pen) => pen.at({y: 0.2}, () => drawPerson(pen, playerOutfit(me.name), pose))),
        el('b', `Lv ${level}`),
      ),
      el(
        'div.grow',
        el('div.who', el('b', me.name), coins(content, money)),
        meter('HP', me.hp, me.maxHp),
        meter('MP', mp, maxMp),
        meter('EXP', Number(exp) - floor, ceiling - floor),
        el('p.note', rich(roomName(content, room))),
      ),
    );
  }
  client.on('frame', render);
  client.on('content', render);
  render();
}
