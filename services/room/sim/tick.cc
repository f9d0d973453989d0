#include "services/room/sim/tick.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "libs/base/refusal.h"
#include "services/room/sim/effects.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/furniture.h"
#include "services/room/sim/inputs.h"
#include "services/room/sim/items.h"
#include "services/room/sim/match.h"
#include "services/room/sim/monster_ai.h"
#include "services/room/sim/monsters.h"
#include "services/room/sim/players.h"
#include "services/room/sim/projectiles.h"
#include "services/room/sim/props.h"
#include "services/room/sim/reload.h"

namespace madang::sim {
namespace {

// After a longer pause, timers catch up but creatures do not make up the steps that they missed.
constexpr Time kLongestStride = std::chrono::seconds(1);

void Furnish(World& world) {
  PlaceFixtures(world);
  PlaceProps(world);
  PlaceMonsters(world);
}

}  // namespace

absl::StatusOr<World> MakeWorld(content::ContentPtr content, PlaceId map_id, uint64_t seed) {
  const content::GameMap* map = content->FindMap(map_id);
  if (map == nullptr) return Refuse(REASON_UNKNOWN_PLACE, "there is no map ", map_id.value());
  World world(std::move(content), *map, seed);
  world.rules = RulesOfOpenWorld(*world.content, *map);
  Furnish(world);
  return world;
}

absl::StatusOr<World> MakeMatchWorld(content::ContentPtr content, absl::string_view mode_name,
                                     uint64_t seed, uint32_t rounds_before) {
  const content::v1::Mode* mode = content->FindMode(mode_name);
  if (mode == nullptr) return Refuse(REASON_UNKNOWN_MODE, "there is no such mode");
  const content::GameMap& map = *content->FindMap(PlaceId(mode->map_id()));
  World world(std::move(content), map, seed);
  world.match = Match{.mode = mode, .round = rounds_before};
  StartMatch(world);
  Furnish(world);
  return world;
}

const Output& Tick(World& world, Time elapsed) {
  CHECK(elapsed >= Time::zero());
  world.now += elapsed;
  world.elapsed = std::min(elapsed, kLongestStride);
  TakeNextContent(world);

  for (Player& player : world.players) {
    TickPlayer(world, player);
    if (!player.inputs.empty()) ApplyInputs(world, player);
  }
  ReturnMonsters(world);
  TickMonsters(world);
  TickProjectiles(world);
  TickEffects(world);
  TickLoot(world);
  TickProps(world);
  TickMatch(world);

  Publish(world);
  return world.output;
}

}  // namespace madang::sim
