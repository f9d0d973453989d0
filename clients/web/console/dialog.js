// Every change is made through a form that says what it will do, and shows how it ended.

import {button, el, fill} from '../game/ui/dom.js';
import {Refusal} from '../madang/index.js';
import {explain} from './ui.js';

/** @typedef {import('../game/ui/dom.js').Child} Child */
/**
 * @typedef {object} Action
 * @property {string} title
 * @property {string} effect What it will do.
 * @property {HTMLElement[]} [fields]
 * @property {string} verb The label of the button that does it.
 * @property {boolean} [dangerous]
 * @property {(values: Record<string, string>, requestId: string) => Promise<Child[] | void>} run
 *   What it resolves to stays on show until the operator closes it.
 */

const UNKNOWN_OUTCOMES = new Set(['UNAVAILABLE', 'INTERNAL']);
const CAUTION = 'A try may have gone through: check before you do this in a new form.';

const newRequestId = () => `console-${crypto.getRandomValues(new BigUint64Array(1))}`;

/** @param {string} label @param {string} name @param {Partial<HTMLInputElement>} [properties] */
export const field = (label, name, properties) =>
  el(
    'label',
    el('span', label),
    Object.assign(el('input'), {name, autocomplete: 'off'}, properties),
  );

/**
 * @param {string} label
 * @param {string} name
 * @param {[string | number, string][]} choices Each one's value and label.
 */
export function choice(label, name, choices) {
  const select = Object.assign(document.createElement('select'), {name});
  for (const [value, words] of choices) select.add(new Option(words, `${value}`));
  select.setAttribute('aria-label', label);
  return el('label', el('span', label), select);
}

/** @param {Action} action @param {() => void} changed */
function open({title, effect, fields = [], verb, dangerous, run}, changed) {
  const dialog = /** @type {HTMLDialogElement} */ (el('dialog.paper'));
  const close = () => dialog.close();
  const problem = el('p.failed');
  problem.setAttribute('role', 'alert');
  const submit = button(dangerous ? '.grave' : '.primary', () => {}, verb);
  submit.type = 'submit';
  const form = document.createElement('form');
  const buttons = el('div.actions', button('.quiet', close, 'Cancel'), submit);
  fill(form, el('h2', title), el('p', effect), ...fields, problem, buttons);

  let requestId = newRequestId();
  let mayHaveApplied = false;
  /** @param {unknown} why */
  function refused(why) {
    // A later refusal, such as BUSY, says nothing of an earlier try. So once an outcome has been
    // unknown, the form keeps its id for good, and all its tries count once.
    mayHaveApplied ||= !(why instanceof Refusal) || UNKNOWN_OUTCOMES.has(why.reason);
    if (!mayHaveApplied) requestId = newRequestId();
    problem.textContent = explain(why) + (mayHaveApplied ? ` ${CAUTION}` : '');
    submit.disabled = false;
  }
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    try {
      const values = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
      const outcome = await run(values, requestId);
      const done = el('div.actions', button('.primary', close, 'Done'));
      if (outcome) fill(form, el('h2', title), ...outcome, done);
      else close();
    } catch (why) {
      refused(why);
    }
    changed();
  };
  dialog.onclose = () => dialog.remove();
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * A button that opens an action's form. A read-only token gets it greyed out.
 * @param {import('./session.js').Session} session
 * @param {string} label
 * @param {() => Action} action
 * @param {() => void} changed Called after each try.
 */
export function actionButton({readOnly}, label, action, changed) {
  const element = button('', () => open(action(), changed), label);
  return Object.assign(element, readOnly && {disabled: true, title: 'This token is read-only.'});
}
