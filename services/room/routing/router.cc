#include "services/room/routing/router.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "libs/base/refusal.h"
#include "services/room/sim/match.h"

namespace madang::room {
namespace {

// Each code has this one slot.
constexpr const char* kOnlySlot = "1";

std::string MapTopic(PlaceId map) { return absl::StrCat("map:", map.value()); }
std::string ModeTopic(const std::string& mode) { return "mode:" + mode; }
std::string CodeTopic(const std::string& code) { return "code:" + NormalCode(code); }

double LoadOf(const roster::Node& node) {
  return static_cast<double>(node.hosting().players()) / node.hosting().max_players();
}

bool HasSpace(const roster::Node& node) {
  return !node.draining() && !node.hosting().cut_off() && LoadOf(node) < 1;
}

}  // namespace

Router::Router(Loop& loop, const redis::Address& redis, roster::Roster& roster,
               const operations::v1::Hosting& hosting, Lobby& lobby, Seating& seating)
    : roster_(roster), lobby_(lobby), seating_(seating), directory_(loop, redis, roster.id()) {
  roster.Update([&](roster::Node& node) {
    *node.mutable_hosting() = hosting;
    self_ = node;
  });
}

void Router::FindMap(const PlayerId& player, PlaceId map, Done<Host> done) {
  if (Room* open = lobby_.FindOpenChannel(map); open && CheckTakes(player).ok()) return done(open);
  Search search = SearchFor(player, MapTopic(map));
  search.numbered = true;
  Ask(std::move(search), [this, player, map, done = std::move(done)](const Answer& answer) mutable {
    const Found found = answer.value_or(std::nullopt).value_or(Found());
    if (found.node) return done(*found.node);
    if (absl::Status taken = CheckTakes(player); !taken.ok()) return done(std::move(taken));
    int32_t channel = 0;
    if (!absl::SimpleAtoi(found.slot, &channel)) {
      Room* const open = lobby_.FindOpenChannel(map);
      return done(open ? open : Opened(lobby_.OpenChannel(map, lobby_.UnusedChannel(map))));
    }
    Room* const room = lobby_.FindChannel(map, channel);
    if (room == nullptr) return done(Opened(lobby_.OpenChannel(map, channel)));
    room->unlisted = false;
    if (room->HasFreeSeat()) return done(room);
    // The next search sees that it is full.
    Announce(*room);
    FindMap(player, map, std::move(done));
  });
}

void Router::FindMatch(const PlayerId& player, const v1::JoinRoomRequest& request,
                       Done<Host> done) {
  if (!request.room_code().empty()) return FindCode(player, request.room_code(), std::move(done));
  const auto gathering = [this, player, request] {
    const bool may_share = !request.invite_only() && CheckTakes(player).ok();
    return may_share ? lobby_.FindGathering(request.mode()) : nullptr;
  };
  if (Room* room = gathering()) return done(room);
  std::string topic =
      request.invite_only() ? "invite:" + player.value() : ModeTopic(request.mode());
  Ask(SearchFor(player, std::move(topic)),
      [this, player, request, gathering, done = std::move(done)](const Answer& answer) mutable {
        // Another search may have opened one meanwhile.
        if (Room* room = gathering()) return done(room);
        const Found found = answer.value_or(std::nullopt).value_or(Found());
        if (found.node) return done(*found.node);
        const absl::Status taken = CheckTakes(player);
        done(taken.ok() ? Opened(lobby_.OpenMatch(request)) : taken);
      });
}

void Router::FindCode(const PlayerId& player, const std::string& code, Done<Host> done) {
  if (Room* room = lobby_.FindByCode(code); room && CheckTakes(player).ok()) return done(room);
  Ask({.topic = CodeTopic(code), .player = player},
      [this, player, code, done = std::move(done)](const Answer& answer) mutable {
        if (!answer.ok() && !peers_.empty()) return done(answer.status());
        const Found found = answer.value_or(std::nullopt).value_or(Found());
        if (found.node) return done(*found.node);
        if (absl::Status taken = CheckTakes(player); !taken.ok()) return done(std::move(taken));
        if (Room* room = lobby_.FindByCode(code)) return done(room);
        v1::JoinRoomRequest inherited;
        if (found.bequest.note.empty() || !inherited.ParseFromString(found.bequest.note)) {
          return done(Refuse(REASON_UNKNOWN_ROOM, "no open room has that code"));
        }
        const absl::StatusOr<Room*> room = lobby_.OpenMatch(inherited, found.bequest.rounds_begun);
        if (room.ok()) (*room)->awaited = found.bequest.players;
        done(Opened(room));
      });
}

const roster::Node* Router::EmptiestPeer() const {
  const roster::Node* best = nullptr;
  for (const roster::Node& peer : peers_) {
    if (HasSpace(peer) && (best == nullptr || LoadOf(peer) < LoadOf(*best))) best = &peer;
  }
  return best;
}

bool Router::HasOtherNodes() const {
  return std::ranges::any_of(*roster_.others(), [](const roster::Node& other) {
    return other.has_hosting() && !other.draining();
  });
}

absl::Status Router::CheckTakes(const PlayerId& player) const {
  if (self_.draining()) return Refuse(REASON_SHUTTING_DOWN, "the server is stopping");
  if (seating_.Find(player) != nullptr) return absl::OkStatus();
  if (self_.hosting().cut_off() && EmptiestPeer() != nullptr) {
    return Refuse(REASON_UNAVAILABLE, "this node cannot reach the other services");
  }
  const int32_t limit = self_.hosting().max_players();
  if (std::cmp_less(seating_.size(), limit)) return absl::OkStatus();
  return Refuse(REASON_ROOM_FULL, "the server has its limit of ", limit, " players");
}

void Router::Bequeath(const Room& room, const roster::Node& heir, Done<v1::JoinRoomRequest> done) {
  v1::JoinRoomRequest request;
  request.set_mode(room.info().mode());
  request.set_room_code(room.info().room_code());
  request.set_invite_only(room.invite_only);
  for (size_t sent = room.players().size(); sent > 0; --sent) CountSent(heir);
  directory_.Bequeath(ListingOf(room), heir.id(),
                      {request.SerializeAsString(), sim::RoundsBegun(room.world()), room.size()},
                      [request, done = std::move(done)](const absl::Status& status) mutable {
                        if (!status.ok()) request.clear_room_code();
                        done(std::move(request));
                      });
}

void Router::Announce(Room& room) {
  std::vector<Listing> modes;
  if (room.is_match()) modes.push_back(ListingOf(room.info().mode()));
  if (outage_.ok()) Publish({&room}, std::move(modes));
}

void Router::Renew() {
  roster_.Update([this](roster::Node& node) {
    node.mutable_hosting()->set_players(static_cast<int32_t>(seating_.size()));
    node.mutable_hosting()->set_rooms(static_cast<int32_t>(lobby_.size()));
    self_ = node;
  });
  peers_ = *roster_.others();
  std::erase_if(peers_, [this](const roster::Node& node) { return !CanServe(node); });

  std::vector<Room*> rooms;
  lobby_.ForEach([&](Room& room) { rooms.push_back(&room); });
  std::vector<Listing> modes;
  for (const auto& mode : lobby_.content()->data().modes()) modes.push_back(ListingOf(mode.name()));
  Publish(rooms, std::move(modes));
}

// A redirect to this node's own URL, which the process before it also had, would lead back here.
bool Router::CanServe(const roster::Node& other) const {
  const bool worse_off = other.hosting().cut_off() && !self_.hosting().cut_off();
  return other.has_hosting() && !worse_off &&
         other.hosting().websocket_url() != self_.hosting().websocket_url();
}

Search Router::SearchFor(const PlayerId& player, std::string topic) const {
  Search search{.topic = std::move(topic), .player = player};
  for (const auto others = roster_.others(); const roster::Node& other : *others) {
    if (other.has_hosting() && !(CanServe(other) && HasSpace(other))) {
      search.refusing.push_back(other.id());
    }
  }
  // The player's own seat is here already, and is not counted against this node.
  const double own_load =
      (static_cast<double>(seating_.size()) - 1) / self_.hosting().max_players();
  const roster::Node* peer = EmptiestPeer();
  const bool taken_here = CheckTakes(player).ok();
  if (!taken_here) search.refusing.push_back(self_.id());
  // A node with other content may lack the map, and would send the player back.
  const bool peer_is_better =
      peer != nullptr && (!taken_here || (LoadOf(*peer) < own_load &&
                                          peer->content_version() == lobby_.content()->version()));
  search.candidate = peer_is_better ? peer->id() : self_.id();
  return search;
}

void Router::Ask(Search search, Done<Answer> done) {
  if (!outage_.ok()) return done(outage_);
  directory_.Find(std::move(search), [this, done = std::move(done)](Answer answer) mutable {
    if (answer.ok() && *answer && (*answer)->node) CountSent(*(*answer)->node);
    done(std::move(answer));
  });
}

Host Router::Opened(const absl::StatusOr<Room*>& room) {
  if (!room.ok()) return room.status();
  Announce(**room);
  return *room;
}

void Router::Publish(const std::vector<Room*>& rooms, std::vector<Listing> modes) {
  std::vector<RoomId> ids;
  std::vector<Listing> listings;
  for (const Room* room : rooms) {
    ids.push_back(room->id());
    listings.push_back(ListingOf(*room));
  }
  std::ranges::move(modes, std::back_inserter(listings));
  directory_.Publish(std::move(listings),
                     [this, ids](const absl::StatusOr<std::vector<bool>>& lost) {
                       outage_ = lost.status();
                       for (size_t index = 0; index < ids.size(); ++index) {
                         Room* room = lobby_.Find(ids[index]);
                         if (room != nullptr) room->unlisted = lost.ok() && lost->at(index);
                       }
                     });
}

Listing Router::ListingOf(const Room& room) const {
  if (room.is_match()) return {CodeTopic(room.info().room_code()), kOnlySlot};
  const Door door = room.HasFreeSeat() ? Door::kOpen : Door::kShut;
  return {MapTopic(PlaceId(room.info().map_id())), absl::StrCat(room.info().channel()),
          self_.draining() ? Door::kGone : door};
}

Listing Router::ListingOf(const std::string& mode) {
  const bool gathers = !self_.draining() && lobby_.FindGathering(mode) != nullptr;
  return {ModeTopic(mode), self_.id(), gathers ? Door::kOpen : Door::kGone};
}

// Until the next renewal, so that a burst of players is not all sent to one node.
void Router::CountSent(const roster::Node& to) {
  const auto peer = std::ranges::find(peers_, to.id(), &roster::Node::id);
  if (peer != peers_.end()) peer->mutable_hosting()->set_players(peer->hosting().players() + 1);
}

}  // namespace madang::room
