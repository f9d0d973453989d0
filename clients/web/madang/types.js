// The protocol's messages as protobuf JSON, which leaves out fields that are zero or empty, names
// enum values, and quotes 64-bit numbers. proto/madang says what each field means.

/** @typedef {{x: number, y: number}} Cell */
/** @typedef {{itemId?: number, count: string}} ItemCount */
/** @typedef {{exp?: string, money?: string, items?: ItemCount[], choices?: ItemCount[]}} Reward */

/**
 * An entity in the replica, where every field is present.
 * @typedef {{handle: number, kind: string, x: number, y: number, facing: string,
 *   contentId: number, name: string, hp: number, maxHp: number, speed: number, count: string,
 *   owner: number, role: string, carried: boolean, kept: boolean, state: string}} Entity
 */
/**
 * @typedef {{kind: string, actor?: number, target?: number, amount?: number, contentId?: number,
 *   text?: string}} Event
 */
/**
 * @typedef {{mp?: number, maxMp?: number, attack?: number, defence?: number,
 *   skills?: number[]}} Self
 */
/**
 * @typedef {{playerId: string, name: string, role: string, ready?: boolean,
 *   won?: boolean}} Contestant
 */
/**
 * @typedef {{round: number, phase: string, remainingMs?: number, roster?: Contestant[],
 *   winningRole?: string}} Match
 */
/**
 * @typedef {{mapId?: number, mode?: string, roomCode?: string, contentVersion: string,
 *   channel?: number}} RoomInfo
 */
/** @typedef {{mode?: string, roomCode?: string, inviteOnly?: boolean}} RoomRequest */
/** @typedef {{websocketUrl: string, room?: RoomRequest}} Redirect */

/**
 * @typedef {{kind: string, targetId?: number, eventName?: string, count?: number,
 *   required: number, worn?: boolean, mailed?: string}} GoalProgress
 */
/**
 * @typedef {{questId: number, state: string, timesCompleted?: number, goals?: GoalProgress[],
 *   title?: string, deadlineUnixMs?: string, reopenUnixMs?: string}} QuestProgress
 */
/**
 * @typedef {{pages?: string[], acceptLine?: string, refuseLine?: string, notYetLine?: string,
 *   clearLine?: string, summary?: string}} QuestDialogue
 */
/**
 * @typedef {{questId: number, title?: string, state: string, lockedReason?: string,
 *   lockedMessage?: string, dialogue: QuestDialogue, goals?: GoalProgress[],
 *   reward?: Reward, reopenUnixMs?: string, timeLimitSeconds?: number}} QuestOffer
 */
/**
 * @typedef {{npcId?: number, npcName?: string, idleLine?: string, offers?: QuestOffer[]}} Dialogue
 */

/**
 * @typedef {{money?: string, exp?: string, level?: number, items?: ItemCount[], worn?: number[],
 *   mail?: ItemCount[]}} Inventory
 */
/** @typedef {{itemId?: number, price?: string}} Price */
/** @typedef {{npcId?: number, sells?: Price[], buys?: Price[]}} Shop */

/**
 * A ClientFrame without its `seq`, such as `{cast: 1}`.
 * @typedef {Record<string, unknown>} Input
 */
/**
 * @typedef {{seq?: number, reason?: string, message?: string, dialogue?: Dialogue,
 *   shop?: Shop}} Reply
 */
/**
 * @typedef {{ack?: number, snapshot?: {self: number, room: RoomInfo},
 *   entered?: (Partial<Entity> & {handle: number})[], steps?: number[],
 *   changes?: (Partial<Entity> & {handle: number})[], events?: Event[], left?: number[],
 *   self?: Self, match?: Match, replies?: Reply[], quests?: QuestProgress[],
 *   inventory?: Inventory, goodbye?: {reason: string, message: string},
 *   redirect?: Redirect}} ServerFrame
 */

export {};
