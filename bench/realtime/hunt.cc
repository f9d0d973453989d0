// The whole game under load: bots take a quest, fight, pick up loot, turn in, and begin again.

#include <absl/strings/str_join.h>
#include <absl/strings/substitute.h>

#include "bench/frame/game.h"
#include "bench/realtime/measure.h"
#include "bench/realtime/open_map.h"
#include "bench/realtime/workloads.h"
#include "clients/cpp/input.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

namespace input = client::input;
using client::CellOf;
using client::Replica;
using room::v1::ClientFrame;
using room::v1::Entity;

constexpr int kPlayers = 1000;
constexpr int kSide = 256;
// Near enough that every cell has an NPC in view.
constexpr int kNpcSpacing = 26;
constexpr int kReach = 2;
constexpr QuestId kQuest{1};
constexpr SkillId kStrike{1};
constexpr ItemId kPelt{1};

ContentFiles HuntingGround() {
  std::vector<std::string> npcs;
  std::vector<std::string> places;
  for (int x = kNpcSpacing / 2; x < kSide; x += kNpcSpacing) {
    for (int y = kNpcSpacing / 2; y < kSide; y += kNpcSpacing) {
      npcs.push_back(absl::Substitute(R"({"id": $0, "quests": [1]})", npcs.size() + 1));
      places.push_back(absl::Substitute(R"({"npcId": $0, "x": $1, "y": $2})", npcs.size(), x, y));
    }
  }
  return {{"Map_001.txt", OpenMap(kSide)},
          {"StatData.json", R"({"stats": [{"level": 1, "maxHp": 200, "attack": 10, "speed": 5}]})"},
          {"SkillData.json",
           R"({"skills": [{"id": 1, "skillType": "SkillAuto", "cooldown": 0.1, "damage": 0}]})"},
          {"ItemData.json",
           R"({"materials": [{"id": 1, "name": "Pelt", "maxCount": 9999, "sellGold": 2}]})"},
          {"MonsterData.json",
           R"({"monsters": [{"id": 1, "name": "Wolf", "rewards": [{"probability": 50, "itemId": 1}],
                         "stat": {"maxHp": 30, "attack": 2, "defence": 0, "speed": 3, "exp": 5}}]})"},
          {"QuestData.json",
           R"({"quests": [{"id": 1, "title": "Three wolves", "repeat": "AtOnce",
                       "goals": [{"monsterId": 1, "count": 3}],
                       "reward": {"exp": 10, "money": 10}}]})"},
          {"NpcData.json", absl::Substitute(R"({"npcs": [$0]})", absl::StrJoin(npcs, ","))},
          {"WorldData.json", absl::Substitute(R"({"maps": [{"id": 1, "creaturesBlock": false,
                                                "spawns": [{"monsterId": 1, "count": 2000}],
                                                "npcs": [$0]}]})",
                                              absl::StrJoin(places, ","))}};
}

// Along the axis that has further to go. The map has no walls, and nobody blocks the way.
room::v1::Direction Heading(Cell from, Cell to) {
  if (from == to) return from.x > 0 ? room::v1::DIRECTION_LEFT : room::v1::DIRECTION_RIGHT;
  const bool across = std::abs(to.x - from.x) > std::abs(to.y - from.y);
  return client::DirectionToward(from, across ? Cell{to.x, from.y} : Cell{from.x, to.y});
}

ClientFrame Fight(const Replica& view, const Entity& monster) {
  const room::v1::Direction way = Heading(view.cell(), CellOf(monster));
  if (view.cell() + client::StepOf(way) != CellOf(monster)) return input::Move(way);
  return view.me().facing() == way ? input::Cast(kStrike) : input::Turn(way);
}

ClientFrame Visit(const Replica& view, const Entity& npc) {
  if (Distance(view.cell(), CellOf(npc)) > kReach) {
    return input::Move(Heading(view.cell(), CellOf(npc)));
  }
  return view.quest(kQuest).state() == quest::v1::QUEST_STATE_READY
             ? input::TurnIn(NpcId(npc.content_id()), kQuest)
             : input::Accept(NpcId(npc.content_id()), kQuest);
}

Pilot NewHunter(uint32_t /*seed*/) {
  return [last_loot = Cell{-1, -1}](const Replica& view) mutable {
    const Entity* loot = view.Nearest(room::v1::ENTITY_KIND_LOOT);
    // One try each, since it may be another hunter's.
    if (loot && Distance(view.cell(), CellOf(*loot)) <= kReach &&
        std::exchange(last_loot, CellOf(*loot)) != CellOf(*loot)) {
      return input::PickUp(loot->handle());
    }
    const bool hunting = view.quest(kQuest).state() == quest::v1::QUEST_STATE_ACTIVE;
    const Entity* target =
        view.Nearest(hunting ? room::v1::ENTITY_KIND_MONSTER : room::v1::ENTITY_KIND_NPC);
    if (!target) return input::Move(Heading(view.cell(), {kSide / 2, kSide / 2}));
    return hunting ? Fight(view, *target) : Visit(view, *target);
  };
}

absl::StatusOr<Figures> MeasureHunt(const Options& options) {
  ASSIGN_OR_RETURN(const auto game, Game::Start(options, HuntingGround()));
  Swarm swarm({.port = local::HttpPort(game->stack().port()),
               .new_pilot = NewHunter,
               .room = room::v1::JoinRoomRequest(),
               .expect_refusals = true});
  RETURN_IF_ERROR(swarm.Enter(options.players.value_or(kPlayers)));
  ASSIGN_OR_RETURN(Figures figures, MeasureRoom(options, game->stack(), swarm));

  const double seconds = absl::ToDoubleSeconds(options.warm_up + options.measured);
  for (const Replica* view : swarm.views()) {
    figures["turn_ins_per_s"] += view->quest(kQuest).times_completed() / seconds;
    figures["pick_ups_per_s"] += static_cast<double>(view->CountOf(kPelt)) / seconds;
  }
  figures["refused_percent"] = 100.0 * static_cast<double>(swarm.counts().refusals) /
                               static_cast<double>(swarm.counts().inputs);
  if (figures["turn_ins_per_s"] == 0) {
    return Refuse(REASON_INTERNAL, "no bot finished a quest in ", seconds, " s");
  }
  RETURN_IF_ERROR(game->Audit());
  return figures;
}

}  // namespace

Workload Hunt() {
  return {.name = "hunt",
          .summary = "1,000 players and 2,000 monsters on 256 x 256 cells: quests, fights and loot",
          .product = MeasureHunt};
}

}  // namespace madang::bench
