#include "services/room/hosting/lobby.h"

#include <absl/strings/ascii.h>

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/room/sim/tick.h"

namespace madang::room {
namespace {

// Codes are read aloud and typed, so they have no characters that look alike.
constexpr absl::string_view kCodeAlphabet = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
constexpr size_t kCodeLength = 6;

}  // namespace

std::string NormalCode(const std::string& typed) {
  return absl::AsciiStrToUpper(absl::StripAsciiWhitespace(typed));
}

absl::Status Lobby::Check(const v1::JoinRoomRequest& request) const {
  RETURN_IF_ERROR(CheckText("mode", request.mode(), kMaxIdBytes));
  if (!request.room_code().empty()) {
    if (NormalCode(request.room_code()).size() == kCodeLength) return absl::OkStatus();
    return Refuse(REASON_UNKNOWN_ROOM, "a room's code has ", kCodeLength, " characters");
  }
  if (!request.mode().empty() && content_->FindMode(request.mode()) == nullptr) {
    return Refuse(REASON_UNKNOWN_MODE, "the game has no mode \"", request.mode(), "\"");
  }
  if (request.mode().empty() && request.invite_only()) {
    return Refuse(REASON_INVALID_ARGUMENT, "invite_only needs a mode");
  }
  if (content_->start_map() == nullptr) return Refuse(REASON_NO_WORLD, "the game has no map");
  return absl::OkStatus();
}

Room* Lobby::Find(RoomId id) {
  const auto found = rooms_.find(id);
  return found == rooms_.end() ? nullptr : &found->second.room;
}

Room* Lobby::FindByCode(const std::string& code) {
  const auto found = by_code_.find(NormalCode(code));
  return found == by_code_.end() ? nullptr : found->second;
}

Room* Lobby::FindChannel(PlaceId map, int32_t channel) {
  const auto found = by_channel_.find({map, channel});
  return found == by_channel_.end() ? nullptr : found->second;
}

Room* Lobby::FindOpenChannel(PlaceId map) {
  for (auto next = by_channel_.lower_bound({map, 0});
       next != by_channel_.end() && next->first.first == map; ++next) {
    if (next->second->TakesNewcomers()) return next->second;
  }
  return nullptr;
}

Room* Lobby::FindGathering(const std::string& mode) {
  for (auto& [id, entry] : rooms_) {
    if (entry.room.info().mode() == mode && entry.room.TakesNewcomers()) return &entry.room;
  }
  return nullptr;
}

int32_t Lobby::UnusedChannel(PlaceId map) {
  int32_t channel = 1;
  while (by_channel_.contains({map, channel})) ++channel;
  return channel;
}

absl::StatusOr<Room*> Lobby::OpenChannel(PlaceId map, int32_t channel) {
  ASSIGN_OR_RETURN(sim::World world, sim::MakeWorld(content_, map, random_()));
  v1::RoomInfo info;
  info.set_channel(channel);
  return by_channel_[{map, channel}] = Open(std::move(world), std::move(info));
}

absl::StatusOr<Room*> Lobby::OpenMatch(const v1::JoinRoomRequest& request, uint32_t rounds_before) {
  if (by_code_.size() >= max_matches_) {
    return Refuse(REASON_ROOM_FULL, "the server has its limit of ", max_matches_, " match rooms");
  }
  ASSIGN_OR_RETURN(sim::World world,
                   sim::MakeMatchWorld(content_, request.mode(), random_(), rounds_before));
  v1::RoomInfo info;
  info.set_mode(request.mode());
  info.set_room_code(request.room_code().empty() ? NewCode() : NormalCode(request.room_code()));
  Room* const room = by_code_[info.room_code()] = Open(std::move(world), info);
  room->invite_only = request.invite_only();
  return room;
}

void Lobby::ForEach(absl::FunctionRef<void(Room&)> visit) {
  for (auto& [id, entry] : rooms_) visit(entry.room);
}

void Lobby::CloseEmptyRooms(absl::Time now) {
  // A map stays as it is for as long as its loot lies, for a player who only stepped out.
  const absl::Duration world_lingers = absl::Seconds(content_->rules().loot_seconds());
  for (auto next = rooms_.begin(); next != rooms_.end();) {
    const auto present = next++;
    auto& [room, empty_since] = present->second;
    if (!room.empty()) {
      empty_since.reset();
    } else if (!empty_since) {
      empty_since = now;
    } else if (room.is_match()) {
      by_code_.erase(room.info().room_code());
      rooms_.erase(present);
    } else if (now - *empty_since > world_lingers) {
      by_channel_.erase({PlaceId(room.info().map_id()), room.info().channel()});
      rooms_.erase(present);
    }
  }
}

Room* Lobby::Open(sim::World world, v1::RoomInfo info) {
  const RoomId id(++rooms_opened_);
  info.set_map_id(world.map->id().value());
  info.set_content_version(world.content->version());
  Entry entry{Room(id, std::move(world), std::move(info))};
  return &rooms_.emplace(id, std::move(entry)).first->second.room;
}

std::string Lobby::NewCode() {
  std::string code(kCodeLength, ' ');
  do {
    for (char& letter : code) {
      letter = kCodeAlphabet[absl::Uniform<size_t>(random_, 0, kCodeAlphabet.size())];
    }
  } while (by_code_.contains(code));
  return code;
}

}  // namespace madang::room
