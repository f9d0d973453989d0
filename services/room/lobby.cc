#include "services/room/lobby.h"

#include <absl/strings/ascii.h>

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/room/sim/match.h"
#include "services/room/sim/tick.h"

namespace madang::room {
namespace {

// Codes are read aloud and typed, so they have no characters that look alike.
constexpr absl::string_view kCodeAlphabet = "ABCDEFGHJKMNPQRSTUVWXYZ23456789";
constexpr size_t kCodeLength = 6;

}  // namespace

Room* Lobby::Find(RoomId id) {
  const auto found = rooms_.find(id);
  return found == rooms_.end() ? nullptr : &found->second.room;
}

absl::Status Lobby::Check(const v1::JoinRoomRequest& request) {
  RETURN_IF_ERROR(CheckText("mode", request.mode(), kMaxIdBytes));
  if (!request.room_code().empty()) return FindByCode(request.room_code()).status();
  if (!request.mode().empty() && content_->FindMode(request.mode()) == nullptr) {
    return Refuse(REASON_UNKNOWN_MODE, "the game has no mode \"", request.mode(), "\"");
  }
  if (request.mode().empty() && request.invite_only()) {
    return Refuse(REASON_INVALID_ARGUMENT, "invite_only needs a mode");
  }
  if (content_->start_map() == nullptr) return Refuse(REASON_NO_WORLD, "the game has no map");
  return absl::OkStatus();
}

absl::StatusOr<Room*> Lobby::RoomOn(PlaceId map) {
  if (const auto open = by_map_.find(map); open != by_map_.end()) return open->second;
  ASSIGN_OR_RETURN(sim::World world, sim::MakeWorld(content_, map, random_()));
  return by_map_[map] = Open(std::move(world), {}, /*open_to_all=*/true);
}

absl::StatusOr<Room*> Lobby::MatchFor(const v1::JoinRoomRequest& request, Room* present) {
  if (!request.room_code().empty()) return FindByCode(request.room_code());
  if (!request.invite_only()) {
    if (present != nullptr && present->info().mode() == request.mode()) return present;
    for (auto& [id, entry] : rooms_) {
      if (entry.open_to_all && entry.room.info().mode() == request.mode() &&
          sim::IsWaiting(entry.room.world()) && sim::HasFreeSeat(entry.room.world())) {
        return &entry.room;
      }
    }
  }
  ASSIGN_OR_RETURN(sim::World world, sim::MakeMatchWorld(content_, request.mode(), random_()));
  v1::RoomInfo info;
  info.set_mode(request.mode());
  info.set_room_code(NewCode());
  return by_code_[info.room_code()] = Open(std::move(world), info, !request.invite_only());
}

void Lobby::ForEach(absl::FunctionRef<void(Room&)> visit) {
  for (auto& [id, entry] : rooms_) visit(entry.room);
}

void Lobby::CloseEmptyRooms(absl::Time now) {
  // A map stays as it is for as long as its loot lies, for a player who only stepped out.
  const absl::Duration world_lingers = absl::Seconds(content_->rules().loot_seconds());
  for (auto next = rooms_.begin(); next != rooms_.end();) {
    const auto present = next++;
    auto& [room, open_to_all, empty_since] = present->second;
    if (!room.empty()) {
      empty_since.reset();
    } else if (!empty_since) {
      empty_since = now;
    } else if (room.is_match()) {
      by_code_.erase(room.info().room_code());
      rooms_.erase(present);
    } else if (now - *empty_since > world_lingers) {
      by_map_.erase(PlaceId(room.info().map_id()));
      rooms_.erase(present);
    }
  }
}

absl::StatusOr<Room*> Lobby::FindByCode(const std::string& code) {
  const auto found = by_code_.find(absl::AsciiStrToUpper(absl::StripAsciiWhitespace(code)));
  if (found == by_code_.end()) return Refuse(REASON_UNKNOWN_ROOM, "no open room has that code");
  return found->second;
}

Room* Lobby::Open(sim::World world, v1::RoomInfo info, bool open_to_all) {
  const RoomId id(++rooms_opened_);
  info.set_map_id(world.map->id().value());
  info.set_content_version(world.content->version());
  Entry entry{Room(id, std::move(world), std::move(info)), open_to_all};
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
