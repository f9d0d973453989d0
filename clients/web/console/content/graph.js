// The quests as boxes, with an arrow from each prerequisite.

import {button, el, fill, rich} from '../../game/ui/dom.js';
import {questTitle} from '../../game/ui/words.js';
import {empty, facts, svg} from '../ui.js';
import {layOut} from './layout.js';

/** @typedef {import('../types.js').QuestLink} QuestLink */
/** @typedef {import('./layout.js').Spot} Spot */

// In pixels. pages.css gives `.quest` this size.
const BOX = {width: 150, height: 66};
const PITCH = {x: 182, y: 82};
const GAP = PITCH.x - BOX.width;

/** @param {QuestLink} quest */
const giversOf = ({givers = []}) =>
  rich(givers.map(({npcId = 0, name}) => name || `NPC ${npcId}`).join(', ') || 'nobody');

/** @param {Spot} from @param {Spot} to */
function arrow(from, to) {
  const [x1, y1] = [from.column * PITCH.x + BOX.width, from.row * PITCH.y + BOX.height / 2];
  const [x2, y2] = [to.column * PITCH.x - 2, to.row * PITCH.y + BOX.height / 2];
  // One that passes other columns runs between two rows, where no box hides it.
  const lane = y1 + (to.row < from.row ? -PITCH.y : PITCH.y) / 2;
  /** @type {(x: number, from: number, to: number) => string} */
  const bend = (x, from, to) => `C${x + GAP / 2} ${from} ${x + GAP / 4} ${to} ${x + GAP - 6} ${to}`;
  const way =
    to.column === from.column + 1
      ? bend(x1, y1, y2)
      : `${bend(x1, y1, lane)}H${x2 - GAP}${bend(x2 - GAP, lane, y2)}`;
  return svg('path', {d: `M${x1} ${y1}${way}H${x2}m-5 -4l5 4l-5 4`});
}

/** @param {QuestLink} quest @param {QuestLink[]} quests */
function details(quest, quests) {
  const {questId, minLevel = 1, prerequisites = [], enabled, whyNot} = quest;
  /** @param {(other: QuestLink) => boolean | undefined} wanted */
  const titles = (wanted) => {
    const words = quests.filter(wanted).map(questTitle).join(', ');
    return words && rich(words);
  };
  return facts([
    [`Quest ${questId}`, el('b', rich(questTitle(quest)))],
    ['Given by', giversOf(quest)],
    ['From level', `${minLevel}`],
    ['After', titles((other) => prerequisites.includes(other.questId))],
    ['Leads to', titles((other) => other.prerequisites?.includes(questId))],
    ['Switched off', !enabled && 'No NPC offers it.'],
    ['Cannot be finished', whyNot && el('span.failed', whyNot)],
  ]);
}

/** @param {QuestLink[]} quests */
export function questGraph(quests) {
  if (quests.length === 0) return [empty('This game has no quests.')];
  const {spots, columns, rows} = layOut(quests);
  const about = el(
    'div.about',
    el('p.note', 'Pick a quest for its details. Red ones cannot be finished.'),
  );
  const size = {width: Math.max(columns * PITCH.x - GAP, 0), height: rows * PITCH.y};
  const arrows = svg('svg', {...size, 'aria-hidden': 'true'});
  const chains = el('div.chains', arrows);
  const loose = el('div.loose');

  for (const quest of quests) {
    const {questId, minLevel = 1, prerequisites = [], enabled, whyNot} = quest;
    const box = button(
      !enabled ? '.quest.off' : whyNot ? '.quest.stuck' : '.quest',
      () => {
        about.parentElement?.querySelector('.picked')?.classList.remove('picked');
        box.classList.add('picked');
        fill(about, details(quest, quests));
        about.scrollIntoView({block: 'nearest'});
      },
      el('b', rich(questTitle(quest))),
      el('small', `#${questId} · `, minLevel > 1 && `Lv ${minLevel} · `, giversOf(quest)),
    );
    const spot = spots.get(questId);
    (spot ? chains : loose).append(box);
    if (!spot) continue;
    Object.assign(box.style, {left: `${spot.column * PITCH.x}px`, top: `${spot.row * PITCH.y}px`});
    for (const from of prerequisites.flatMap((id) => spots.get(id) ?? []))
      arrows.append(arrow(from, spot));
  }
  return [
    spots.size > 0 && chains,
    spots.size > 0 && loose.children.length > 0 && el('h3', 'On their own'),
    loose,
    about,
  ];
}
