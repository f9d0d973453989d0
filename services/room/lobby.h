// Opens, finds and closes this node's rooms. Used on the loop only.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>
#include <absl/random/random.h>
#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "libs/content/content.h"
#include "madang/room/v1/room.pb.h"
#include "services/room/room.h"

namespace madang::room {

class Lobby {
 public:
  explicit Lobby(content::ContentPtr content) : content_(std::move(content)) {}

  // Null once the room has closed.
  Room* Find(RoomId id);

  // Refuses a request that names an unknown mode or code, or a world that the game does not have.
  absl::Status Check(const v1::JoinRoomRequest& request);

  // The world's room on `map`. Refuses with UNKNOWN_PLACE.
  absl::StatusOr<Room*> RoomOn(PlaceId map);

  // The match room that `request` asks for. A player who is in such a room already stays there.
  absl::StatusOr<Room*> MatchFor(const v1::JoinRoomRequest& request, Room* present);

  // `visit` may open rooms.
  void ForEach(absl::FunctionRef<void(Room&)> visit);

  void CloseEmptyRooms(absl::Time now);

 private:
  struct Entry {
    Room room;
    bool open_to_all = true;
    std::optional<absl::Time> empty_since;
  };

  absl::StatusOr<Room*> FindByCode(const std::string& code);
  Room* Open(sim::World world, v1::RoomInfo info, bool open_to_all);
  std::string NewCode();

  const content::ContentPtr content_;
  // Oldest first, which is the order in which matches fill.
  std::map<RoomId, Entry> rooms_;
  absl::flat_hash_map<PlaceId, Room*> by_map_;
  absl::flat_hash_map<std::string, Room*> by_code_;
  uint64_t rooms_opened_ = 0;
  absl::BitGen random_;
};

inline bool AsksForMatch(const v1::JoinRoomRequest& request) {
  return !request.mode().empty() || !request.room_code().empty();
}

}  // namespace madang::room
