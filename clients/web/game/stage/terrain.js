import {clientField} from '../../madang/index.js';
import {Pen, chance, pick} from '../art/pen.js';
import {
  drawGrass,
  drawGravel,
  drawHouse,
  drawPine,
  drawTree,
  drawWall,
  rock,
} from '../art/scenery.js';
import {landmarkAt, trailsOf} from './landmarks.js';

/** @typedef {import('../../madang/types.js').Cell} Cell */

const CHUNK_CELLS = 8;
const MOST_CHUNKS = 64;

const VILLAGE = {
  ground: '#9ccb6b',
  thicket: '#5f9a55',
  trail: '#e2cc94',
  sprinkle: drawGrass,
  mass: drawTree,
  speck: drawTree,
  houses: true,
  ponds: true,
};
const THEMES = {
  village: VILLAGE,
  field: {...VILLAGE, ground: '#b3cf6a', mass: drawPine, speck: drawPine, houses: false},
  yard: {...VILLAGE, ground: '#e2cc94', speck: drawWall, ponds: false},
  cave: {
    ground: '#77708a',
    thicket: '#352f42',
    trail: '#8a8299',
    sprinkle: drawGravel,
    mass: rock('#504962'),
    speck: rock('#625a76'),
    houses: false,
    ponds: false,
  },
};

/** A map's ground and walls, painted once in chunks as they come into view. */
export class Terrain {
  /** @type {Map<string, HTMLCanvasElement>} */
  #chunks = new Map();
  #theme;
  #trails;

  /** @param {import('../../madang/index.js').GameMap} map @param {number} cellPixels */
  constructor(map, cellPixels) {
    this.map = map;
    this.cellPixels = cellPixels;
    this.#theme = pick(THEMES, clientField(map.data, 'look'), VILLAGE);
    this.#trails = trailsOf(map);
  }

  /**
   * Fills the canvas.
   * @param {CanvasRenderingContext2D} context
   * @param {Cell} origin The pixel of the top left corner of cell 0, 0.
   */
  draw(context, origin) {
    const size = CHUNK_CELLS * this.cellPixels;
    const {width, height} = context.canvas;
    for (let row = Math.floor(-origin.y / size); origin.y + row * size < height; row++) {
      for (let column = Math.floor(-origin.x / size); origin.x + column * size < width; column++) {
        context.drawImage(
          this.#chunk(column, row),
          origin.x + column * size,
          origin.y + row * size,
        );
      }
    }
  }

  /** @param {number} column @param {number} row */
  #chunk(column, row) {
    const key = `${column},${row}`;
    const chunk = this.#chunks.get(key) ?? this.#paint(column * CHUNK_CELLS, -row * CHUNK_CELLS);
    // The map keeps its order, so the first chunk is the one longest out of sight.
    this.#chunks.delete(key);
    this.#chunks.set(key, chunk);
    if (this.#chunks.size > MOST_CHUNKS) this.#chunks.delete([...this.#chunks.keys()][0]);
    return chunk;
  }

  /** @param {number} left @param {number} top */
  #paint(left, top) {
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = CHUNK_CELLS * this.cellPixels;
    const pen = new Pen(
      /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', {alpha: false})),
    );
    pen.box(0, 0, canvas.width, canvas.height, this.#theme.ground);
    pen.context.scale(this.cellPixels, this.cellPixels);
    pen.context.translate(0.5 - left, 0.5 + top);

    // With a margin, as pictures overhang their cells.
    const cells = [];
    for (let y = top + 1; y >= top - CHUNK_CELLS; y--) {
      for (let x = left - 1; x <= left + CHUNK_CELLS; x++) cells.push({x, y});
    }
    const open = cells.filter((cell) => !this.map.isBlocked(cell));
    for (const cell of open) this.#paintGround(pen, cell);
    for (const trail of this.#trails) {
      pen.line(`M${trail.map(({x, y}) => `${x} ${-y}`).join('L')}h0`, this.#theme.trail, 0.85);
    }
    this.#paintWalls(
      pen,
      cells.filter((cell) => this.map.isBlocked(cell)),
    );
    return canvas;
  }

  /** @param {Pen} pen @param {Cell} cell */
  #paintGround(pen, {x, y}) {
    if ((x + y) % 2 === 0) pen.box(x - 0.5, -y - 0.5, 1, 1, '#ffffff0b');
    if (chance(x, y) > 0.35) return;
    const spot = {x: x + chance(x, y, 'x') * 0.6 - 0.3, y: -y + chance(x, y, 'y') * 0.6 - 0.3};
    pen.at(spot, () => this.#theme.sprinkle(pen, chance(y, x, 'kind')));
  }

  /** @param {Pen} pen @param {Cell[]} cells */
  #paintWalls(pen, cells) {
    const theme = this.#theme;
    const walls = cells.map(({x, y}) => ({x, y: -y, landmark: landmarkAt(this.map, {x, y})}));
    const water = walls.filter(({landmark}) => theme.ponds && landmark.shape === 'blob');
    const thicket = walls.filter(({landmark}) => landmark.shape === 'mass');
    paintPatch(pen, thicket, theme.thicket, 0.1);
    paintPatch(pen, water, theme.trail, 0.36);
    paintPatch(pen, water, '#6dbfe0', 0.14);

    const built = new Set();
    for (const wall of walls) {
      const {shape, left, top, width, height} = wall.landmark;
      const luck = chance(wall.x, wall.y);
      if (water.includes(wall)) {
        pen.at({x: wall.x, y: wall.y + luck * 0.4 - 0.2}, () =>
          pen.line('M-.2 0q.1 .08 .2 0q.1 .08 .2 0', '#ffffff99'),
        );
      } else if (shape === 'mass') {
        const x = wall.x + (chance(wall.y, wall.x, 'x') - 0.5) * 0.24;
        pen.at({x, y: wall.y - luck * 0.16, scale: 0.96 + luck * 0.16}, () =>
          theme.mass(pen, luck),
        );
      } else if (shape !== 'block' || !theme.houses) {
        pen.at(wall, () => theme.speck(pen, luck));
      } else if (!built.has(`${left},${top}`)) {
        built.add(`${left},${top}`);
        pen.at({x: left - 0.5, y: -top - 0.5}, () =>
          drawHouse(pen, width, height, chance(left, top)),
        );
      }
    }
  }
}

/**
 * Cells that melt into one shape with round corners.
 * @param {Pen} pen
 * @param {Cell[]} cells
 * @param {string} color
 * @param {number} spread
 */
function paintPatch(pen, cells, color, spread) {
  const path = cells.map(({x, y}) => `M${x - 0.5} ${y - 0.5}h1v1h-1Z`).join('');
  pen.shape(path, color, '');
  pen.line(path, color, spread);
}
