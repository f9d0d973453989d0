// One visit to an NPC, from greeting to goodbye.

import {clientField} from '../../madang/index.js';
import {drawPerson, npcOutfit} from '../art/people.js';
import {openShop} from './belongings.js';
import {el, icon, rich} from './dom.js';
import {goalList, itemChoice, rewardChips} from './pieces.js';
import {clockTime, npcName, questTitle} from './words.js';

/** @typedef {import('../game.js').Game} Game */
/** @typedef {import('../../madang/types.js').QuestOffer} QuestOffer */
/** @typedef {[import('./dom.js').Child, () => Promise<unknown>]} Topic */

const SILENCE = '…';
const FACING_THE_PLAYER = {facing: {x: 0, y: -1}, stride: 0, seconds: 0};

/**
 * @param {Game} game
 * @param {number} npcId
 * @param {QuestOffer} offer
 */
async function propose({client, dialogue: box}, npcId, offer) {
  const {pages = [], summary, acceptLine, refuseLine} = offer.dialogue;
  for (const page of pages.slice(0, -1)) await box.say(page);
  const accepted = await box.choose(
    pages.at(-1) || summary || SILENCE,
    [
      ['Accept', true],
      ['Refuse', false],
    ],
    el('h3', rich(questTitle(offer))),
    goalList(client.content, offer),
    Boolean(offer.timeLimitSeconds) &&
      el('p.failed', `Time limit: ${clockTime(1000 * Number(offer.timeLimitSeconds))}`),
    rewardChips(client.content, offer.reward),
  );
  if (accepted) await client.ask({accept: {npcId, questId: offer.questId}});
  const reply = accepted ? acceptLine : refuseLine;
  if (reply) await box.say(reply);
}

/**
 * @param {Game} game
 * @param {number} npcId
 * @param {QuestOffer} offer
 */
async function turnIn({client, dialogue: box}, npcId, {questId, reward, dialogue}) {
  let choiceItemId;
  if (reward?.choices) {
    choiceItemId = await box.choose(
      'Choose your reward.',
      reward.choices.map((items) => [itemChoice(client.content, items), items.itemId ?? 0]),
    );
    if (choiceItemId === undefined) return;
  }
  await client.ask({turnIn: {npcId, questId, choiceItemId}});
  if (dialogue.clearLine) await box.say(dialogue.clearLine);
}

/**
 * What the NPC can be asked about, the most pressing first.
 * @param {Game} game
 * @param {number} npcId
 * @param {QuestOffer[]} offers
 */
function topicsOf(game, npcId, offers) {
  /**
   * @type {(state: string, mark: string, talk: (offer: QuestOffer) => Promise<unknown>) => Topic[]}
   */
  const about = (state, mark, talk) =>
    offers
      .filter((offer) => offer.state === state)
      .map((offer) => [rich(`${mark} ${questTitle(offer)}`), () => talk(offer)]);
  return [
    ...about('OFFER_STATE_READY', '✓', (offer) => turnIn(game, npcId, offer)),
    ...about('OFFER_STATE_AVAILABLE', '!', (offer) => propose(game, npcId, offer)),
    ...about('OFFER_STATE_IN_PROGRESS', '…', (offer) =>
      game.dialogue.say(offer.dialogue.notYetLine || SILENCE),
    ),
  ];
}

/**
 * Why a quest that the player knows of is locked.
 * @param {Game} game
 * @param {QuestOffer} offer
 */
function lockedNote({client}, offer) {
  const {minLevel, prerequisites} = client.content.quests.get(offer.questId) ?? {};
  if (
    !offer.lockedReason ||
    prerequisites?.some((id) => !client.view.quests.get(id)?.timesCompleted)
  )
    return false;
  let why = offer.lockedMessage;
  if (offer.lockedReason === 'LEVEL_TOO_LOW') why = `come back at level ${minLevel}`;
  if (offer.reopenUnixMs)
    why = `come back in ${clockTime(Number(offer.reopenUnixMs) - Date.now())}`;
  return el('p.note', rich(`${questTitle(offer)}: ${why}.`));
}

/** @param {Game} game @param {number} npcId */
export async function converse(game, npcId) {
  const {client, dialogue: box} = game;
  const {dialogue} = await client.ask({talk: npcId});
  const offers = dialogue?.offers ?? [];
  if (box.isOpen) return;
  const npc = client.content.npcs.get(npcId);
  const outfit = npcOutfit(clientField(npc, 'look'), npcId);
  box.open(
    npcName(client.content, npcId),
    icon(
      (pen) => pen.at({y: 0.16, scale: 0.8}, () => drawPerson(pen, outfit, FACING_THE_PLAYER)),
      192,
    ),
  );
  try {
    const topics = topicsOf(game, npcId, offers);
    if (topics.length === 1 && !npc?.shop) return await topics[0][1]();
    if (npc?.shop) topics.push(['Shop', () => openShop(client, game.sheet, npcId)]);
    const notes = offers.map((offer) => lockedNote(game, offer));
    const talk = await box.choose(
      dialogue?.idleLine || SILENCE,
      [...topics, ['Goodbye', async () => {}]],
      ...notes,
    );
    await talk?.();
  } finally {
    box.close();
  }
}
