#include "clients/cpp/replica/replica.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>

#include "libs/base/check.h"
#include "libs/base/status_macros.h"

namespace madang::client {
namespace {

using room::v1::Direction;
using room::v1::Entity;
using room::v1::ServerFrame;

// In the order of Direction, from DIRECTION_UP.
constexpr std::array<Cell, 8> kSteps = {
    {{0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}}};

bool HasWorldState(const ServerFrame& frame) {
  return !frame.entered().empty() || !frame.steps().empty() || !frame.changes().empty() ||
         !frame.events().empty() || !frame.left().empty() || frame.has_self() || frame.has_match();
}

template <typename... Parts>
absl::Status BadFrame(const Parts&... cause) {
  return absl::DataLossError(absl::StrCat("the server broke the protocol: ", cause...));
}

}  // namespace

Cell StepOf(Direction direction) { return kSteps.at(direction - 1); }

Direction DirectionToward(Cell from, Cell to) {
  const Cell step = {(to.x > from.x) - (to.x < from.x), (to.y > from.y) - (to.y < from.y)};
  const auto found = std::ranges::find(kSteps, step);
  return found == kSteps.end() ? room::v1::DIRECTION_UNSPECIFIED
                               : static_cast<Direction>(found - kSteps.begin() + 1);
}

absl::Status Replica::Apply(const ServerFrame& frame) {
  if (frame.has_snapshot()) {
    ++snapshots_;
    me_ = frame.snapshot().self();
    room_ = frame.snapshot().room();
    entities_.clear();
    self_.Clear();
    match_.Clear();
  }
  if (!in_room() && HasWorldState(frame)) return BadFrame("its first world frame is no snapshot");
  if (in_room()) RETURN_IF_ERROR(ApplyWorld(frame));

  if (frame.ack() != 0) ack_ = frame.ack();
  if (frame.has_self()) self_ = frame.self();
  if (frame.has_match()) match_ = frame.match();
  for (const auto& quest : frame.quests()) quests_[QuestId(quest.quest_id())] = quest;
  if (frame.has_inventory()) inventory_ = frame.inventory();
  return absl::OkStatus();
}

absl::Status Replica::ApplyWorld(const ServerFrame& frame) {
  for (const Entity& entity : frame.entered()) {
    if (entity.handle() == 0) return BadFrame("an entity entered without a handle");
    if (!entities_.emplace(entity.handle(), entity).second) {
      return BadFrame("handle ", entity.handle(), " entered twice");
    }
  }
  for (const uint32_t step : frame.steps()) {
    ASSIGN_OR_RETURN(Entity * entity, Known(step >> 3, "a step"));
    entity->set_facing(static_cast<Direction>((step & 7) + 1));
    const Cell cell = CellOf(*entity) + StepOf(entity->facing());
    entity->set_x(cell.x);
    entity->set_y(cell.y);
  }
  for (const room::v1::Change& change : frame.changes()) {
    ASSIGN_OR_RETURN(Entity * entity, Known(change.handle(), "a change"));
    // A Change numbers its fields as an Entity does, and has on the wire only those that changed.
    CHECK(entity->MergeFromString(change.SerializeAsString()));
  }
  for (const room::v1::Event& event : frame.events()) {
    for (const Handle handle : {event.actor(), event.target()}) {
      if (handle != 0) RETURN_IF_ERROR(Known(handle, "an event").status());
    }
  }
  for (const Handle handle : frame.left()) {
    RETURN_IF_ERROR(Known(handle, "a removal").status());
    entities_.erase(handle);
  }
  const bool only_steps = !frame.has_snapshot() && frame.entered().empty() &&
                          frame.changes().empty() && frame.left().empty();
  return only_steps ? absl::OkStatus() : CheckHandlesInView();
}

absl::StatusOr<Entity*> Replica::Known(Handle handle, absl::string_view named_by) {
  const auto found = entities_.find(handle);
  if (found == entities_.end()) return BadFrame(named_by, " names the unknown handle ", handle);
  return &found->second;
}

absl::Status Replica::CheckHandlesInView() {
  RETURN_IF_ERROR(Known(me_, "the snapshot's self").status());
  for (const auto& [handle, entity] : entities_) {
    if (entity.owner() != 0) RETURN_IF_ERROR(Known(entity.owner(), "an owner").status());
  }
  return absl::OkStatus();
}

const Entity* Replica::Find(Handle handle) const {
  const auto found = entities_.find(handle);
  return found == entities_.end() ? nullptr : &found->second;
}

const Entity* Replica::Nearest(room::v1::EntityKind kind, std::optional<int32_t> content_id) const {
  const Entity* nearest = nullptr;
  for (const auto& [handle, entity] : entities_) {
    if (handle == me_ || entity.kind() != kind) continue;
    if (content_id && entity.content_id() != *content_id) continue;
    if (!nearest || Distance(CellOf(entity), cell()) < Distance(CellOf(*nearest), cell())) {
      nearest = &entity;
    }
  }
  return nearest;
}

const Entity* Replica::FindPlayer(absl::string_view name) const {
  for (const auto& [handle, entity] : entities_) {
    if (entity.kind() == room::v1::ENTITY_KIND_PLAYER && entity.name() == name) return &entity;
  }
  return nullptr;
}

const quest::v1::QuestProgress& Replica::quest(QuestId id) const {
  const auto found = quests_.find(id);
  return found == quests_.end() ? quest::v1::QuestProgress::default_instance() : found->second;
}

int64_t Replica::CountOf(ItemId item) const {
  if (item == kMoney) return inventory_.money();
  for (const auto& held : inventory_.items()) {
    if (held.item_id() == item.value()) return held.count();
  }
  return 0;
}

}  // namespace madang::client
