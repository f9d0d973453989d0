// Reads the quest log for drawing. The server has the last word, in its answer to `talk`.

/** @typedef {import('./client.js').Client} Client */
/** @typedef {import('./content.js').Quest} Quest */
/** @typedef {import('./types.js').QuestProgress} QuestProgress */

const OPEN_STATES = ['QUEST_STATE_ACTIVE', 'QUEST_STATE_READY', 'QUEST_STATE_CLAIMING'];

/**
 * Whether the quest is accepted and not yet over.
 * @param {QuestProgress} progress
 */
export const isOpen = (progress) => OPEN_STATES.includes(progress.state);

/**
 * The NPCs who take the quest's turn-in.
 * @param {import('./content.js').Content} content
 * @param {number} questId
 */
export function takersOf(content, questId) {
  return [...content.npcs.values()].filter((npc) => takes(npc, content.quests.get(questId)));
}

/**
 * What to show over an NPC's head.
 * @param {Client} client
 * @param {number} npcId
 * @returns {'ready' | 'available' | 'waiting' | undefined}
 */
export function markOf({content, view}, npcId) {
  const npc = content.npcs.get(npcId);
  if (!npc) return undefined;
  const open = [...view.quests.values()].filter(isOpen);
  const due = open.filter(({questId}) => takes(npc, content.quests.get(questId)));
  const wantsTalk = open
    .flatMap(({goals = []}) => goals)
    .some(
      ({kind, targetId = 0, count}) => kind === 'GOAL_KIND_TALK' && targetId === npcId && !count,
    );
  if (wantsTalk || due.some(({state}) => state === 'QUEST_STATE_READY')) return 'ready';
  if (npc.quests?.some((id) => isAvailable(view, content.quests.get(id)))) return 'available';
  return due.length > 0 ? 'waiting' : undefined;
}

/** @param {import('./content.js').Npc} npc @param {Quest | undefined} quest */
function takes(npc, quest) {
  if (quest?.turnInNpcId !== undefined) return quest.turnInNpcId === (npc.id ?? 0);
  return Boolean(quest && npc.quests?.includes(quest.id));
}

/** @param {import('./replica.js').Replica} view @param {Quest | undefined} quest */
function isAvailable(view, quest) {
  if (!quest?.enabled || (view.inventory.level ?? 1) < (quest.minLevel ?? 0)) return false;
  if (quest.prerequisites?.some((id) => !view.quests.get(id)?.timesCompleted)) return false;
  const progress = view.quests.get(quest.id);
  if (progress && isOpen(progress)) return false;
  if (progress?.reopenUnixMs) return Number(progress.reopenUnixMs) <= Date.now();
  return !progress?.timesCompleted || quest.repeat === 'REPEAT_AT_ONCE';
}
