// Opens, finds and closes this node's rooms. Used on the loop only.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>
#include <absl/random/random.h>
#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "libs/content/content.h"
#include "madang/room/v1/room.pb.h"
#include "services/room/hosting/room.h"

namespace madang::room {

class Lobby {
 public:
  Lobby(content::ContentPtr content, size_t max_matches)
      : content_(std::move(content)), max_matches_(max_matches) {}

  // What new rooms run.
  const content::ContentPtr& content() const { return content_; }
  void set_content(content::ContentPtr content) { content_ = std::move(content); }

  size_t size() const { return rooms_.size(); }

  // Refuses a request that names an unknown mode, or a world that the game does not have.
  absl::Status Check(const v1::JoinRoomRequest& request) const;

  // Each is null where there is none.
  Room* Find(RoomId id);
  Room* FindByCode(const std::string& code);
  Room* FindChannel(PlaceId map, int32_t channel);
  // The lowest channel, and the oldest room of the mode, that takes newcomers.
  Room* FindOpenChannel(PlaceId map);
  Room* FindGathering(const std::string& mode);

  // The lowest number that none of this node's channels of `map` has.
  int32_t UnusedChannel(PlaceId map);

  // Refuses with UNKNOWN_PLACE.
  absl::StatusOr<Room*> OpenChannel(PlaceId map, int32_t channel);

  // For `request.mode`, under `request.room_code` or else a new code. Refuses with UNKNOWN_MODE, or
  // with ROOM_FULL at the limit of matches.
  absl::StatusOr<Room*> OpenMatch(const v1::JoinRoomRequest& request, uint32_t rounds_before = 0);

  // `visit` may open rooms.
  void ForEach(absl::FunctionRef<void(Room&)> visit);

  void CloseEmptyRooms(absl::Time now);

 private:
  struct Entry {
    Room room;
    std::optional<absl::Time> empty_since;
  };

  Room* Open(sim::World world, v1::RoomInfo info);
  std::string NewCode();

  content::ContentPtr content_;
  const size_t max_matches_;
  // Oldest first, which is the order in which matches fill.
  std::map<RoomId, Entry> rooms_;
  std::map<std::pair<PlaceId, int32_t>, Room*> by_channel_;
  absl::flat_hash_map<std::string, Room*> by_code_;
  uint64_t rooms_opened_ = 0;
  absl::BitGen random_;
};

// A code as a player typed it, as the rooms spell it.
std::string NormalCode(const std::string& typed);

}  // namespace madang::room
