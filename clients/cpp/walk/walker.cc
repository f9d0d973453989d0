#include "clients/cpp/walk/walker.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "clients/cpp/walk/headway.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/path/direction.h"

namespace madang::client {
namespace {

using content::Location;
using room::v1::Entity;

constexpr absl::Duration kPatience = absl::Seconds(30);

std::string Describe(const Location& location) {
  return absl::StrCat("(", location.cell.x, ", ", location.cell.y, ") on map ",
                      location.map.value());
}

}  // namespace

absl::Status Walker::TravelTo(const Destination& to) {
  return Repeat([&] { return to.Includes(here()); }, [&] { return StepToward(to); });
}

absl::Status Walker::WalkTo(Cell cell, int32_t within) {
  return TravelTo({{here().map, cell}, within});
}

absl::Status Walker::WalkToNpc(NpcId npc) {
  ASSIGN_OR_RETURN(const Destination to, FindNpc(npc));
  return TravelTo(to);
}

absl::Status Walker::TravelToPlace(PlaceId place) {
  ASSIGN_OR_RETURN(const Destination to, FindPlace(place));
  return Repeat([&] { return IsIn(place); }, [&] { return StepToward(to); });
}

absl::Status Walker::Repeat(absl::FunctionRef<bool()> arrived,
                            absl::FunctionRef<absl::Status()> step) {
  RETURN_IF_ERROR(client_.Poll());
  for (Headway headway(kPatience); !arrived(); headway.StandsAt(here())) {
    if (headway.stalled()) return absl::DeadlineExceededError("stuck at " + Describe(here()));
    RETURN_IF_ERROR(step());
  }
  return absl::OkStatus();
}

absl::Status Walker::StepToward(const Destination& to) {
  if (to.Includes(here())) return absl::OkStatus();
  RETURN_IF_ERROR(Plan(to));
  // The player stands on the portal that it needs, which only a step onto it sets off.
  if (path_.empty()) return StepAside();

  RETURN_IF_ERROR(StepTo(path_.back()));
  if (here() == Location{planned_from_.map, path_.back()}) {
    planned_from_ = here();
    path_.pop_back();
  }
  return absl::OkStatus();
}

absl::Status Walker::Plan(const Destination& to) {
  if (path_.empty() || planned_to_ != to || planned_from_ != here()) {
    std::optional<Path> leg = FindFirstLeg(content_, here(), to);
    if (!leg) {
      return absl::NotFoundError(
          absl::StrCat("no way leads from ", Describe(here()), " to ", Describe(to.location)));
    }
    path_ = *std::move(leg);
    planned_from_ = here();
    planned_to_ = to;
  }
  if (path_.empty() || BlockerAt(path_.back()) == nullptr) return absl::OkStatus();

  const bool last_leg = to.Includes({here().map, path_.front()});
  std::optional<Path> detour =
      FindPath(map(), here().cell, last_leg ? to.location.cell : path_.front(),
               last_leg ? to.within : 0, [&](Cell cell) { return BlockerAt(cell) != nullptr; });
  if (detour) path_ = *std::move(detour);
  return absl::OkStatus();
}

// A move that a redirect dropped is simply not made, like one that a creature blocked.
absl::Status Walker::Try(room::v1::ClientFrame move) {
  const absl::Status status = client_.Act(std::move(move));
  return ReasonOf(status) == REASON_REDIRECTED ? client_.Poll() : status;
}

absl::Status Walker::StepTo(Cell next) {
  const Location onto = {here().map, next};
  const bool portal = map().PortalAt(next) != nullptr && client_.view().room().mode().empty();
  RETURN_IF_ERROR(Try(input::Move(DirectionToward(here().cell, next))));
  if (!portal) return absl::OkStatus();
  // A portal that fails says why in a reply to no input.
  RETURN_IF_ERROR(client_.WaitUntil([&] { return here() != onto || client_.IsSettled(0); }));
  return here() != onto ? absl::OkStatus() : client_.WaitForReply(0).status();
}

absl::Status Walker::StepUpTo(Cell cell) {
  if (cell == here().cell) return StepAside();
  if (!IsNextTo(cell)) return StepToward({{here().map, cell}});
  return Try(input::Turn(DirectionToward(here().cell, cell)));
}

absl::Status Walker::StepAside() {
  for (const Cell step : path::kSteps) {
    const Cell next = here().cell + step;
    if (IsNextTo(next) && !BlockerAt(next) && !map().PortalAt(next)) return StepTo(next);
  }
  return client_.Poll(absl::Milliseconds(100));
}

Location Walker::here() const {
  return {PlaceId(client_.view().room().map_id()), client_.view().cell()};
}

const content::GameMap& Walker::map() const { return *content_.FindMap(here().map); }

bool Walker::IsNextTo(Cell cell) const {
  const Cell step = cell - here().cell;
  return Distance(cell, here().cell) == 1 && path::CanStep(map().grid(), here().cell, step) &&
         (!path::IsDiagonal(step) || map().data().directions() == 8);
}

bool Walker::IsAhead(Cell cell) const {
  return IsNextTo(cell) && client_.view().me().facing() == DirectionToward(here().cell, cell);
}

bool Walker::IsIn(PlaceId place) const {
  return std::ranges::count(map().PlacesAt(here().cell), place) > 0;
}

const Entity* Walker::InTheWay() const {
  return !path_.empty() && planned_from_ == here() && IsAhead(path_.back())
             ? BlockerAt(path_.back())
             : nullptr;
}

const Entity* Walker::BlockerAt(Cell cell) const {
  if (!map().data().creatures_block()) return nullptr;
  for (const auto& [handle, entity] : client_.view().entities()) {
    if (entity.hp() > 0 && CellOf(entity) == cell) return &entity;
  }
  return nullptr;
}

absl::StatusOr<Destination> Walker::FindNpc(NpcId npc) const {
  const Location* location = content_.FindNpcLocation(npc);
  if (!location) return absl::NotFoundError(absl::StrCat("NPC ", npc.value(), " is on no map"));
  return Destination{*location, content_.rules().reach()};
}

absl::StatusOr<Destination> Walker::FindPlace(PlaceId place) const {
  for (const content::GameMap& map : content_.maps()) {
    std::vector<const content::v1::Area*> areas;
    if (map.id() == place) areas = {&map.data().start(), &content::v1::Area::default_instance()};
    for (const content::v1::Zone& zone : map.data().zones()) {
      if (zone.id() == place.value()) areas = {&zone.area()};
    }
    for (const content::v1::Area* area : areas) {
      const std::optional<Cell> cell = map.PickCell(*area, /*random=*/0, [&](Cell candidate) {
        return map.IsPlayable(candidate) && FindFirstLeg(content_, here(), {{map.id(), candidate}});
      });
      if (cell) return Destination{{map.id(), *cell}};
    }
  }
  return absl::NotFoundError(
      absl::StrCat("no way leads from ", Describe(here()), " to place ", place.value()));
}

}  // namespace madang::client
