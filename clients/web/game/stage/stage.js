import {Pen} from '../art/pen.js';
import {Actor} from './actor.js';
import {Effects} from './effects.js';
import {drawLabel, drawZones} from './labels.js';
import {Terrain} from './terrain.js';

/** @typedef {import('../../madang/types.js').Entity} Entity */

// How many cells the camera may look past the map's edge, so that the HUD does not hide the player.
const WIDE_MARGIN = {x: 1, y: 2};
const TALL_MARGIN = {x: 2, y: 5};
// How many cells a picture or a name may reach from its own.
const OVERHANG = {x: 3, y: 2};
const FLAT_KINDS = ['ENTITY_KIND_PORTAL', 'ENTITY_KIND_LOOT'];

const clock = () => performance.now() / 1000;

/**
 * Where to look along one axis.
 * @param {number} wanted
 * @param {number} min
 * @param {number} cells
 * @param {number} shown The cells on the screen, less both margins.
 */
function aim(wanted, min, cells, shown) {
  const middle = min + (cells - 1) / 2;
  const play = Math.max(0, (cells - shown) / 2);
  return Math.max(middle - play, Math.min(middle + play, wanted));
}

/** Draws the room on a canvas, for as long as the page lives. */
export class Stage {
  #client;
  #canvas;
  #pen;
  #effects = new Effects();
  /** @type {WeakMap<Entity, Actor>} */
  #actors = new WeakMap();
  /** @type {Terrain | undefined} */
  #terrain;
  #origin = {x: 0, y: 0};
  #drawnAt = clock();

  /** @param {import('../../madang/index.js').Client} client @param {HTMLCanvasElement} canvas */
  constructor(client, canvas) {
    this.#client = client;
    this.#canvas = canvas;
    this.#pen = new Pen(
      /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', {alpha: false})),
    );
    client.on('event', (event) => this.#show(event));
    client.on('frame', ({changes = [], snapshot}) => {
      // They belong to entities of the view that has gone.
      if (snapshot) this.#effects = new Effects();
      for (const {handle, x, y} of changes) {
        // A jump: the entity is drawn anew where it landed.
        const entity = client.view.entities.get(handle);
        if (entity && (x !== undefined || y !== undefined)) this.#actors.delete(entity);
      }
    });
    this.#animate();
  }

  /**
   * The cell under the pointer.
   * @param {MouseEvent} event
   */
  cellAt({offsetX, offsetY}) {
    const scale = this.#canvas.width / this.#canvas.clientWidth;
    const cellPixels = this.#terrain?.cellPixels ?? 1;
    return {
      x: Math.floor((offsetX * scale - this.#origin.x) / cellPixels),
      y: -Math.floor((offsetY * scale - this.#origin.y) / cellPixels),
    };
  }

  /** @param {import('../../madang/types.js').Event} event */
  #show(event) {
    const {view, content} = this.#client;
    const [actor, target] = [event.actor, event.target]
      .map((handle = 0) => view.entities.get(handle))
      .map((entity) => entity && this.#actorOf(entity));
    const skillType = content.skills.get(event.contentId ?? 0)?.type;
    // A hidden tab draws nothing, so its effects would only pile up.
    if (document.hidden) return;
    this.#effects.show(
      event,
      {actor, target, skillType, hurtsMe: target?.entity === view.me},
      clock(),
    );
  }

  /** @param {Entity} entity */
  #actorOf(entity) {
    const actor = this.#actors.get(entity) ?? new Actor(entity);
    this.#actors.set(entity, actor);
    return actor;
  }

  #animate() {
    requestAnimationFrame(() => this.#animate());
    const {map, view} = this.#client;
    if (!map) return;
    const seconds = clock();
    const everyone = this.#moveActors(seconds - this.#drawnAt);
    this.#drawnAt = seconds;

    const {cellPixels} = this.#drawTerrain(map, this.#actorOf(view.me));
    const actors = everyone.filter((actor) => this.#isOnScreen(actor, cellPixels));
    const pen = this.#pen;
    pen.at(
      {x: this.#origin.x + cellPixels / 2, y: this.#origin.y + cellPixels / 2, scale: cellPixels},
      () => {
        drawZones(pen, map);
        for (const actor of actors)
          pen.at({x: actor.x, y: -actor.y}, () => actor.draw(pen, this.#client, seconds));
        for (const {x, y, entity} of actors)
          pen.at({x, y: -y}, () => drawLabel(pen, this.#client, entity, seconds));
        this.#effects.draw(pen, seconds);
      },
    );
  }

  /** @param {Actor} actor @param {number} cellPixels */
  #isOnScreen({x, y}, cellPixels) {
    const {width, height} = this.#canvas;
    const across = Math.abs(x + 0.5 + (this.#origin.x - width / 2) / cellPixels);
    const down = Math.abs(0.5 - y + (this.#origin.y - height / 2) / cellPixels);
    return (
      across < width / 2 / cellPixels + OVERHANG.x && down < height / 2 / cellPixels + OVERHANG.y
    );
  }

  /**
   * Returns them from back to front.
   * @param {number} elapsed
   */
  #moveActors(elapsed) {
    const {view, walker} = this.#client;
    const actors = [...view.entities.values()].map((entity) => this.#actorOf(entity));
    for (const actor of actors)
      actor.glide(actor.entity === view.me ? walker.position : actor.entity, elapsed);
    for (const actor of actors) {
      const holder = actor.entity.carried && view.entities.get(actor.entity.owner);
      if (holder)
        Object.assign(actor, {x: this.#actorOf(holder).x, y: this.#actorOf(holder).y - 0.001});
    }
    /** @param {Actor} actor */
    const isFlat = ({entity}) => Number(FLAT_KINDS.includes(entity.kind));
    return actors.sort((a, b) => isFlat(b) - isFlat(a) || b.y - a.y);
  }

  /** @param {import('../../madang/index.js').GameMap} map @param {Actor} focus */
  #drawTerrain(map, focus) {
    const canvas = this.#canvas;
    const density = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) =>
      Math.round(size * density),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});

    // A phone shows about nine cells across, and no screen more than the player is sent.
    const cellPixels = Math.round(Math.max(44 * density, Math.max(width, height) / 23));
    if (this.#terrain?.map !== map || this.#terrain.cellPixels !== cellPixels) {
      this.#terrain = new Terrain(map, cellPixels);
    }
    const margin = width < height ? TALL_MARGIN : WIDE_MARGIN;
    const x = aim(focus.x, map.min.x, map.width, width / cellPixels - 2 * margin.x);
    const y = aim(focus.y, map.min.y, map.height, height / cellPixels - 2 * margin.y);
    this.#origin = {
      x: Math.round(width / 2 - (x + 0.5) * cellPixels),
      y: Math.round(height / 2 + (y - 0.5) * cellPixels),
    };
    this.#terrain.draw(this.#pen.context, this.#origin);
    return this.#terrain;
  }
}
