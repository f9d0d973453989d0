// What the player can do to the things nearby.

import {ahead, distance, sameCell} from '../../madang/index.js';
import {converse} from '../ui/conversation.js';
import {nameOf} from '../ui/words.js';

/** @typedef {import('../../madang/index.js').Client} Client */
/** @typedef {import('../../madang/types.js').Entity} Entity */
/** @typedef {import('../game.js').Game} Game */
/** @typedef {{label: string, run: () => unknown}} Action */

/**
 * The direction of a foe in the next cell, and at best the one ahead.
 * @param {Client} client
 */
function directionOfFoe({map, mode, view, walker}) {
  /** @param {Entity} other */
  const isFoe = ({kind, role}) =>
    kind === 'ENTITY_KIND_MONSTER' || (role !== view.me.role && role !== mode?.lateRole);
  const foes = view.others().filter(isFoe);
  const {position} = walker;
  return [position.facing, ...(map?.directions ?? [])].find((direction) =>
    foes.some((foe) => sameCell(foe, ahead(position, direction))),
  );
}

/**
 * Uses a skill, first turning to a foe that stands next to the player.
 * @param {Client} client
 * @param {number} skillId
 */
export function cast(client, skillId) {
  const direction = directionOfFoe(client);
  if (direction && direction !== client.walker.position.facing) client.walker.turn(direction);
  client.send({cast: skillId});
}

/**
 * Strikes a foe in the next cell with the first skill.
 * @param {Client} client
 * @returns {Action | undefined}
 */
export function attack(client) {
  const [skill] = client.view.self.skills ?? [];
  if (skill === undefined || !directionOfFoe(client)) return undefined;
  return {label: 'Attack', run: () => cast(client, skill)};
}

/**
 * What the player could do to `entity` from within reach.
 * @param {Game} game
 * @param {Entity} entity
 * @returns {Action | undefined}
 */
export function actionOn(game, entity) {
  const {client} = game;
  const {kind, handle, contentId} = entity;
  const name = nameOf(client.content, entity);
  if (kind === 'ENTITY_KIND_NPC')
    return {label: `Talk to ${name}`, run: () => converse(game, contentId)};
  if (kind === 'ENTITY_KIND_LOOT' && !entity.kept) {
    return {label: `Pick up ${name}`, run: () => client.ask({pickUp: handle})};
  }
  const free = kind === 'ENTITY_KIND_PROP' && !entity.carried && !client.view.held();
  if (!free || !client.content.props.get(contentId)?.portable) return undefined;
  return {label: `Grab ${name}`, run: () => client.ask({grab: handle})};
}

/**
 * What Space does.
 * @param {Game} game
 * @returns {Action | undefined}
 */
export function nearestAction(game) {
  const {client} = game;
  const {
    view,
    content,
    walker: {position},
  } = client;
  if (view.me.hp === 0) return undefined;
  const inReach = [...view.entities.values()]
    .filter((entity) => distance(entity, position) <= content.rules.reach)
    .sort((a, b) => distance(a, position) - distance(b, position));
  const held = view.held();
  return (
    attack(client) ??
    inReach.map((entity) => actionOn(game, entity)).find(Boolean) ??
    (held && {label: `Use ${nameOf(content, held)}`, run: () => client.send({useProp: {}})})
  );
}
