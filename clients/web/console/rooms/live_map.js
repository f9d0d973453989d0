import {GOLD, INK, PAPER, Pen} from '../../game/art/pen.js';
import {Actor} from '../../game/stage/actor.js';
import {write} from '../../game/stage/labels.js';
import {Terrain} from '../../game/stage/terrain.js';
import {BLANK} from '../../madang/replica.js';

/** @typedef {import('../../game/stage/actor.js').Setting} Setting */
/** @typedef {import('../../madang/index.js').GameMap} GameMap */

const TALLEST_PIXELS = 460;
// With smaller cells the game's pictures are a blur, so a plan with dots is drawn instead.
const SMALLEST_PICTURE_PIXELS = 10;
const MOST_NAMED = 40;
const FRAME_MS = 50;
/** @type {Record<string, string>} */
const DOT_COLORS = {
  ENTITY_KIND_PLAYER: '#1f5fc2',
  ENTITY_KIND_MONSTER: '#c62f22',
  ENTITY_KIND_NPC: GOLD,
};

/** @param {GameMap} map @param {number} cellPixels @param {boolean} pictured */
function paintGround(map, cellPixels, pictured) {
  const canvas = document.createElement('canvas');
  const {min, width, height} = map;
  const scale = pictured ? cellPixels : 1;
  Object.assign(canvas, {width: width * scale, height: height * scale});
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  const top = min.y + height - 1;
  if (pictured) {
    new Terrain(map, scale).draw(context, {x: -min.x * scale, y: top * scale});
    return canvas;
  }
  const image = context.createImageData(width, height);
  for (let at = 0; at < width * height; at++) {
    const blocked = map.isBlocked({x: min.x + (at % width), y: top - Math.floor(at / width)});
    image.data.set(blocked ? [95, 154, 85, 255] : [214, 232, 184, 255], 4 * at);
  }
  context.putImageData(image, 0, 0);
  return canvas;
}

/** A whole room on one canvas, drawn as the game draws it. */
export class LiveMap {
  canvas = document.createElement('canvas');
  #pen = new Pen(/** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d')));
  /** @type {Map<string, Actor>} */
  #actors = new Map();
  /** @type {{setting: Setting, map: GameMap} | undefined} */
  #scene;
  /** @type {{map: GameMap, cellPixels: number, picture: HTMLCanvasElement} | undefined} */
  #ground;

  /** @param {AbortSignal} signal Stops the drawing. */
  constructor(signal) {
    this.canvas.setAttribute('aria-label', "The room's map");
    const timer = setInterval(() => document.hidden || this.#draw(), FRAME_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  /** @param {Setting} setting @param {import('../types.js').RoomView} view */
  update(setting, {room, occupants = []}) {
    const map = setting.content.maps.get(room.info.mapId ?? 0);
    this.#scene = map && {setting, map};
    this.#actors = new Map(
      occupants.map(({id, entity}) => {
        const whole = {...BLANK, ...entity};
        return [id, Object.assign(this.#actors.get(id) ?? new Actor(whole), {entity: whole})];
      }),
    );
  }

  #draw() {
    const room = this.canvas.parentElement?.clientWidth;
    if (!this.#scene || !room) return;
    const {setting, map} = this.#scene;
    const fitting = Math.min(room / map.width, TALLEST_PIXELS / map.height);
    const pictured = fitting >= SMALLEST_PICTURE_PIXELS;
    const cellPixels = pictured
      ? Math.floor(fitting * devicePixelRatio)
      : fitting * devicePixelRatio;
    if (this.#ground?.map !== map || this.#ground.cellPixels !== cellPixels) {
      this.#ground = {map, cellPixels, picture: paintGround(map, cellPixels, pictured)};
      this.canvas.width = Math.ceil(map.width * cellPixels);
      this.canvas.height = Math.ceil(map.height * cellPixels);
      this.canvas.style.width = `${this.canvas.width / devicePixelRatio}px`;
    }

    const pen = this.#pen;
    pen.context.imageSmoothingEnabled = cellPixels < 1;
    pen.context.drawImage(this.#ground.picture, 0, 0, this.canvas.width, this.canvas.height);
    const actors = [...this.#actors.values()].sort((a, b) => b.y - a.y);
    const players = actors.filter(({entity}) => entity.kind === 'ENTITY_KIND_PLAYER');
    const origin = {
      x: (0.5 - map.min.x) * cellPixels,
      y: (map.min.y + map.height - 0.5) * cellPixels,
    };
    pen.at({...origin, scale: cellPixels}, () => {
      for (const actor of actors) {
        actor.glide(actor.entity, FRAME_MS / 1000);
        pen.at({x: actor.x, y: -actor.y}, () => {
          if (pictured) actor.draw(pen, setting, performance.now() / 1000);
          else pen.dot(0, 0, Math.max(0.5, 3 / fitting), DOT_COLORS[actor.entity.kind] ?? INK);
        });
      }
      for (const {x, y, entity} of players.length <= MOST_NAMED ? players : []) {
        pen.at({x, y: -y}, () =>
          write(pen, entity.name, 0.5 + 7 / fitting, {color: PAPER, size: 11 / fitting}),
        );
      }
    });
  }
}
