#include "clients/cpp/bot/choices.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace madang::bot {
namespace {

using client::Replica;
using content::Content;
using content::Item;
using content::v1::Effect;

// The items in the bag of which quests can spare one.
std::vector<const Item*> SpareItems(const Content& content, const Replica& view,
                                    const Needs& needs) {
  std::vector<const Item*> spare;
  for (const auto& held : view.inventory().items()) {
    const ItemId id(held.item_id());
    const Item* item = content.FindItem(id);
    if (item != nullptr && held.count() > Needed(needs, id)) spare.push_back(item);
  }
  return spare;
}

int64_t Strength(const Item& item) { return int64_t{item.damage()} + item.defence(); }

bool BeatsWorn(const Content& content, const Replica& view, const Item& item) {
  return Strength(item) > 0 && std::ranges::none_of(view.inventory().worn(), [&](int32_t id) {
           const Item* worn = content.FindItem(ItemId(id));
           return worn != nullptr && worn->slot() == item.slot() &&
                  Strength(*worn) >= Strength(item);
         });
}

bool IsPotion(const Item& item) {
  return item.restores() == content::v1::RESTORES_HP && item.heal_val() > 0;
}

int64_t SlotsInUse(const Content& content, const Replica& view) {
  int64_t slots = 0;
  for (const auto& held : view.inventory().items()) {
    const Item* item = content.FindItem(ItemId(held.item_id()));
    slots += item == nullptr ? 1 : (held.count() - 1) / item->max_count() + 1;
  }
  return slots;
}

bool LiesInTheWorld(const Content& content, const content::v1::Prop& prop) {
  return std::ranges::any_of(content.maps(), [&](const content::GameMap& map) {
    return std::ranges::count(map.data().props(), prop.id(), &content::v1::PropPlace::prop_id) > 0;
  });
}

}  // namespace

int64_t Needed(const Needs& needs, ItemId item) {
  const auto found = needs.find(item);
  return found == needs.end() ? 0 : found->second;
}

int64_t RoomFor(const Content& content, const Replica& view, ItemId id) {
  if (id == kMoney) return std::numeric_limits<int64_t>::max();
  const int64_t stack = content.FindItem(id)->max_count();
  const int64_t begun = view.CountOf(id) % stack;
  return begun > 0 || SlotsInUse(content, view) < content.rules().bag_slots() ? stack - begun : 0;
}

const Item* ChooseGear(const Content& content, const Replica& view, const Needs& needs) {
  for (const Item* item : SpareItems(content, view, needs)) {
    if (item->requirement_level() <= view.inventory().level() && BeatsWorn(content, view, *item)) {
      return item;
    }
  }
  return nullptr;
}

const Item* ChoosePotion(const Content& content, const Replica& view, const Needs& needs) {
  if (view.me().hp() > view.me().max_hp() / 2) return nullptr;
  for (const Item* item : SpareItems(content, view, needs)) {
    if (IsPotion(*item)) return item;
  }
  return nullptr;
}

bool IsWorthTaking(const Content& content, const Replica& view, const Needs& wants, ItemId id) {
  if (id == kMoney || view.CountOf(id) < Needed(wants, id)) return true;
  const Item* item = content.FindItem(id);
  if (item == nullptr) return false;
  if (view.CountOf(id) % item->max_count() != 0) return true;
  if (RoomFor(content, view, id) == 0) return false;
  if (view.CountOf(id) == 0 && (IsPotion(*item) || BeatsWorn(content, view, *item))) return true;
  return SlotsInUse(content, view) < content.rules().bag_slots() / 2;
}

int64_t DamageOf(const content::Skill& skill, int64_t attack, int64_t defence) {
  int64_t total = 0;
  for (const Effect& effect : skill.effects()) {
    if (!effect.has_damage() || effect.target() == content::v1::TARGET_SELF) continue;
    const int64_t blow = effect.damage().amount() + attack * effect.damage().attack_percent() / 100;
    total += std::max<int64_t>(1, blow - defence);
  }
  return total;
}

const content::Monster* ChoosePrey(const Content& content, const Replica& view,
                                   absl::FunctionRef<double(const content::Monster&)> gain) {
  // Finding a monster and walking up to it is worth about so many blows.
  constexpr double kBlowsToApproach = 3;
  const content::Monster* best = nullptr;
  std::pair<bool, double> best_rank;
  for (const content::Monster& monster : content.data().monsters()) {
    const content::v1::MonsterStats& stat = monster.stat();
    const double dealt = std::max(1.0, 1.0 * view.self().attack() - stat.defence());
    const double taken = std::max(1.0, 1.0 * stat.attack() - view.self().defence());
    const double blows = std::ceil(stat.hp() / dealt);
    const std::pair rank = {blows * taken < view.me().max_hp(),
                            gain(monster) / (blows + kBlowsToApproach)};
    if (rank.second > 0 && rank > best_rank) {
      best = &monster;
      best_rank = rank;
    }
  }
  return best;
}

std::optional<Means> FindMeans(const Content& content,
                               absl::FunctionRef<bool(const Effect&)> wanted) {
  for (const content::v1::Prop& prop : content.data().props()) {
    if (!prop.portable() || !LiesInTheWorld(content, prop)) continue;
    for (const auto& [effects, trigger] :
         {std::pair(&prop.on_use(), Means::Trigger::kUse),
          std::pair(&prop.on_grab(), Means::Trigger::kGrab),
          std::pair(&prop.on_release(), Means::Trigger::kRelease)}) {
      const auto effect = std::ranges::find_if(*effects, wanted);
      if (effect != effects->end())
        return Means{.effect = &*effect, .prop = &prop, .trigger = trigger};
    }
  }
  for (const int32_t id : content.data().player_skills()) {
    const content::Skill* skill = content.FindSkill(SkillId(id));
    const auto effect = std::ranges::find_if(skill->effects(), wanted);
    if (effect != skill->effects().end()) return Means{.effect = &*effect, .skill = skill};
  }
  return std::nullopt;
}

}  // namespace madang::bot
