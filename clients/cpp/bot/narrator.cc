#include "clients/cpp/bot/narrator.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <vector>

namespace madang::bot {
namespace {

using content::Content;

template <typename Message>
std::string NameOr(const Message* message, absl::string_view kind, int32_t id) {
  return message && !message->name().empty() ? message->name() : absl::StrCat(kind, " ", id);
}

// The length of the rich-text tag that `text` begins with, or 0.
size_t TagLength(absl::string_view text) {
  for (const absl::string_view tag :
       {"<color=", "</color>", "<size=", "</size>", "<b>", "</b>", "<i>", "</i>"}) {
    if (absl::StartsWith(text, tag) && absl::StrContains(text, '>')) return text.find('>') + 1;
  }
  return 0;
}

std::string Bar(int64_t count, int64_t required) {
  const int64_t length = std::clamp<int64_t>(required, 1, 10);
  std::string bar;
  for (int64_t i = 1; i <= length; ++i) bar += i * required <= count * length ? "●" : "○";
  return bar;
}

}  // namespace

std::string NameOf(const Content& content, MonsterId monster) {
  return NameOr(content.FindMonster(monster), "monster", monster.value());
}

std::string NameOf(const Content& content, ItemId item) {
  return item == kMoney ? "gold" : NameOr(content.FindItem(item), "item", item.value());
}

std::string NameOf(const Content& content, NpcId npc) {
  return NameOr(content.FindNpc(npc), "NPC", npc.value());
}

std::string NameOf(const Content& content, PlaceId place) {
  const content::GameMap* map = content.FindMap(place);
  return map ? NameOr(&map->data(), "map", place.value())
             : NameOr(content.FindZone(place), "place", place.value());
}

std::string NameOf(const content::Quest& quest) {
  return absl::StrCat("Quest ", quest.id(), quest.title().empty() ? "" : ": ", quest.title());
}

std::string NameOf(const content::v1::Prop& prop) { return NameOr(&prop, "prop", prop.id()); }

std::string NameOf(const Content& content, const content::Goal& goal) {
  switch (goal.kind()) {
    case content::v1::GOAL_KIND_KILL:
      return "defeat " + NameOf(content, MonsterId(goal.monster_id()));
    case content::v1::GOAL_KIND_HOLD:
      return "collect " + NameOf(content, ItemId(goal.item_id()));
    case content::v1::GOAL_KIND_ENTER:
      return "reach " + NameOf(content, PlaceId(goal.place_id()));
    case content::v1::GOAL_KIND_TALK:
      return "talk to " + NameOf(content, NpcId(goal.npc_id()));
    default:
      return goal.text().empty() ? "cause " + goal.event() : goal.text();
  }
}

std::string Describe(const Content& content, const content::v1::Reward& reward,
                     std::optional<ItemId> choice) {
  std::vector<std::string> parts;
  if (reward.exp() > 0) parts.push_back(absl::StrCat(reward.exp(), " exp"));
  if (reward.money() > 0) parts.push_back(absl::StrCat(reward.money(), " gold"));
  const auto add = [&](const content::v1::ItemCount& item) {
    parts.push_back(absl::StrCat(item.count() > 1 ? absl::StrCat(item.count(), " × ") : "",
                                 NameOf(content, ItemId(item.item_id()))));
  };
  for (const auto& item : reward.items()) add(item);
  for (const auto& item : reward.choices()) {
    if (ItemId(item.item_id()) == choice) add(item);
  }
  if (parts.size() <= 1) return parts.empty() ? "nothing but thanks" : parts.front();
  return absl::StrCat(absl::StrJoin(parts.begin(), parts.end() - 1, ", "), " and ", parts.back());
}

std::string PlainText(absl::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const size_t tag = TagLength(text);
    if (tag == 0) plain += absl::ascii_iscntrl(text.front()) ? ' ' : text.front();
    text.remove_prefix(std::max<size_t>(tag, 1));
  }
  return plain;
}

void Narrator::Heading(absl::string_view text) {
  CatchUp();
  out_ << '\n';
  Line("", text);
}

void Narrator::Say(absl::string_view text) { Line("  ", text); }

void Narrator::Quote(NpcId speaker, absl::string_view line) {
  if (!line.empty()) Say(absl::StrCat(NameOf(content_, speaker), ": “", line, "”"));
}

void Narrator::Line(absl::string_view indent, absl::string_view text) {
  const int64_t seconds = absl::ToInt64Seconds(absl::Now() - start_);
  out_ << absl::StreamFormat("%2d:%02d  %s%s", seconds / 60, seconds % 60, indent, PlainText(text))
       << std::endl;
}

void Narrator::Witness(const client::Replica& view, const room::v1::ServerFrame& frame) {
  if (!frame.has_snapshot()) {
    for (const room::v1::Event& event : frame.events()) {
      if (event.kind() == room::v1::EVENT_KIND_DEATH) WitnessDeath(view, event);
    }
  } else if (const int32_t map = frame.snapshot().room().map_id(); map != view.room().map_id()) {
    Say("→ " + NameOf(content_, PlaceId(map)));
  }
  for (const auto& progress : frame.quests()) WitnessProgress(view, progress);
  if (frame.inventory().level() > view.inventory().level()) {
    untold_.push_back(absl::StrCat("★ Level ", frame.inventory().level(), "!"));
  }
}

void Narrator::CatchUp() {
  for (const std::string& line : untold_) Say(line);
  untold_.clear();
}

void Narrator::WitnessDeath(const client::Replica& view, const room::v1::Event& death) {
  const auto name = [&](client::Handle handle) -> std::string {
    const room::v1::Entity* entity = view.Find(handle);
    if (entity == nullptr) return "something unseen";
    if (entity->kind() == room::v1::ENTITY_KIND_PLAYER) return entity->name();
    return NameOf(content_, MonsterId(entity->content_id()));
  };
  if (death.target() == view.me().handle()) {
    Say(absl::StrCat("Knocked out by ", name(death.actor()), ". Back in a moment."));
  } else if (death.actor() == view.me().handle()) {
    Say(absl::StrCat("Defeated ", name(death.target()), ", with ", view.me().hp(), " of ",
                     view.me().max_hp(), " HP left"));
  }
}

void Narrator::WitnessProgress(const client::Replica& view,
                               const quest::v1::QuestProgress& progress) {
  const QuestId id(progress.quest_id());
  const content::Quest* quest = content_.FindQuest(id);
  const auto& before = view.quest(id).goals();
  if (quest == nullptr || progress.state() == quest::v1::QUEST_STATE_COMPLETED) return;
  for (int i = 0; i < std::min(progress.goals_size(), quest->goals_size()); ++i) {
    const quest::v1::GoalProgress& goal = progress.goals(i);
    if (goal.count() <= (i < before.size() ? before[i].count() : 0)) continue;
    untold_.push_back(absl::StrCat(Bar(goal.count(), goal.required()), " ", goal.count(), "/",
                                   goal.required(), " ", NameOf(content_, quest->goals(i))));
  }
}

}  // namespace madang::bot
