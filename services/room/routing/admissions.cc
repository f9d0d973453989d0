#include "services/room/routing/admissions.h"

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::room {
namespace {

constexpr size_t kMaxNameBytes = 64;
constexpr int kJoinsPerSecond = 10;
constexpr int kJoinBurst = 60;
constexpr absl::Duration kTimeToLoad = absl::Seconds(8);

Elsewhere ElsewhereAt(const roster::Node& node, const v1::JoinRoomRequest& request) {
  return {RedirectTo(node, request), node.address()};
}

// Whether a player who is in `room` has what `request` asks for.
bool Satisfies(const Room& room, const v1::JoinRoomRequest& request) {
  if (!request.room_code().empty())
    return room.info().room_code() == NormalCode(request.room_code());
  return request.mode().empty() || (room.info().mode() == request.mode() && !request.invite_only());
}

}  // namespace

Admissions::Admissions(Accounts& accounts, Lobby& lobby, Seating& seating, Outbox& outbox,
                       Router& router, Transfers& transfers, Takeovers& takeovers)
    : accounts_(accounts),
      lobby_(lobby),
      seating_(seating),
      outbox_(outbox),
      router_(router),
      transfers_(transfers),
      takeovers_(takeovers),
      joins_(kJoinsPerSecond, kJoinBurst) {}

void Admissions::Join(const auth::ProvenPlayer& player, const v1::JoinRoomRequest& request,
                      Joined done) {
  if (const absl::Status checked = Check(player.id, request); !checked.ok()) return done(checked);
  std::vector<std::string> peers;
  for (const roster::Node& peer : router_.peers()) peers.push_back(peer.id());
  accounts_.Claim(
      player, request.name(), std::move(peers),
      [this, player = player.id, join = Waiting{.request = request, .done = std::move(done)}](
          absl::StatusOr<Account> account) mutable {
        const absl::Status status = account.ok() ? why_closed_ : account.status();
        if (!status.ok()) return join.done(status);
        join.account = *std::move(account);
        if (join.account.seated_at.empty()) return Claimed(player, std::move(join));
        // Only the node with the seat knows whether the player is in the middle of something.
        const auto host =
            std::ranges::find(router_.peers(), join.account.seated_at, &roster::Node::id);
        if (host != router_.peers().end()) return join.done(ElsewhereAt(*host, join.request));
        join.done(Refuse(REASON_UNAVAILABLE, "the player's node has just gone"));
      });
}

absl::Status Admissions::Check(const PlayerId& player, const v1::JoinRoomRequest& request) {
  RETURN_IF_ERROR(why_closed_);
  if (!joins_.Allow(player.value(), SteadyNow())) {
    return Refuse(REASON_RATE_LIMITED, "more than ", kJoinsPerSecond, " joins a second");
  }
  RETURN_IF_ERROR(CheckText("name", request.name(), kMaxNameBytes));
  if (seating_.Find(player) == nullptr && router_.peers().empty()) {
    RETURN_IF_ERROR(router_.CheckTakes(player));
  }
  return lobby_.Check(request);
}

void Admissions::Claimed(const PlayerId& player, Waiting join) {
  // The seat, loaded or not, passes to the new join.
  if (auto earlier = waiting_.extract(player)) {
    earlier.mapped().done(Refuse(REASON_SESSION_REPLACED, "the player has joined again"));
  }
  if (join.account.taken_over) takeovers_.Took(player);
  join.deadline = SteadyNow() + kTimeToLoad;
  const Waiting& waiting = waiting_.emplace(player, std::move(join)).first->second;
  if (seating_.Find(player) == nullptr && !router_.CheckTakes(player).ok()) return Enter(player);
  Seat& seat = seating_.Take(player);
  seat.name = waiting.account.name;
  if (seat.state().loaded()) Admit(player);
}

void Admissions::Admit(const PlayerId& player) {
  const auto join = waiting_.find(player);
  if (join == waiting_.end() || join->second.search != 0) return;
  Seat& seat = *seating_.Find(player);
  if (seat.place || seat.state().inventory().version() > 0) return Enter(player);
  // A new player's starting kit is stored before it is shown.
  if (std::exchange(join->second.creating, true)) return;
  outbox_.Ask(player, inventory::v1::CreatePlayerRequest(), [this](const Outcome& created) {
    // The join that asked may have ended, and another may wait to be loaded.
    const auto still = waiting_.find(created.player);
    if (still == waiting_.end() || !still->second.creating || still->second.search != 0) return;
    created.status.ok() ? Enter(created.player) : End(created.player, created.status);
  });
}

void Admissions::Enter(const PlayerId& player) {
  Waiting& join = waiting_.at(player);
  // A copy, since the join may end before the router returns.
  const v1::JoinRoomRequest request = join.request;
  const Seat* seat = seating_.Find(player);
  Room* const present = seat == nullptr ? nullptr : seating_.RoomOf(*seat);
  if (present != nullptr && Satisfies(*present, request)) return End(player, present);
  // The content may have changed since the join began.
  if (const absl::Status checked = lobby_.Check(request); !checked.ok())
    return End(player, checked);

  join.search = ++searches_;
  const auto hosted = [&](std::optional<Cell> cell) {
    return std::bind_front(&Admissions::Hosted, this, player, join.search, cell);
  };
  if (!request.mode().empty() || !request.room_code().empty()) {
    return router_.FindMatch(player, request, hosted(std::nullopt));
  }
  const content::Content& content = *lobby_.content();
  const std::optional<Whereabouts>& saved = join.account.whereabouts;
  // The saved map may have left the content.
  const Whereabouts where = saved && content.FindMap(saved->map) != nullptr
                                ? *saved
                                : Whereabouts{content.start_map()->id()};
  router_.FindMap(player, where.map, hosted(where.cell));
}

void Admissions::Hosted(const PlayerId& player, uint64_t search, std::optional<Cell> cell,
                        const Host& host) {
  const auto join = waiting_.find(player);
  if (join == waiting_.end() || join->second.search != search) return;
  if (!host.ok()) return End(player, host.status());
  if (const auto* node = std::get_if<roster::Node>(&*host)) return SendOn(player, *node);
  Seat* seat = seating_.Find(player);
  if (seat == nullptr) return End(player, Refuse(REASON_BUSY, "the seat was given up meanwhile"));
  Room* const room = std::get<Room*>(*host);
  const absl::Status moved = room == seating_.RoomOf(*seat)
                                 ? absl::OkStatus()
                                 : seating_.Move(*seat, *room, cell, join->second.account.vitals);
  if (!room->HasFreeSeat()) router_.Announce(*room);
  moved.ok() ? End(player, room) : End(player, moved);
}

void Admissions::SendOn(const PlayerId& player, const roster::Node& node) {
  Waiting join = std::move(waiting_.extract(player).mapped());
  transfers_.Release(player, [elsewhere = ElsewhereAt(node, join.request),
                              done = std::move(join.done)](const absl::Status& released,
                                                           Connection* earlier) mutable {
    released.ok() ? done(elsewhere) : done(released);
    if (earlier == nullptr) return;
    // Where the join came over that same connection, its redirect has closed it already.
    earlier->Close(released.ok() ? Refuse(REASON_SESSION_REPLACED, "the player has joined again")
                                 : released);
  });
}

void Admissions::End(const PlayerId& player, const absl::StatusOr<Room*>& room) {
  auto join = waiting_.extract(player);
  if (!join) return;
  if (room.ok()) return join.mapped().done((*room)->info());
  if (const Seat* seat = seating_.Find(player); seat == nullptr || !seat->place) {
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

void Admissions::Close(const absl::Status& why) {
  why_closed_ = why;
  while (!waiting_.empty()) End(PlayerId(waiting_.begin()->first), why);
}

}  // namespace madang::room
