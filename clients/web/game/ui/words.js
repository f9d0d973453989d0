// Names for the protocol's ids. They may hold colour tags.

import {MONEY} from '../../madang/index.js';

/** @typedef {import('../../madang/index.js').Content} Content */

/**
 * A count, which the protocol may quote.
 * @param {string | number} [count]
 */
export const number = (count = 0) => BigInt(count).toLocaleString('en');

/**
 * "InGame" and "fire_put_out" as people write them.
 * @param {string} name
 */
export function spaced(name) {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[_-]/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {number} ms */
export function clockTime(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return hours > 0
    ? `${hours} h ${minutes} min`
    : `${minutes}:${`${seconds % 60}`.padStart(2, '0')}`;
}

/**
 * @param {Map<number, {name?: string}>} table
 * @param {string} noun
 * @param {number} id
 */
const lookUp = (table, noun, id) => table.get(id)?.name || `${noun} ${id}`;

/** @param {Content} content */
export const itemName = (content, id = 0) =>
  id === MONEY ? 'Coins' : lookUp(content.items, 'Item', id);
/** @param {Content} content */
export const npcName = (content, id = 0) => lookUp(content.npcs, 'Villager', id);
/** @param {Content} content */
export const placeName = (content, id = 0) => lookUp(content.places, 'Place', id);
/** @param {Content} content @param {import('../../madang/types.js').RoomInfo} room */
export const roomName = (content, {mapId, channel = 1}) =>
  placeName(content, mapId) + (channel > 1 ? ` · channel ${channel}` : '');
/** @param {Content} content */
export const skillName = (content, id = 0) => lookUp(content.skills, 'Skill', id);
/** @param {{questId: number, title?: string}} quest */
export const questTitle = ({questId, title}) => title || `Quest ${questId}`;

/**
 * Of anything but a player.
 * @param {Content} content
 * @param {import('../../madang/types.js').Entity} entity
 */
export function nameOf(content, {kind, contentId, count}) {
  if (kind === 'ENTITY_KIND_NPC') return npcName(content, contentId);
  if (kind === 'ENTITY_KIND_PORTAL') return `To ${placeName(content, contentId)}`;
  if (kind === 'ENTITY_KIND_PROP') return lookUp(content.props, 'Prop', contentId);
  if (kind === 'ENTITY_KIND_MONSTER') return lookUp(content.monsters, 'Monster', contentId);
  return itemName(content, contentId) + (Number(count) > 1 ? ` × ${number(count)}` : '');
}

/** @param {Content} content @param {import('../../madang/types.js').GoalProgress} goal */
export function goalName(content, {kind, targetId = 0, eventName = ''}) {
  if (kind === 'GOAL_KIND_KILL') return `Defeat ${lookUp(content.monsters, 'Monster', targetId)}`;
  if (kind === 'GOAL_KIND_HOLD') return `Carry ${itemName(content, targetId)}`;
  if (kind === 'GOAL_KIND_ENTER') return `Go to ${placeName(content, targetId)}`;
  if (kind === 'GOAL_KIND_TALK') return `Talk to ${npcName(content, targetId)}`;
  return spaced(eventName);
}
