// Plots of a node's last five minutes.

import {el, fill} from '../../game/ui/dom.js';
import {empty, svg} from '../ui.js';

/** @typedef {import('../types.js').Sample} Sample */
/**
 * @typedef {object} Plot
 * @property {string} title
 * @property {string} unit
 * @property {(sample: Sample) => number} value
 * @property {(sample: Sample) => number} [bound] Drawn paler, behind the value.
 * @property {(latest: Sample) => string} aside
 */

const LONGEST_SPAN_S = 300;

/** @param {number} value */
const rounded = (value = 0) =>
  value.toLocaleString('en', {maximumFractionDigits: value < 1 ? 3 : 1});

/** @type {Plot[]} */
const PLOTS = [
  {
    title: 'Tick time',
    unit: 'ms',
    value: ({meanTickMs = 0}) => meanTickMs,
    bound: ({tickBoundMs = 0}) => tickBoundMs,
    aside: ({tickBoundMs = 0, ticksPerSecond = 0}) =>
      `slowest ≤ ${rounded(tickBoundMs)} ms · ${Math.round(ticksPerSecond)} ticks/s`,
  },
  {
    title: 'Sent to players',
    unit: 'kB/s',
    value: ({bytesPerSecond = 0}) => bytesPerSecond / 1000,
    aside: ({framesPerSecond = 0}) =>
      `${Math.round(framesPerSecond).toLocaleString('en')} frames/s`,
  },
];

/**
 * The least of 1, 2 and 5 times a power of ten that is not below `value`.
 * @param {number} value
 */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value || 1));
  return ([1, 2, 5].find((step) => step * power >= value) ?? 10) * power;
}

/** @param {Plot} plot @param {Sample[]} samples Oldest first, and at least one. */
function draw({title, unit, value, bound, aside}, samples) {
  const latest = samples[samples.length - 1];
  /** @param {Sample} sample */
  const age = ({time}) => (Date.parse(latest.time) - Date.parse(time)) / 1000;
  const minutes = Math.min(Math.max(1, Math.ceil(age(samples[0]) / 60)), LONGEST_SPAN_S / 60);
  const top = roundUp(Math.max(...samples.map(bound ?? value)));
  /** @param {Sample} sample */
  const x = (sample) => 100 - (100 * age(sample)) / (60 * minutes);
  /** @param {(sample: Sample) => number} read */
  const line = (read) =>
    samples.map((each) => `${x(each)},${100 - (100 * read(each)) / top}`).join(' ');
  /** @param {(sample: Sample) => number} read */
  const area = (read) => `${x(samples[0])},100 ${line(read)} 100,100`;

  return el(
    'figure.plot',
    el(
      'figcaption',
      el('h3', title),
      el('b', rounded(value(latest)), el('small', ` ${unit}`)),
      el('span.note', aside(latest)),
    ),
    el('div.scale.note', ...[top, top / 2, 0].map((mark) => el('span', rounded(mark)))),
    svg(
      'svg',
      {viewBox: '0 0 100 100', preserveAspectRatio: 'none', 'aria-hidden': 'true'},
      svg('path', {class: 'rules', d: 'M0 0H100M0 50H100M0 100H100'}),
      svg('polygon', {points: area(bound ?? value)}),
      svg('polyline', {points: line(value)}),
    ),
    el('div.span.note', el('span', `${minutes} min ago`), el('span', 'now')),
  );
}

/**
 * @param {import('../session.js').Session} session
 * @param {AbortSignal} signal
 * @param {import('../ui.js').Card} card
 * @param {string} nodeId
 */
export function watchFigures(session, signal, card, nodeId) {
  /** @type {Sample[]} */
  const samples = [];
  card.poll(signal, 1000, async () => {
    const request = {nodeId, afterTime: samples.at(-1)?.time};
    const {samples: fresh = []} = await session.call('overview', 'GetFigures', request);
    if (signal.aborted) return;
    samples.push(...fresh);
    samples.splice(0, samples.length - LONGEST_SPAN_S);
    if (samples.length === 0) fill(card.body, empty('The first figures come in a second.'));
    else fill(card.body, ...PLOTS.map((plot) => draw(plot, samples)));
  });
}
