// Mouse and touch: the direction pad, and taps on the map.

import {distance, sameCell} from '../../madang/index.js';
import {part} from '../ui/dom.js';
import {actionOn} from './actions.js';

/** @typedef {import('../game.js').Game} Game */

/**
 * A thumb may slide from one arm of the pad to another.
 * @param {Game} game
 */
function listenToPad({steering}) {
  const pad = part('pad');
  /** @param {string} arm */
  const hold = (arm) => {
    if (pad.dataset.held !== arm) steering.release('pad');
    pad.dataset.held = arm;
  };
  pad.onpointerdown = pad.onpointermove = ({buttons, offsetX, offsetY, pointerId}) => {
    if (buttons === 0) return;
    pad.setPointerCapture(pointerId);
    const [x, y] = [offsetX - pad.clientWidth / 2, pad.clientHeight / 2 - offsetY];
    const step = Math.abs(x) > Math.abs(y) ? {x: Math.sign(x), y: 0} : {x: 0, y: Math.sign(y)};
    hold(`${step.x},${step.y}`);
    steering.press('pad', step);
  };
  pad.onlostpointercapture = () => hold('');
}

/** @param {Game} game @param {import('../stage/stage.js').Stage} stage */
export function listenToPointer(game, stage) {
  const {view, walker} = game.client;
  listenToPad(game);
  // A HUD button that kept the focus would take the next Enter.
  part('hud').onmousedown = (event) =>
    event.target instanceof HTMLInputElement || event.preventDefault();
  part('stage').onclick = (event) => {
    if (game.dialogue.isOpen) return game.dialogue.confirm();
    if (game.sheet.page) return game.sheet.close();
    const cell = stage.cellAt(event);
    const things = [...view.entities.values()].filter((entity) => sameCell(entity, cell));
    const action = things.map((entity) => actionOn(game, entity)).find(Boolean);
    const taken = Boolean(action) || things.some(({hp}) => hp > 0);
    walker.walkTo((each) => distance(each, cell) <= Number(taken), action?.run);
  };
}
