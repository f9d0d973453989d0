// The bag with its equipment, the mailbox, and shops.

import {withoutColors} from '../../madang/index.js';
import {button, el} from './dom.js';
import {coins, itemRow, list, waryButton} from './pieces.js';
import {npcName} from './words.js';

/** @typedef {import('../../madang/index.js').Client} Client */
/** @typedef {import('./sheet.js').Page} Page */
/** @typedef {import('./sheet.js').Sheet} Sheet */

/** @param {Client} client */
function slotsUsed({content, view}) {
  return (view.inventory.items ?? []).reduce(
    (sum, {itemId = 0, count}) =>
      sum + Math.ceil(Number(count) / Number(content.items.get(itemId)?.maxCount ?? Infinity)),
    0,
  );
}

/** @param {Client} client @returns {Page} */
export function bag(client) {
  function render() {
    const {
      content,
      view: {inventory, self},
    } = client;
    const worn = (inventory.worn ?? []).map((itemId) =>
      itemRow(
        content,
        {itemId},
        button('', () => client.ask({unequip: itemId}), 'Take off'),
      ),
    );
    const carried = (inventory.items ?? []).map(({itemId = 0, count}) => {
      const {slot, kind, requirementLevel = 0} = content.items.get(itemId) ?? {};
      const equip = button('.primary', () => client.ask({equip: itemId}), 'Equip');
      equip.disabled = (inventory.level ?? 1) < requirementLevel;
      return itemRow(
        content,
        {itemId, count},
        slot && equip,
        kind === 'ITEM_KIND_CONSUMABLE' &&
          button('.primary', () => client.ask({useItem: itemId}), 'Use'),
        waryButton('Discard', 'Discard one?', () => client.ask({discard: {itemId, count: 1}})),
      );
    });
    return [
      el(
        'h4',
        'Equipment',
        el('span', `Attack ${self.attack ?? 0} · Defence ${self.defence ?? 0}`),
      ),
      list(worn, 'You are wearing nothing special.'),
      el('h4', 'Bag', el('span', `${slotsUsed(client)} / ${content.rules.bagSlots} slots`)),
      list(carried, 'Your bag is empty.'),
    ];
  }
  return {title: 'Bag', render};
}

/** @param {Client} client @returns {Page} */
export function mailbox(client) {
  function render() {
    const rows = (client.view.inventory.mail ?? []).map((items) =>
      itemRow(
        client.content,
        items,
        button('.primary', () => client.ask({claimMail: {itemId: items.itemId ?? 0}}), 'Take'),
      ),
    );
    return [list(rows, 'No mail. Rewards that do not fit in your bag wait here.')];
  }
  return {title: 'Mail', render};
}

/**
 * @param {Client} client
 * @param {Sheet} sheet
 * @param {number} npcId
 */
export async function openShop(client, sheet, npcId) {
  const askPrices = async () => (await client.ask({talk: npcId})).shop ?? {};
  let shop = await askPrices();

  /** @param {'buy' | 'sell'} verb @param {import('../../madang/types.js').Price} offer */
  function row(verb, {itemId = 0, price = '0'}) {
    const {items = [], money = '0'} = client.view.inventory;
    const trade = button(
      verb === 'buy' ? '.primary' : '',
      async () => {
        try {
          await client.ask({[verb]: {npcId, itemId, count: 1, expectedPrice: price}});
        } finally {
          shop = await askPrices();
          sheet.refresh();
        }
      },
      verb === 'buy' ? 'Buy' : 'Sell',
    );
    trade.disabled = verb === 'buy' && BigInt(price) > BigInt(money);
    const count =
      verb === 'sell' ? items.find((item) => (item.itemId ?? 0) === itemId)?.count : undefined;
    return itemRow(client.content, {itemId, count}, coins(client.content, price), trade);
  }

  sheet.open({
    title: withoutColors(npcName(client.content, npcId)),
    render: () => [
      el(
        'h4',
        'For sale',
        el('span', 'You have ', coins(client.content, client.view.inventory.money)),
      ),
      list(
        (shop.sells ?? []).map((offer) => row('buy', offer)),
        'Nothing is for sale.',
      ),
      el('h4', 'From your bag'),
      list(
        (shop.buys ?? []).map((offer) => row('sell', offer)),
        'You have nothing to sell.',
      ),
    ],
  });
}
