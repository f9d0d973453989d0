#include "libs/content/analysis/supply.h"

#include <algorithm>

#include "libs/content/analysis/effect_index.h"
#include "libs/content/prices.h"

namespace madang::content {
namespace {

int64_t Sum(int64_t a, int64_t b) { return std::min(a + b, Supply::kUnlimited); }

int64_t Product(int64_t a, int64_t b) {
  return b != 0 && a > Supply::kUnlimited / b ? Supply::kUnlimited : a * b;
}

bool IsArmed(const Content& content) {
  return std::ranges::any_of(content.data().player_skills(), [&](int32_t id) {
    return std::ranges::any_of(content.FindSkill(SkillId(id))->effects(), &v1::Effect::has_damage);
  });
}

}  // namespace

Supply::Supply(const Content& content, Travel travel)
    : content_(content),
      anywhere_(travel == Travel::kAnywhere || content.maps().empty()),
      armed_(anywhere_ || IsArmed(content)) {
  if (!anywhere_) explored_ = Explore(content);
  if (!armed_) explored_.monsters.clear();
  const v1::Outside& outside = content.data().outside();
  for (const int32_t id : outside.places()) explored_.places.emplace(id);
  for (const int32_t id : outside.npcs()) explored_.npcs.emplace(id);
  for (const int32_t id : outside.monsters()) explored_.monsters.emplace(id);

  // Shops come first, since they turn every other gain into money.
  for (const Npc& npc : content.data().npcs()) {
    if (!CanMeet(NpcId(npc.id()))) continue;
    for (const v1::ShopEntry& entry : npc.shop()) {
      int64_t& price = prices_.try_emplace(ItemId(entry.item_id()), entry.price()).first->second;
      price = std::min(price, entry.price());
    }
  }
  for (const auto& [item, price] : prices_) {
    if (price < WorthOf(item)) bargain_ = std::min(bargain_, price);
  }
  AddItem(kMoney, 0);  // A bargain may be free.
  AddOutside();
  AddEffects();
  AddMatches();
  AddPlay();
}

void Supply::AddOutside() {
  const v1::Outside& outside = content_.data().outside();
  for (const int32_t id : outside.items()) AddItem(ItemId(id), kUnlimited);
  events_.insert(outside.events().begin(), outside.events().end());
  if (outside.exp()) exp_ = kUnlimited;
}

void Supply::AddEffects() {
  for (const v1::Effect* effect : EffectsInPlay(content_.data())) {
    if (effect->has_give()) Add(effect->give(), /*repeats=*/true);
    if (effect->has_custom_event()) events_.insert(effect->custom_event());
    if (armed_ && effect->spawn().has_monster_id()) {
      explored_.monsters.emplace(effect->spawn().monster_id());
    }
  }
}

void Supply::AddMatches() {
  for (const v1::Mode& mode : content_.data().modes()) {
    for (const v1::Role& role : mode.roles()) {
      for (const v1::Payout* payout : {&role.win(), &role.lose()}) {
        Add(payout->reward(), /*repeats=*/true);
        events_.insert(payout->events().begin(), payout->events().end());
      }
    }
  }
}

void Supply::AddPlay() {
  for (const v1::ItemCount& item : content_.data().starting_kit()) {
    AddItem(ItemId(item.item_id()), item.count());
  }
  for (const Monster& monster : content_.data().monsters()) {
    if (!CanKill(MonsterId(monster.id()))) continue;
    if (monster.stat().exp() > 0) exp_ = kUnlimited;
    for (const v1::Loot& loot : monster.rewards()) {
      if (loot.probability() > 0) AddItem(ItemId(loot.item_id()), kUnlimited);
    }
  }
}

void Supply::AddItem(ItemId item, int64_t count) {
  counts_[item] = Sum(counts_[item], count);
  if (item != kMoney) AddItem(kMoney, Product(count, WorthOf(item)));
  if (counts_[kMoney] >= bargain_) counts_[kMoney] = kUnlimited;
}

int64_t Supply::WorthOf(ItemId item) const {
  return prices_.empty() ? 0 : BuyBackPrice(content_.rules(), *content_.FindItem(item));
}

void Supply::Add(const v1::Reward& reward, bool repeats) {
  const int64_t times = repeats ? kUnlimited : 1;
  exp_ = Sum(exp_, Product(reward.exp(), times));
  AddItem(kMoney, Product(reward.money(), times));
  for (const auto* list : {&reward.items(), &reward.choices()}) {
    for (const v1::ItemCount& item : *list) {
      AddItem(ItemId(item.item_id()), Product(item.count(), times));
    }
  }
}

int64_t Supply::Count(ItemId item) const {
  const auto count = counts_.find(item);
  const int64_t gained = count == counts_.end() ? 0 : count->second;
  const auto price = prices_.find(item);
  if (price == prices_.end()) return gained;
  const int64_t money = Count(kMoney);
  if (price->second == 0 || money == kUnlimited) return kUnlimited;
  // Those that are kept are not sold to pay for more.
  return Sum(gained, (money - Product(gained, WorthOf(item))) / price->second);
}

}  // namespace madang::content
