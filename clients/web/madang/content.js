import {call} from './gateway.js';
import {GameMap} from './map.js';

/**
 * @typedef {{id?: number, name?: string, clientFields?: {name: string, value?: string}[]}} Named
 */
/**
 * @typedef {Named & {kind: string, slot?: string, description?: string, maxCount: string,
 *   requirementLevel?: number, damage?: number, defence?: number, healVal?: number,
 *   restores?: string}} Item
 */
/**
 * @typedef {Named & {type: string, description?: string, cooldownSeconds?: number,
 *   mpCost?: number}} Skill
 */
/** @typedef {Named & {quests?: number[], shop?: import('./types.js').Price[]}} Npc */
/** @typedef {Named & {stat: {level?: number}}} Monster */
/** @typedef {Named & {portable?: boolean}} Prop */
/**
 * @typedef {{id: number, title?: string, minLevel?: number, prerequisites?: number[],
 *   repeat: string, enabled?: boolean, turnInNpcId?: number, summary?: string, detail?: string,
 *   location?: string, goals: {text?: string}[], reward?: import('./types.js').Reward}} Quest
 */
/**
 * @typedef {{name: string, seconds?: number, winnerAtDeadline?: string,
 *   rules?: {role: string, skills?: number[], usesProps?: boolean}[],
 *   endings?: {whenNo: string, winner: string}[]}} Phase
 */
/**
 * @typedef {{name: string, title?: string, minPlayers: number, maxPlayers: number,
 *   roles: {name: string}[], lateRole: string, phases: Phase[],
 *   clientFields?: Named['clientFields']}} Mode
 */
/**
 * @typedef {{quests?: Quest[], npcs?: Npc[], items?: Item[], monsters?: Monster[],
 *   skills?: Skill[], props?: Prop[], modes?: Mode[], maps?: import('./map.js').MapData[],
 *   rules: {reach: number, bagSlots: number}}} GameData
 */
/**
 * @typedef {{version: string, data: GameData, walls?: import('./map.js').Walls[],
 *   levelExp: string[]}} ContentResponse
 */

/** The item id of money, which has no entry in `items`. */
export const MONEY = 1000;

/**
 * @template {{id?: number}} T
 * @param {T[]} [list]
 */
const byId = (list = []) => new Map(list.map((each) => [each.id ?? 0, each]));

/** What the server tells clients of the game's content, by id. */
export class Content {
  /** @param {ContentResponse} response */
  constructor({version, data, walls = [], levelExp}) {
    this.version = version;
    this.rules = data.rules;
    this.quests = byId(data.quests);
    this.npcs = byId(data.npcs);
    this.items = byId(data.items);
    this.monsters = byId(data.monsters);
    this.skills = byId(data.skills);
    this.props = byId(data.props);
    this.modes = new Map((data.modes ?? []).map((mode) => [mode.name, mode]));
    const maps = data.maps ?? [];
    this.maps = new Map(maps.map((map, at) => [map.id ?? 0, new GameMap(map, walls[at])]));
    /**
     * Maps and zones.
     * @type {Map<number, Named>}
     */
    this.places = byId([...maps, ...maps.flatMap((map) => map.zones ?? [])]);
    /** All the experience needed for each level, from level 1. */
    this.levelExp = levelExp.map(Number);
  }
}

/**
 * The server's content. That is `known` itself, with no download, if it is still current.
 * @param {string} server
 * @param {string} token
 * @param {Content} [known]
 */
export async function fetchContent(server, token, known) {
  const request = {knownVersion: known?.version};
  const response = await call(server, 'madang.room.v1.RoomService/GetContent', request, token);
  return known && known.version === response.version ? known : new Content(response);
}

/**
 * The value of a key that the content holds for clients.
 * @param {Pick<Named, 'clientFields'> | undefined} owner
 * @param {string} name
 */
export const clientField = (owner, name) =>
  owner?.clientFields?.find((field) => field.name === name)?.value;
