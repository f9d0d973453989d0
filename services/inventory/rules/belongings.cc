#include "services/inventory/rules/belongings.h"

#include "libs/base/check.h"

namespace madang::inventory {

int64_t Belongings::Count(BalanceKey key) const {
  const auto balance = balances.find(key);
  return balance == balances.end() ? 0 : balance->second;
}

void Belongings::Post(const Entry& entry) {
  int64_t& count = balances[entry.key];
  CHECK(!__builtin_add_overflow(count, entry.delta, &count) && count >= 0);
  if (count == 0) balances.erase(entry.key);
}

void Belongings::PostChange(std::span<const Entry> entries) {
  for (const Entry& entry : entries) Post(entry);
  if (!entries.empty()) ++version;
}

v1::Inventory Show(const content::Content& content, const Belongings& belongings) {
  v1::Inventory inventory;
  inventory.set_version(belongings.version);
  inventory.set_money(belongings.Count(kPurse));
  inventory.set_exp(belongings.Count(kExperience));
  inventory.set_level(content.LevelFor(inventory.exp()));
  for (const auto& [key, count] : belongings.balances) {
    if (key == kPurse || key.account == Account::kExp) continue;
    if (key.account == Account::kWorn) {
      inventory.add_worn(key.item.value());
      continue;
    }
    v1::ItemCount* item =
        key.account == Account::kBag ? inventory.add_items() : inventory.add_mail();
    item->set_item_id(key.item.value());
    item->set_count(count);
  }
  return inventory;
}

}  // namespace madang::inventory
