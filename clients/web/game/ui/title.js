import {drawMonster} from '../art/monsters.js';
import {drawPerson, npcOutfit, playerOutfit} from '../art/people.js';
import {Pen} from '../art/pen.js';
import {drawHouse, drawPine, drawTree} from '../art/scenery.js';
import {part} from './dom.js';

const POSE = {facing: {x: 0, y: -1}, stride: 0, seconds: 0};

/** Paints the yard above the name. */
export function paintTitle() {
  const canvas = /** @type {HTMLCanvasElement} */ (part('title-art'));
  const pen = new Pen(/** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d')));
  pen.at({x: canvas.width / 2, y: canvas.height, scale: canvas.width / 7}, () => {
    pen.dot(2.3, -3.2, 0.45, '#ffd76a');
    pen.oval(0, -0.95, 3.4, 0.9, '#9ccb6b', '');
    pen.oval(0, -0.85, 2.2, 0.5, '#e2cc94', '');
    pen.at({x: -1.5, y: -3.3}, () => drawHouse(pen, 3, 2, 1));
    pen.at({x: -2.45, y: -1.9, scale: 1.5}, () => drawTree(pen, 0));
    pen.at({x: 2.4, y: -1.8, scale: 1.4}, () => drawPine(pen, 0));
    pen.at({x: -1.05, y: -1.05}, () => drawPerson(pen, npcOutfit('elder', 0), POSE));
    pen.at({x: 0.1, y: -0.9}, () => drawPerson(pen, playerOutfit('', '#3d86c6'), POSE));
    pen.at({x: 1.4, y: -0.95, mirror: true}, () => drawMonster(pen, 'mole', 0, POSE));
  });
}
