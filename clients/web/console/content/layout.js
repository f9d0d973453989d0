// Where each quest stands in the graph: one column to the right of its latest prerequisite.

/** @typedef {import('../types.js').QuestLink} QuestLink */
/** @typedef {{column: number, row: number}} Spot */

/**
 * The quests that have a link to another, each after its prerequisites, and a chain's quests one
 * after another. A circle is cut where it is met.
 * @param {QuestLink[]} quests
 */
function linkedInOrder(quests) {
  const byId = new Map(quests.map((quest) => [quest.questId, quest]));
  const needed = new Set(quests.flatMap(({prerequisites = []}) => prerequisites));
  const followers = quests.filter(({prerequisites}) => prerequisites);
  const ends = followers.filter(({questId}) => !needed.has(questId));
  // With a stack of its own, as a chain may be longer than the browser's is deep.
  const stack = [...ends, ...followers].reverse().map((quest) => ({quest, opened: false}));
  const seen = new Set();
  const ordered = [];
  for (let top = stack.pop(); top; top = stack.pop()) {
    const {quest, opened} = top;
    if (opened) ordered.push(quest);
    if (seen.has(quest)) continue;
    seen.add(quest);
    stack.push({quest, opened: true});
    for (const id of [...(quest.prerequisites ?? [])].reverse()) {
      const earlier = byId.get(id);
      if (earlier) stack.push({quest: earlier, opened: false});
    }
  }
  return ordered;
}

/** @param {QuestLink[]} quests Chains that end in an earlier one come out higher. */
function place(quests) {
  /** @type {Map<number, Spot>} */
  const spots = new Map();
  /** @type {number[]} */
  const freeRows = [];
  let rows = 0;
  for (const {questId, prerequisites = []} of linkedInOrder(quests)) {
    const earlier = prerequisites.flatMap((id) => spots.get(id) ?? []);
    const column = Math.max(-1, ...earlier.map((spot) => spot.column)) + 1;
    // A chain starts on a row of its own, and stays level where it can.
    const wanted = earlier.find((spot) => spot.column === column - 1)?.row ?? rows;
    const row = Math.max(wanted, freeRows[column] ?? 0);
    freeRows[column] = row + 1;
    rows = Math.max(rows, row + 1);
    spots.set(questId, {column, row});
  }
  return {spots, columns: freeRows.length, rows};
}

/**
 * By quest id, with the longest chain on top. Quests that have no link to another get no spot.
 * @param {QuestLink[]} quests
 */
export function layOut(quests) {
  const {spots} = place(quests);
  /** @param {QuestLink} quest */
  const depth = ({questId}) => spots.get(questId)?.column ?? 0;
  return place([...quests].sort((a, b) => depth(b) - depth(a)));
}
