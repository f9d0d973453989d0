#include "services/room/admissions.h"

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/room/accounts/standing.h"

namespace madang::room {
namespace {

constexpr size_t kMaxNameBytes = 64;
constexpr absl::Duration kTimeToLoad = absl::Seconds(8);

}  // namespace

Admissions::Admissions(Loop& loop, const redis::Address& redis, content::ContentPtr content,
                       size_t max_players, Accounts& accounts, Lobby& lobby, Seating& seating,
                       Outbox& outbox)
    : content_(std::move(content)),
      max_players_(max_players),
      accounts_(accounts),
      lobby_(lobby),
      seating_(seating),
      outbox_(outbox),
      takeovers_out_(redis, kTakeoverChannel),
      takeovers_in_(redis, kTakeoverChannel, {.on_message = [this, &loop](absl::string_view id) {
                      loop.Post([this, player = PlayerId(std::string(id))] {
                        if (seating_.Find(player) != nullptr) DropReplaced({player});
                      });
                    }}) {}

void Admissions::Join(const auth::ProvenPlayer& player, const v1::JoinRoomRequest& request,
                      Joined done) {
  if (const absl::Status checked = Check(player.id, request); !checked.ok()) return done(checked);
  accounts_.Claim(
      player, request.name(),
      [this, player = player.id, join = Waiting{.request = request, .done = std::move(done)}](
          const absl::StatusOr<Account>& account) mutable {
        // Others may have taken the last seat meanwhile.
        const absl::Status status = account.ok() ? Check(player, join.request) : account.status();
        if (!status.ok()) return join.done(status);
        Claimed(player, *account, std::move(join));
      });
}

absl::Status Admissions::Check(const PlayerId& player, const v1::JoinRoomRequest& request) {
  RETURN_IF_ERROR(why_closed_);
  RETURN_IF_ERROR(CheckText("name", request.name(), kMaxNameBytes));
  if (seating_.size() >= max_players_ && seating_.Find(player) == nullptr) {
    return Refuse(REASON_ROOM_FULL, "the server has its limit of ", max_players_, " players");
  }
  return lobby_.Check(request);
}

void Admissions::Claimed(const PlayerId& player, const Account& account, Waiting join) {
  End(player, Refuse(REASON_SESSION_REPLACED, "the player has joined again"));
  if (account.taken_over) {
    takeovers_out_.Publish(player.value());
    // The player has been elsewhere since any seat that is still here.
    seating_.RemoveReplaced(
        player, Refuse(REASON_SESSION_REPLACED, "the player has joined somewhere else"));
  }
  Seat& seat = seating_.Take(player);
  seat.name = account.name;
  join.whereabouts = account.whereabouts;
  join.deadline = SteadyNow() + kTimeToLoad;
  waiting_.emplace(player, std::move(join));
  if (seat.state().loaded()) Admit(player);
}

void Admissions::Admit(const PlayerId& player) {
  const auto join = waiting_.find(player);
  if (join == waiting_.end()) return;
  // A seat in a room must not wait: its connection could give it up meanwhile.
  Seat& seat = *seating_.Find(player);
  if (seat.place || seat.state().inventory().version() > 0) return Enter(player);
  // A new player's starting kit is stored before it is shown.
  if (std::exchange(join->second.creating, true)) return;
  outbox_.Ask(player, inventory::v1::CreatePlayerRequest(), [this](const Outcome& created) {
    // The join that asked may have ended, and another may wait to be loaded.
    const auto still = waiting_.find(created.player);
    if (still == waiting_.end() || !still->second.creating) return;
    created.status.ok() ? Enter(created.player) : End(created.player, created.status);
  });
}

void Admissions::Enter(const PlayerId& player) {
  End(player, Place(*seating_.Find(player), waiting_.at(player)));
}

absl::StatusOr<Room*> Admissions::Place(Seat& seat, const Waiting& join) {
  Room* const present = seating_.RoomOf(seat);
  if (AsksForMatch(join.request)) {
    ASSIGN_OR_RETURN(Room* const room, lobby_.MatchFor(join.request, present));
    if (room != present) RETURN_IF_ERROR(seating_.Move(seat, *room, std::nullopt));
    return room;
  }
  if (present != nullptr) return present;
  // The saved map may have left the content.
  const Whereabouts where = join.whereabouts && content_->FindMap(join.whereabouts->map) != nullptr
                                ? *join.whereabouts
                                : Whereabouts{content_->start_map()->id()};
  ASSIGN_OR_RETURN(Room* const room, lobby_.RoomOn(where.map));
  RETURN_IF_ERROR(seating_.Move(seat, *room, where.cell));
  return room;
}

void Admissions::End(const PlayerId& player, const absl::StatusOr<Room*>& room) {
  auto join = waiting_.extract(player);
  if (!join) return;
  if (room.ok()) return join.mapped().done((*room)->info());
  if (const Seat* seat = seating_.Find(player); seat != nullptr && !seat->place) {
    seating_.Remove(player);
  }
  join.mapped().done(room.status());
}

void Admissions::Expire(absl::Time now) {
  std::vector<PlayerId> late;
  for (const auto& [player, join] : waiting_) {
    if (join.deadline <= now) late.push_back(player);
  }
  for (const PlayerId& player : late) {
    End(player, Refuse(REASON_UNAVAILABLE, "the player's quests and inventory cannot be loaded"));
  }
}

void Admissions::DropReplaced(std::vector<PlayerId> players) {
  if (players.empty()) return;
  accounts_.FindClaimedElsewhere(std::move(players),
                                 [this](const absl::StatusOr<std::vector<Loss>>& claimed) {
                                   if (!claimed.ok()) return;
                                   // Answers come in order, so a seat or a join that is here is
                                   // older than that claim.
                                   for (const auto& [player, why] : *claimed) {
                                     End(player, why);
                                     seating_.RemoveReplaced(player, why);
                                   }
                                 });
}

void Admissions::Close(const absl::Status& why) {
  why_closed_ = why;
  for (const PlayerId& player : seating_.players()) End(player, why);
}

}  // namespace madang::room
