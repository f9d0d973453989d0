// Walks a client's player about, by the content's maps.
//
//   RETURN_IF_ERROR(Walker(client, content).WalkToNpc(NpcId(1)));
//
// It goes round creatures, and takes portals only on purpose. Where no way leads it fails with
// kNotFound.

#pragma once

#include <absl/status/statusor.h>

#include "clients/cpp/client.h"
#include "clients/cpp/walk/route.h"
#include "libs/content/content.h"

namespace madang::client {

class Walker {
 public:
  // Both must outlive this, and the client must be in a room whenever it is used.
  Walker(Client& client, const content::Content& content) : client_(client), content_(content) {}

  // These return on arrival. They fail if the player dies, or gets nowhere for half a minute.

  absl::Status TravelTo(const Destination& to);
  // A cell of this map.
  absl::Status WalkTo(Cell cell, int32_t within = 0);
  // Until the NPC is within reach, on whichever map.
  absl::Status WalkToNpc(NpcId npc);
  // A map or a zone.
  absl::Status TravelToPlace(PlaceId place);

  // These make one move each, for callers who watch the world in between.

  // Does nothing at the destination.
  absl::Status StepToward(const Destination& to);
  // Steps or turns so that `cell` comes to be the one ahead.
  absl::Status StepUpTo(Cell cell);

  content::Location here() const;
  const content::GameMap& map() const;
  bool IsAhead(Cell cell) const;
  bool IsIn(PlaceId place) const;
  // The creature that the last step found no way round, if it is still there.
  const room::v1::Entity* InTheWay() const;

  absl::StatusOr<Destination> FindNpc(NpcId npc) const;
  absl::StatusOr<Destination> FindPlace(PlaceId place) const;

 private:
  bool IsNextTo(Cell cell) const;
  const room::v1::Entity* BlockerAt(Cell cell) const;
  absl::Status Plan(const Destination& to);
  absl::Status Try(room::v1::ClientFrame move);
  absl::Status StepTo(Cell next);
  absl::Status StepAside();
  absl::Status Repeat(absl::FunctionRef<bool()> arrived, absl::FunctionRef<absl::Status()> step);

  Client& client_;
  const content::Content& content_;
  // What is left of the way to `planned_to_`, for a player who stands at `planned_from_`.
  Path path_;
  content::Location planned_from_;
  Destination planned_to_;
};

}  // namespace madang::client
