import {withoutColors} from '../../madang/index.js';
import {pick} from '../art/pen.js';
import {SYMBOLS} from '../art/symbols.js';
import {cast, nearestAction} from '../play/actions.js';
import {button, el, fill, icon, part, rich} from './dom.js';
import {skillName} from './words.js';

/** @typedef {import('../game.js').Game} Game */

/**
 * @param {Game} game
 * @param {number} id
 * @param {number} at
 */
function skillButton({client}, id, at) {
  const {type, mpCost} = client.content.skills.get(id) ?? {};
  const element = button(
    '.tile',
    () => cast(client, id),
    icon(pick(SYMBOLS, type, SYMBOLS.SKILL_TYPE_AUTO)),
    at < 9 && el('kbd', `${at + 1}`),
    el('small', rich(skillName(client.content, id))),
    el('i.cooldown'),
  );
  element.title = withoutColors(skillName(client.content, id)) + (mpCost ? `, ${mpCost} MP` : '');
  element.dataset.skill = `${id}`;
  return element;
}

/**
 * Keeps the skill buttons, and the prompt for what Space would do, up to date.
 * @param {Game} game
 */
export function showActions(game) {
  const {client} = game;
  const shown = {skills: '', prompt: ''};
  function render() {
    const {skills = []} = client.view.self;
    if (shown.skills !== `${skills} ${client.content.version}`) {
      shown.skills = `${skills} ${client.content.version}`;
      fill(part('skills'), ...skills.map((id, at) => skillButton(game, id, at)));
    }
    const label = nearestAction(game)?.label;
    const holding = Boolean(client.view.held());
    if (shown.prompt === `${label} ${holding}`) return;
    shown.prompt = `${label} ${holding}`;
    fill(
      part('prompt'),
      label &&
        button('.primary', () => nearestAction(game)?.run(), el('kbd', 'Space'), rich(label)),
      holding && button('', () => client.send({release: {}}), el('kbd', 'G'), 'Put down'),
    );
  }
  client.on('frame', render);
  client.on('content', render);
  client.on('event', ({kind, actor, contentId = 0}) => {
    if (kind !== 'EVENT_KIND_CAST' || actor !== client.view.me.handle) return;
    const ms = 1000 * (client.content.skills.get(contentId)?.cooldownSeconds ?? 0);
    part('skills')
      .querySelector(`[data-skill="${contentId}"] .cooldown`)
      ?.animate({height: ['100%', '0']}, ms);
  });
  render();
}
