import {isOpen, takersOf} from '../../madang/index.js';
import {button, el, fill, part, rich} from './dom.js';
import {goalList, rewardChips, waryButton} from './pieces.js';
import {clockTime, npcName, questTitle} from './words.js';

/** @typedef {import('../../madang/index.js').Client} Client */
/** @typedef {import('../../madang/types.js').QuestProgress} QuestProgress */

const MOST_TRACKED = 4;

/** @param {HTMLElement} line */
function tick(line) {
  line.textContent = `${clockTime(Number(line.dataset.deadline) - Date.now())} left`;
}

/** @param {QuestProgress} quest */
function timeLeft(quest) {
  if (!quest.deadlineUnixMs || !isOpen(quest)) return undefined;
  const line = el('p.failed');
  line.dataset.deadline = quest.deadlineUnixMs;
  tick(line);
  return line;
}

/** @param {Client} client @param {QuestProgress} quest */
function nextStep({content}, {questId, state}) {
  if (state === 'QUEST_STATE_FAILED') return el('p.failed', 'Time ran out. You can take it again.');
  if (state !== 'QUEST_STATE_READY') return undefined;
  const takers = takersOf(content, questId).map(({id}) => npcName(content, id));
  return el('p.ready', rich(`Return to ${takers.join(' or ')}`));
}

/**
 * Keeps the quests in progress on the screen.
 * @param {Client} client
 */
export function trackQuests(client) {
  const render = () => {
    const open = client.view.match ? [] : [...client.view.quests.values()].filter(isOpen);
    part('tracker').hidden = open.length === 0;
    fill(
      part('tracker'),
      ...open
        .slice(0, MOST_TRACKED)
        .map((quest) =>
          el(
            'div',
            el('h3', rich(questTitle(quest))),
            goalList(client.content, quest),
            timeLeft(quest),
            nextStep(client, quest),
          ),
        ),
      open.length > MOST_TRACKED &&
        el('p.note', `${open.length - MOST_TRACKED} more in the quest log`),
    );
  };
  client.on('frame', ({snapshot, quests}) => (snapshot || quests) && render());
  client.on('content', render);
  setInterval(
    () => document.querySelectorAll('p').forEach((p) => p.dataset.deadline && tick(p)),
    500,
  );
  render();
}

/**
 * @param {Client} client
 * @param {QuestProgress} quest
 * @param {boolean} finished
 */
function details(client, quest, finished) {
  const {detail, summary, location, reward} = client.content.quests.get(quest.questId) ?? {};
  const {timesCompleted = 0, goals = []} = quest;
  // A repeatable quest that is under way again is shown here as it was finished.
  const shown = finished ? goals.map((goal) => ({...goal, count: goal.required})) : goals;
  return el(
    'article',
    el('h3', rich(questTitle(quest))),
    finished &&
      el('p.ready', timesCompleted > 1 ? `✓ Finished ${timesCompleted} times` : '✓ Finished'),
    location && el('p.note', rich(location)),
    el('p.story', rich(detail || summary)),
    goalList(client.content, {...quest, goals: shown}),
    !finished && timeLeft(quest),
    !finished && nextStep(client, quest),
    reward && el('h4', 'Reward'),
    rewardChips(client.content, reward),
    !finished &&
      isOpen(quest) &&
      waryButton('Abandon', 'Lose your progress?', () => client.ask({abandon: quest.questId})),
  );
}

/**
 * @param {Client} client
 * @param {import('./sheet.js').Sheet} sheet
 * @returns {import('./sheet.js').Page}
 */
export function questLog(client, sheet) {
  const shown = {finished: false, questId: 0};
  /**
   * @type {(classes: string, current: boolean, change: object, label: import('./dom.js').Child) =>
   *   HTMLElement}
   */
  const choice = (classes, current, change, label) => {
    const element = button(
      classes,
      () => {
        Object.assign(shown, change);
        sheet.refresh();
      },
      label,
    );
    element.setAttribute('aria-pressed', `${current}`);
    return element;
  };

  function render() {
    const all = [...client.view.quests.values()].sort((a, b) => a.questId - b.questId);
    const open = all.filter((quest) => isOpen(quest) || quest.state === 'QUEST_STATE_FAILED');
    const finished = all.filter((quest) => quest.timesCompleted);
    const quests = shown.finished ? finished : open;
    const chosen = quests.find(({questId}) => questId === shown.questId) ?? quests[0];
    const tabs = el(
      'div.tabs',
      choice('.tab', !shown.finished, {finished: false}, `In progress (${open.length})`),
      choice('.tab', shown.finished, {finished: true}, `Finished (${finished.length})`),
    );
    const hint = shown.finished
      ? 'Quests that you have turned in are kept here.'
      : 'Nothing here yet. Talk to someone with a ! overhead.';
    if (!chosen) return [tabs, el('p.empty', hint)];
    const titles = quests.map((quest) =>
      choice('.entry', quest === chosen, {questId: quest.questId}, rich(questTitle(quest))),
    );
    return [
      tabs,
      el('div.split', el('div.entries', ...titles), details(client, chosen, shown.finished)),
    ];
  }
  return {title: 'Quests', render};
}
