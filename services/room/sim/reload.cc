#include "services/room/sim/reload.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "services/room/sim/entities.h"
#include "services/room/sim/furniture.h"
#include "services/room/sim/geometry.h"
#include "services/room/sim/match.h"
#include "services/room/sim/movement.h"
#include "services/room/sim/players.h"

namespace madang::sim {
namespace {

// A player whose ground has gone is put at most this far away, or else at the start.
constexpr int32_t kFurthestShift = 8;

bool IsInRound(const World& world) { return world.match && !IsWaiting(world); }

// Null if `content` has no place for this world.
const content::GameMap* MapIn(const content::Content& content, const World& world) {
  if (!world.match) return content.FindMap(world.map->id());
  const content::v1::Mode* mode = content.FindMode(world.match->mode->name());
  return mode == nullptr ? nullptr : content.FindMap(PlaceId(mode->map_id()));
}

std::optional<Cell> NearestPlayableCell(const content::GameMap& map, Cell from) {
  const Box around = Around(from, kFurthestShift);
  const auto steps = [&](Cell cell) {
    return std::abs(cell.x - from.x) + std::abs(cell.y - from.y);
  };
  std::optional<Cell> nearest;
  for (int64_t index = 0; index < around.size(); ++index) {
    const Cell cell = around[index];
    if (map.IsPlayable(cell) && (!nearest || steps(cell) < steps(*nearest))) nearest = cell;
  }
  return nearest;
}

void RemoveLooseThings(World& world, const Ground& ground) {
  for (const Projectile& projectile : world.projectiles) {
    Entity& body = *projectile.body;
    if (!body.gone && !ground.Holds(body.look.cell)) Remove(world, body);
  }
  for (const Loot& loot : world.loot) {
    Entity& body = *loot.body;
    const ItemId item(body.content_id);
    const bool exists = item == kMoney || world.content->FindItem(item) != nullptr;
    // What is being picked up stays until the inventory has answered.
    if (body.gone || loot.reserved) continue;
    if (!exists || !ground.Holds(body.look.cell)) Remove(world, body);
  }
  std::erase_if(world.pending_summons,
                [&](const PendingSummon& pending) { return !ground.Holds(pending.near); });
}

// The map may have shrunk, and the index holds only cells that are on it.
void IndexAfresh(World& world) {
  const content::Grid& grid = world.map->grid();
  world.index = SpatialIndex(grid);
  for (Entity& entity : world.entities) {
    if (entity.gone) continue;
    Cell& cell = entity.look.cell;
    cell = {std::clamp(cell.x, grid.min().x, grid.max().x),
            std::clamp(cell.y, grid.min().y, grid.max().y)};
    world.index.Add(entity.id, cell);
  }
}

void MovePlayersOntoMap(World& world, const Ground& ground) {
  std::vector<std::pair<Player*, Cell>> stranded;
  for (Player& player : world.players) {
    if (!ground.Holds(player.body->look.cell))
      stranded.emplace_back(&player, player.body->look.cell);
  }
  IndexAfresh(world);
  for (const auto& [player, from] : stranded) {
    const Entity& body = *player->body;
    if (!ground.is_same_place()) player->placed_at.reset();
    const std::optional<Cell> cell =
        ground.is_same_place() ? NearestPlayableCell(*world.map, from) : std::nullopt;
    if (cell) {
      Teleport(world, *player, NearestStandingCell(world, *cell, body.audience, body.id));
    } else {
      SendToStart(world, *player);
    }
  }
}

void DisownBuffs(Creature& creature) {
  for (Buff& buff : creature.buffs) buff.origin = nullptr;
}

void Swap(World& world, content::ContentPtr content, const content::GameMap& map) {
  // The world points into it until the end of this function.
  const content::ContentPtr old_content = std::exchange(world.content, std::move(content));
  const Ground ground{*std::exchange(world.map, &map), map};
  if (world.match) {
    ChangeMode(world, *world.content->FindMode(world.match->mode->name()));
  } else {
    world.rules = RulesOfOpenWorld(*world.content, map);
  }
  ++world.rules_version;

  RemoveLooseThings(world, ground);
  RefitMonsters(world, ground);
  RefitProps(world, ground);
  MovePlayersOntoMap(world, ground);
  PlaceFixtures(world);

  for (Monster& monster : world.monsters) DisownBuffs(monster);
  for (Player& player : world.players) {
    DisownBuffs(player);
    RefreshStats(world, player);
  }
  if (world.match) ApplyPhase(world);
}

}  // namespace

void ChangeContent(World& world, content::ContentPtr content) {
  world.next_content =
      content->version() == world.content->version() ? nullptr : std::move(content);
  TakeNextContent(world);
}

bool IsObsolete(const World& world) {
  return world.next_content != nullptr && !IsInRound(world) &&
         MapIn(*world.next_content, world) == nullptr;
}

void TakeNextContent(World& world) {
  if (world.next_content == nullptr || IsInRound(world)) return;
  const content::GameMap* map = MapIn(*world.next_content, world);
  if (map != nullptr) Swap(world, std::exchange(world.next_content, nullptr), *map);
}

}  // namespace madang::sim
