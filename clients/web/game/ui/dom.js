// The page is built from nodes and text alone. No string is ever parsed as HTML.

import {colorRuns} from '../../madang/index.js';
import {Pen, pick} from '../art/pen.js';

/** @typedef {Node | string | false | undefined} Child */

// Unity's colours are made for dark panels. These are their hues in inks that read on paper.
const INKS = {
  red: '#c62f22',
  green: '#1f7a33',
  lime: '#1f7a33',
  blue: '#1f5fc2',
  lightblue: '#2277b0',
  yellow: '#9a7400',
  orange: '#c05f00',
  cyan: '#0a7d88',
  aqua: '#0a7d88',
  white: '#7a6f63',
};

/**
 * The element of index.html with this id.
 * @param {string} id
 */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Element} parent @param {...Child} children */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @param {string} selector A tag and its classes, as in "p.note". @param {...Child} children */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  element.classList.add(...classes);
  fill(element, ...children);
  return element;
}

/**
 * @param {string} classes Such as ".primary".
 * @param {() => unknown} onClick
 * @param {...Child} children
 */
export function button(classes, onClick, ...children) {
  const element = /** @type {HTMLButtonElement} */ (el(`button${classes}`, ...children));
  return Object.assign(element, {type: 'button', onclick: onClick});
}

/** Text from the content, in its colours. Never for what players wrote. */
export function rich(text = '') {
  return el(
    'span',
    ...colorRuns(text).map(({text, color}) => {
      const run = el('span', text);
      if (color) run.style.color = pick(INKS, color, color);
      return run;
    }),
  );
}

/** @param {import('../art/pen.js').Picture} picture */
export function icon(picture, pixels = 96) {
  const canvas = Object.assign(document.createElement('canvas'), {
    width: pixels,
    height: pixels,
    className: 'icon',
  });
  const pen = new Pen(/** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d')));
  pen.at({x: pixels / 2, y: pixels / 2, scale: pixels * 1.15}, picture);
  return canvas;
}

/**
 * Moves the focus among the buttons in `parent`, round and round.
 * @param {Element} parent
 * @param {number} by
 */
export function moveFocus(parent, by) {
  const buttons = [...parent.querySelectorAll('button')].filter(({disabled}) => !disabled);
  const at = buttons.findIndex((each) => each === document.activeElement);
  buttons.at(at < 0 ? Math.min(by, 0) : (at + by) % buttons.length)?.focus();
}
