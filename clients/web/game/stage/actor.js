import {STEPS, clientField} from '../../madang/index.js';
import {drawMonster} from '../art/monsters.js';
import {drawPerson, npcOutfit, playerOutfit} from '../art/people.js';
import {drawItem, drawPortal, drawProjectile, drawProp} from '../art/things.js';

/** @typedef {Pick<import('../../madang/index.js').Client, 'content' | 'mode'>} Setting */
/** @typedef {import('../../madang/types.js').Cell} Cell */
/** @typedef {import('../art/pen.js').Pen} Pen */

const ROLE_COLORS = ['#6b8f71', '#d9483b', '#3d86c6', '#8c8794', '#b567c9', '#d98f1c'];
const LUNGE_SECONDS = 0.18;

/** @param {Setting} setting @param {string} role */
export function roleColor({mode}, role) {
  const index = mode?.roles.findIndex(({name}) => name === role) ?? 0;
  return ROLE_COLORS[Math.max(index, 0) % ROLE_COLORS.length];
}

/** An entity as it is drawn, gliding after its cell. */
export class Actor {
  /** When it last used a skill, and was last hit, on the stage's clock. */
  castAt = -Infinity;
  hitAt = -Infinity;
  #walked = 0;

  /** @param {import('../../madang/types.js').Entity} entity */
  constructor(entity) {
    this.entity = entity;
    this.x = entity.x;
    this.y = entity.y;
    this.facing = entity.facing;
  }

  /** @param {Cell & {facing: string}} target @param {number} elapsed Seconds. */
  glide(target, elapsed) {
    this.facing = target.facing;
    const [dx, dy] = [target.x - this.x, target.y - this.y];
    const gap = Math.hypot(dx, dy);
    // It hurries when it has fallen behind, and dawdles a little so that steps run together.
    const stride = this.entity.speed * elapsed * Math.max(0.9, gap * 0.8);
    const share = stride > 0 && stride < gap ? stride / gap : 1;
    this.x += dx * share;
    this.y += dy * share;
    this.#walked = gap > 0 ? this.#walked + elapsed : 0;
  }

  /**
   * @param {Pen} pen
   * @param {Setting} setting
   * @param {number} seconds
   */
  draw(pen, setting, seconds) {
    const {kind, contentId, carried, kept} = this.entity;
    const {content} = setting;
    const facing = STEPS[this.facing];
    if (kind === 'ENTITY_KIND_PORTAL') return drawPortal(pen, seconds);
    if (kind === 'ENTITY_KIND_PROJECTILE') {
      return pen.at({turn: Math.atan2(-facing.y, facing.x)}, () => drawProjectile(pen, contentId));
    }
    if (carried)
      return pen.at({x: 0.3, y: 0.08, scale: 0.7}, () =>
        drawProp(pen, content, contentId, seconds),
      );

    pen.oval(0, 0.38, 0.28, 0.09, '#00000028', '');
    if (kind === 'ENTITY_KIND_PROP') return drawProp(pen, content, contentId, seconds);
    if (kind !== 'ENTITY_KIND_LOOT') return this.#drawCreature(pen, setting, seconds);
    const floating = {y: 0.06 + Math.sin(seconds * 4) * 0.04, scale: 0.72, alpha: kept ? 0.45 : 1};
    pen.at(floating, () => drawItem(pen, content, contentId));
  }

  /**
   * @param {Pen} pen
   * @param {Setting} setting
   * @param {number} seconds
   */
  #drawCreature(pen, setting, seconds) {
    const {kind, contentId, name, role, hp, maxHp} = this.entity;
    const pose = {facing: STEPS[this.facing], stride: Math.sin(this.#walked * 20), seconds};
    const lunge = 0.25 * Math.sin(Math.min((seconds - this.castAt) / LUNGE_SECONDS, 1) * Math.PI);
    const shake = seconds - this.hitAt < 0.2 ? Math.sin(seconds * 70) * 0.06 : 0;
    const breath = Math.sin(seconds * 2.5 + this.entity.handle) * 0.012;
    const fallen = maxHp > 0 && hp === 0;
    pen.at(
      {
        x: pose.facing.x * lunge + shake,
        y: -pose.facing.y * lunge - Math.abs(pose.stride) * 0.05 + breath,
        turn: fallen ? Math.PI / 2 : 0,
        alpha: fallen || (role && role === setting.mode?.lateRole) ? 0.5 : 1,
      },
      () => {
        const {monsters, npcs} = setting.content;
        if (kind === 'ENTITY_KIND_MONSTER') {
          drawMonster(pen, clientField(monsters.get(contentId), 'look'), contentId, pose);
        } else if (kind === 'ENTITY_KIND_NPC') {
          drawPerson(pen, npcOutfit(clientField(npcs.get(contentId), 'look'), contentId), pose);
        } else {
          const dealt = role && role !== setting.mode?.roles[0].name;
          drawPerson(pen, playerOutfit(name, dealt ? roleColor(setting, role) : undefined), pose);
        }
      },
    );
  }
}
