export const INK = '#3a2a22';
export const PAPER = '#fff8e7';
export const GOLD = '#ffc93c';

const MOST_STAMPS = 1000;

/** @typedef {(pen: Pen) => void} Picture */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Bounds */
/** @typedef {{bitmap: HTMLCanvasElement, left: number, top: number}} Stamp */

/** Draws inked shapes. One unit is a cell, 0, 0 is its middle, and y grows downward. */
export class Pen {
  /** @type {Map<string, Stamp>} */
  #stamps = new Map();
  /**
   * Those that are not used again by the time the new ones are too many are forgotten.
   * @type {Map<string, Stamp>}
   */
  #olderStamps = new Map();

  /** @param {CanvasRenderingContext2D} context */
  constructor(context) {
    this.context = context;
  }

  /**
   * An ellipse; `edge` is '' for no outline.
   * @type {(x: number, y: number, rx: number, ry: number, fill: string, edge?: string) => void}
   */
  oval = (x, y, rx, ry, fill, edge = INK) => {
    const path = new Path2D();
    path.ellipse(x, y, rx, ry, 0, 0, 2 * Math.PI);
    this.#paint(path, fill, edge);
  };

  /**
   * A circle with no outline.
   * @type {(x: number, y: number, radius: number, fill?: string) => void}
   */
  dot = (x, y, radius, fill = INK) => this.oval(x, y, radius, radius, fill, '');

  /**
   * A rectangle with no outline.
   * @type {(x: number, y: number, width: number, height: number, fill: string) => void}
   */
  box = (x, y, width, height, fill) => {
    this.context.fillStyle = fill;
    this.context.fillRect(x, y, width, height);
  };

  /**
   * An SVG path.
   * @type {(path: string, fill: string, edge?: string) => void}
   */
  shape = (path, fill, edge = INK) => this.#paint(new Path2D(path), fill, edge);

  /**
   * An SVG path that is only stroked.
   * @type {(path: string, color?: string, width?: number) => void}
   */
  line = (path, color = INK, width = 0.035) => this.#paint(new Path2D(path), '', color, width);

  /**
   * Runs `draw` with the origin at x, y.
   * @param {{x?: number, y?: number, scale?: number, mirror?: boolean, turn?: number, alpha?: number}} how
   * @param {Picture} draw
   */
  at({x = 0, y = 0, scale = 1, mirror = false, turn = 0, alpha = 1}, draw) {
    const {context} = this;
    context.save();
    context.translate(x, y);
    context.rotate(turn);
    context.scale(mirror ? -scale : scale, scale);
    context.globalAlpha *= Math.max(0, Math.min(1, alpha));
    draw(this);
    context.restore();
  }

  /**
   * Paints `picture` once for each `key`, and from then on copies it, to the nearest pixel. In a
   * crowd that is several times faster.
   * @param {string} key
   * @param {() => Bounds} measure
   * @param {Picture} picture
   */
  stamp(key, measure, picture) {
    const {context} = this;
    const {a: scale, b: turn, e: x, f: y} = context.getTransform();
    if (turn !== 0 || scale <= 0) return picture(this);
    const name = `${scale} ${key}`;
    const stamp =
      this.#stamps.get(name) ?? this.#olderStamps.get(name) ?? cutStamp(measure(), scale, picture);
    this.#stamps.set(name, stamp);
    if (this.#stamps.size > MOST_STAMPS) {
      this.#olderStamps = this.#stamps;
      this.#stamps = new Map();
    }
    context.save();
    context.resetTransform();
    context.drawImage(stamp.bitmap, Math.round(x) + stamp.left, Math.round(y) + stamp.top);
    context.restore();
  }

  /**
   * @param {Path2D} path
   * @param {string} fill
   * @param {string} edge
   */
  #paint(path, fill, edge, width = 0.035) {
    const {context} = this;
    if (fill) {
      context.fillStyle = fill;
      context.fill(path);
    }
    if (edge) {
      Object.assign(context, {
        strokeStyle: edge,
        lineWidth: width,
        lineJoin: 'round',
        lineCap: 'round',
      });
      context.stroke(path);
    }
  }
}

/**
 * @param {Bounds} bounds
 * @param {number} scale
 * @param {Picture} picture
 * @returns {Stamp}
 */
function cutStamp(bounds, scale, picture) {
  const left = Math.floor(bounds.left * scale);
  const top = Math.floor(bounds.top * scale);
  const bitmap = document.createElement('canvas');
  bitmap.width = Math.ceil(bounds.right * scale) - left;
  bitmap.height = Math.ceil(bounds.bottom * scale) - top;
  const context = /** @type {CanvasRenderingContext2D} */ (bitmap.getContext('2d'));
  context.setTransform(scale, 0, 0, scale, -left, -top);
  picture(new Pen(context));
  return {bitmap, left, top};
}

/**
 * A number from 0 up to 1 that the same words always give.
 * @param {...(string | number)} words
 */
export function chance(...words) {
  let hash = 2166136261;
  for (const letter of words.join()) hash = Math.imul(hash ^ letter.charCodeAt(0), 16777619);
  hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
  return ((hash ^ (hash >>> 13)) >>> 0) / 2 ** 32;
}

/**
 * A colour that the same seed always gives.
 * @param {string | number} seed
 */
export const tint = (seed, lightness = 60) =>
  `hsl(${Math.floor(chance(seed) * 360)} 58% ${lightness}%)`;

/**
 * The entry of `table` with that name, or else `fallback`.
 * @template T
 * @param {Record<string, T>} table
 * @param {string | undefined} name
 * @param {T} fallback
 */
export const pick = (table, name, fallback) =>
  name !== undefined && Object.keys(table).includes(name) ? table[name] : fallback;
