// Keys go by their place on the keyboard, so they also work while a Korean layout is on.

import {attack, cast, nearestAction} from './actions.js';

/** @typedef {import('../game.js').Game} Game */

const [UP, RIGHT, DOWN, LEFT] = [
  {x: 0, y: 1},
  {x: 1, y: 0},
  {x: 0, y: -1},
  {x: -1, y: 0},
];
const STEP_KEYS = new Map(
  Object.entries({
    ArrowUp: UP,
    ArrowRight: RIGHT,
    ArrowDown: DOWN,
    ArrowLeft: LEFT,
    KeyW: UP,
    KeyD: RIGHT,
    KeyS: DOWN,
    KeyA: LEFT,
  }),
);

/**
 * @param {Game} game
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function inDialogue({dialogue}, {code, repeat}) {
  const step = STEP_KEYS.get(code);
  if (step) return () => dialogue.moveFocus(step.x - step.y);
  if (code === 'Escape') return () => dialogue.close();
  return code === 'Space' || code === 'Enter' ? () => repeat || dialogue.confirm() : undefined;
}

/**
 * Space and Enter are left to the button in focus.
 * @param {Game} game
 * @param {KeyboardEvent} event
 */
function onSheet({sheet}, {code}) {
  const step = STEP_KEYS.get(code);
  if (step) return () => sheet.moveFocus(step.x - step.y);
  return code === 'Escape' ? () => sheet.close() : undefined;
}

/**
 * @param {Game} game
 * @param {KeyboardEvent} event
 * @returns {(() => unknown) | undefined}
 */
function onMap(game, {code, repeat}) {
  const {client} = game;
  const step = STEP_KEYS.get(code);
  if (step) return () => game.steering.press(code, step);
  if (code === 'KeyG') return () => repeat || client.send({release: {}});
  const {skills = []} = client.view.self;
  const skill = skills[Number(/^Digit([1-9])$/.exec(code)?.[1]) - 1];
  if (skill !== undefined) return () => cast(client, skill);
  if (code !== 'Space') return undefined;
  // Holding Space keeps up an attack, and starts nothing else.
  return () => (repeat ? attack(client) : nearestAction(game))?.run();
}

/** @param {Game} game @param {Map<string, () => void>} shortcuts By `KeyboardEvent.code`. */
export function listenToKeyboard(game, shortcuts) {
  addEventListener('keyup', ({code}) => game.steering.release(code));
  addEventListener('keydown', (event) => {
    const {target, code} = event;
    if (event.ctrlKey || event.metaKey || event.altKey || game.client.status === 'closed') return;
    if (target instanceof HTMLInputElement) return code === 'Escape' && target.blur();
    const pressesButton = target instanceof HTMLButtonElement && code === 'Enter';
    const shortcut = event.repeat || pressesButton ? undefined : shortcuts.get(code);
    const act = game.dialogue.isOpen
      ? inDialogue(game, event)
      : (shortcut ?? (game.sheet.page ? onSheet : onMap)(game, event));
    if (!act) return;
    event.preventDefault();
    act();
  });
}
