import {STEPS} from '../../madang/index.js';
import {GOLD, INK, PAPER} from '../art/pen.js';
import {write} from './labels.js';

/** @typedef {import('../art/pen.js').Pen} Pen */
/** @typedef {import('./actor.js').Actor} Actor */
/**
 * `age` runs from 0 to 1.
 * @typedef {(pen: Pen, age: number) => void} Animation
 */

const LONGEST_BUBBLE = 28;

/**
 * @param {string} text
 * @param {string} color
 * @returns {Animation}
 */
const rising = (text, color) => (pen, age) =>
  pen.at({alpha: 3 - 3 * age}, () =>
    write(pen, text, -0.6 - Math.sqrt(age) * 0.6, {color, size: 0.38}),
  );

/** @param {string} color @returns {Animation} */
const burst = (color) => (pen, age) => {
  for (let spoke = 0; spoke < 8; spoke++) {
    pen.at({turn: (spoke * Math.PI) / 4, alpha: 1 - age}, () =>
      pen.dot(0.15 + age * 0.5, 0, 0.13 - age * 0.08, color),
    );
  }
};

/**
 * @param {Actor} actor
 * @param {Animation} animation It is drawn to the right.
 * @returns {Animation}
 */
function aheadOf(actor, animation) {
  const {x, y} = STEPS[actor.facing];
  return (pen, age) =>
    pen.at({turn: Math.atan2(-y, x), alpha: 2 - 2 * age}, () => animation(pen, age));
}

/** @type {Animation} */
const slash = (pen, age) =>
  pen.at({turn: age - 0.5}, () => pen.shape('M.6 -.5Q1.35 0 .6 .5Q1 0 .6 -.5', PAPER, ''));

/** @type {Animation} */
function spray(pen, age) {
  for (let jet = -2; jet <= 2; jet++) {
    pen.dot(
      0.5 + age * (1.6 - Math.abs(jet) * 0.2),
      jet * age * 0.45,
      0.12 + age * 0.25,
      '#ffffffcc',
    );
  }
}

/** @param {string} text @returns {Animation} */
function bubble(text) {
  const letters = [...text];
  const shown =
    letters.slice(0, LONGEST_BUBBLE).join('') + (letters.length > LONGEST_BUBBLE ? '…' : '');
  return (pen) => write(pen, shown, -1.45, {color: INK, rim: PAPER, size: 0.27});
}

/** What is shown for a moment: damage, swings, deaths and speech. */
export class Effects {
  /** @type {{on: Actor, from: number, lasts: number, animation: Animation, speech: boolean}[]} */
  #playing = [];

  /**
   * @param {import('../../madang/types.js').Event} event
   * @param {{actor?: Actor, target?: Actor, skillType?: string, hurtsMe: boolean}} who
   * @param {number} seconds
   */
  show({kind, amount = 0, text = ''}, {actor, target, skillType, hurtsMe}, seconds) {
    /** @type {(on: Actor, lasts: number, animation: Animation) => unknown} */
    const play = (on, lasts, animation) =>
      this.#playing.push({on, from: seconds, lasts, animation, speech: kind === 'EVENT_KIND_CHAT'});

    if (target && kind === 'EVENT_KIND_DAMAGE') {
      target.hitAt = seconds;
      play(target, 0.9, rising(`${amount}`, hurtsMe ? '#ff8a7a' : GOLD));
    }
    if (target && kind === 'EVENT_KIND_HEAL') play(target, 0.9, rising(`+${amount}`, '#8be06a'));
    if (target && kind === 'EVENT_KIND_DEATH') play(target, 0.5, burst(PAPER));
    if (!actor) return;
    if (kind === 'EVENT_KIND_CAST') {
      actor.castAt = seconds;
      if (skillType === 'SKILL_TYPE_BUFF') play(actor, 0.6, burst(GOLD));
      else if (skillType !== 'SKILL_TYPE_PROJECTILE') play(actor, 0.2, aheadOf(actor, slash));
    }
    if (kind === 'EVENT_KIND_ITEM_USED') play(actor, 0.6, burst('#8be06a'));
    if (kind === 'EVENT_KIND_PROP_USED') play(actor, 0.45, aheadOf(actor, spray));
    if (kind === 'EVENT_KIND_CHAT') {
      this.#playing = this.#playing.filter(({on, speech}) => !speech || on !== actor);
      play(actor, 4, bubble(text));
    }
  }

  /** @param {Pen} pen @param {number} seconds */
  draw(pen, seconds) {
    this.#playing = this.#playing.filter(({from, lasts}) => seconds < from + lasts);
    for (const {on, from, lasts, animation} of this.#playing) {
      pen.at({x: on.x, y: -on.y}, () => animation(pen, Math.max(seconds - from, 0) / lasts));
    }
  }
}
