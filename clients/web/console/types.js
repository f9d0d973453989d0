// The operators' messages as protobuf JSON. ../madang/types.js has the players'.

/** @typedef {import('../madang/types.js').QuestProgress} QuestProgress */

/**
 * @typedef {{id: string, service: string, address: string, startTime: string,
 *   contentVersion?: string, draining?: boolean,
 *   hosting?: {players?: number, maxPlayers?: number, rooms?: number, cutOff?: boolean}}} Node
 */
/**
 * @typedef {{id: string, info: import('../madang/types.js').RoomInfo, players?: number,
 *   phase?: string}} RoomSummary
 */
/**
 * @typedef {{id: string, entity: Partial<import('../madang/types.js').Entity>, playerId?: string,
 *   away?: boolean}} Occupant
 */
/**
 * @typedef {{room: RoomSummary, occupants?: Occupant[], leftOut?: number,
 *   match?: import('../madang/types.js').Match}} RoomView
 */
/**
 * @typedef {{time: string, ticksPerSecond?: number, meanTickMs?: number, tickBoundMs?: number,
 *   framesPerSecond?: number, bytesPerSecond?: number}} Sample
 */

/**
 * @typedef {{playerId: string, exists?: boolean, name?: string, mapId?: number,
 *   hasDevice?: boolean, lastLoginTime?: string, resetTime?: string,
 *   ban?: {reason: string, endTime?: string}, erasure?: string}} Account
 */
/**
 * @typedef {{playerId: string, kind: string, actor: string, reason?: string, time: string,
 *   endTime?: string}} SupportAction
 */
/**
 * @typedef {{actor: string, reason?: string, time: string, before: QuestProgress,
 *   after: QuestProgress}} QuestAction
 */
/**
 * @typedef {{account: string, itemId?: number, delta: string, reason?: string, actor: string,
 *   requestId?: string, time: string}} LedgerEntry
 */

/** @typedef {{severity: string, file?: string, line?: number, cause: string}} Fault */
/** @typedef {{node: Node, diskVersion?: string, failure?: string}} NodeContent */
/**
 * @typedef {{questId: number, title?: string, minLevel?: number, prerequisites?: number[],
 *   givers?: {npcId?: number, name?: string}[], enabled?: boolean, whyNot?: string}} QuestLink
 */
/**
 * @typedef {{faults?: Fault[], diskVersion?: string, runningVersion: string,
 *   nodes?: NodeContent[], quests?: QuestLink[]}} ContentCheck
 */

export {};
