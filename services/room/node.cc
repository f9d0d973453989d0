#include "services/room/node.h"

#include <algorithm>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/telemetry/metrics.h"
#include "services/room/sim/match.h"
#include "services/room/sim/reload.h"

namespace madang::room {
namespace {

constexpr absl::Duration kTickPeriod = absl::Milliseconds(50);
constexpr absl::Duration kTidyPeriod = absl::Milliseconds(500);
constexpr absl::Duration kCheckPeriod = absl::Seconds(2);
constexpr absl::Duration kSavePeriod = absl::Seconds(5);
constexpr absl::Duration kRenewalPeriod = absl::Seconds(1);
constexpr absl::Duration kLeastTimeToStore = absl::Seconds(3);
// After an outage, the services may find the database again this much sooner than the node.
constexpr absl::Duration kLongestStranding = absl::Seconds(8);
// A player who changes rooms leaves an empty one open for a moment.
constexpr size_t kMatchesPerPlayer = 2;
// Otherwise the last room's inputs would be as old as the whole tick is long.
constexpr size_t kSeatsBetweenReads = 250;

void RecordTick(absl::Duration took) {
  static auto& ticks = CounterMetric("madang_ticks_total", "Ticks of all the node's rooms.");
  static auto& seconds = HistogramMetric(
      "madang_tick_seconds", "The time that one tick of all the node's rooms took.",
      {0.0005, 0.001, 0.002, 0.003, 0.005, 0.0075, 0.01, 0.015, 0.02, 0.025, 0.035, 0.05, 0.1, 1});
  ticks.Increment();
  seconds.Observe(absl::ToDoubleSeconds(took));
}

}  // namespace

Node::Node(Loop& loop, roster::Roster& roster, Services services, const NodeOptions& options)
    : loop_(loop),
      roster_(roster),
      services_(std::move(services)),
      read_inputs_(options.read_inputs),
      send_frames_(options.send_frames),
      database_(loop, options.database_url),
      devices_(database_),
      accounts_(database_, roster.id()),
      lobby_(options.content, kMatchesPerPlayer * options.hosting.max_players()),
      seating_(loop, services_, accounts_, lobby_,
               [this](const PlayerId& player) { admissions_.Admit(player); }),
      outbox_(loop, services_, roster.id(),
              [this](const Outcome& outcome) { seating_.Observe(outcome); }),
      router_(loop, options.redis, roster, options.hosting, lobby_, seating_),
      transfers_(accounts_, outbox_, seating_, router_),
      takeovers_(loop, options.redis, accounts_, seating_,
                 std::bind_front(&Admissions::Cancel, &admissions_)),
      admissions_(accounts_, lobby_, seating_, outbox_, router_, transfers_, takeovers_),
      dispatcher_(outbox_, lobby_, seating_, transfers_),
      payouts_(loop, database_, outbox_, lobby_, roster.id()) {
  loop.Post([this] { router_.Renew(); });
  loop.Every(kRenewalPeriod, [this] { router_.Renew(); });
  loop.Every(kTickPeriod, [this] { Tick(); });
  loop.Every(kTidyPeriod, [this] { Tidy(); });
  loop.Every(kSavePeriod, [this] { seating_.SavePositions(); });
  loop.Every(kCheckPeriod, [this] {
    takeovers_.CheckAll();
    payouts_.Sweep();
  });
}

void Node::Login(const v1::LoginRequest& request, Done<absl::StatusOr<v1::LoginResponse>> done) {
  devices_.LogIn(
      request.device_secret(),
      [this, done = std::move(done)](const absl::StatusOr<auth::ProvenPlayer>& player) mutable {
        if (!player.ok()) return done(player.status());
        v1::LoginResponse response;
        response.set_player_id(player->id.value());
        response.set_token(services_.tokens->ForPlayer(
            player->id, player->issued + auth::kPlayerTokenLifetime, player->issued));
        done(std::move(response));
      });
}

void Node::Join(const auth::ProvenPlayer& player, const v1::JoinRoomRequest& request,
                Done<Admission> done) {
  admissions_.Join(player, request, std::move(done));
}

void Node::Attach(const PlayerId& player, Connection& connection, uint32_t join_seq) {
  Seat& seat = *seating_.Find(player);
  if (!seat.IsAttachedTo(connection)) {
    // The room never hears of a drop, so the player keeps what it holds.
    seat.Close(Refuse(REASON_SESSION_REPLACED, "the player has connected again"), SteadyNow());
    seat.Attach(connection, ++attachments_);
    seating_.RoomOf(seat)->NoteConnection(seat);
  }
  seat.ResendAll();
  seat.Reply(join_seq, absl::OkStatus());
}

void Node::Input(const PlayerId& player, const Connection& connection,
                 const v1::ClientFrame& frame) {
  if (Seat* seat = seating_.FindAttached(player, connection)) {
    seating_.RoomOf(*seat)->QueueInput(*seat, frame, /*backlogged=*/!outbox_.HasSpace(player));
  }
}

void Node::Leave(const PlayerId& player, const Connection& connection) {
  if (seating_.FindAttached(player, connection) != nullptr) seating_.Remove(player);
}

void Node::Detach(const PlayerId& player, const Connection& connection) {
  if (Seat* seat = seating_.FindAttached(player, connection)) {
    seat->Detach(SteadyNow());
    seating_.RoomOf(*seat)->NoteConnection(*seat);
  }
}

void Node::ChangeContent(const content::ContentPtr& content) {
  lobby_.set_content(content);
  lobby_.ForEach([&](Room& room) { sim::ChangeContent(room.world(), content); });
}

void Node::Stop(absl::Duration limit, Loop::Task done) {
  router_.Renew();
  drain_.emplace(SteadyNow() + limit, lobby_, seating_, router_, transfers_);
  KeepDraining(std::move(done));
}

void Node::KeepDraining(Loop::Task done) {
  if (!drain_->Step(SteadyNow())) {
    return loop_.After(2 * kTickPeriod,
                       [this, done = std::move(done)]() mutable { KeepDraining(std::move(done)); });
  }
  const absl::Status why = Refuse(REASON_SHUTTING_DOWN, "the server is stopping");
  admissions_.Close(why);
  seating_.SavePositions();
  for (const PlayerId& player : seating_.players()) {
    seating_.Disconnect(*seating_.Find(player), why);
    seating_.Remove(player);
  }
  AfterStoring(std::max(drain_->deadline(), SteadyNow() + kLeastTimeToStore), std::move(done));
}

// Always waits for one more tick, in which rooms hand over their last requests.
void Node::AfterStoring(absl::Time deadline, Loop::Task done) {
  loop_.After(2 * kTickPeriod, [this, deadline, done = std::move(done)]() mutable {
    if ((outbox_.empty() && payouts_.idle()) || SteadyNow() > deadline) return done();
    AfterStoring(deadline, std::move(done));
  });
}

void Node::Tick() {
  const absl::Time now = SteadyNow();
  const absl::Duration elapsed = now - std::exchange(last_tick_, now);
  read_inputs_(now);
  size_t seats = 0;
  path_budget_.BeginTick(lobby_.content()->rules().path_cells_per_tick(), lobby_.size());
  lobby_.ForEach([&](Room& room) {
    if (seats >= kSeatsBetweenReads) {
      send_frames_();
      read_inputs_(now);
      seats = 0;
    }
    seats += room.size();
    // Either way, no round starts.
    sim::SetResultsBacklogged(room.world(), drain_ || !outbox_.HasSpaceForAnyone());
    room.world().path_allowance = path_budget_.Allowance();
    const sim::Output& output = room.Tick(now, elapsed, scratch_frame_);
    path_budget_.Spend(output.path_cells);
    for (const sim::Request& request : output.requests) dispatcher_.Dispatch(room, request);
    if (output.result) payouts_.Settle(room, *output.result);
  });
  send_frames_();
  RecordTick(SteadyNow() - now);
}

// The room's map or mode has left the content.
void Node::EmptyObsolete(const Room& room) {
  const content::GameMap* start = lobby_.content()->start_map();
  for (const PlayerId& player : room.players()) {
    if (start != nullptr) {
      transfers_.Travel(player, {start->id()});
    } else {
      seating_.Disconnect(*seating_.Find(player), Refuse(REASON_NO_WORLD, "the game has no map"));
      seating_.Remove(player);
    }
  }
}

// Without either store, the node cannot learn that a player has joined elsewhere or was banned.
// That does no harm while the services are out too. While they work, it would earn for a ghost.
void Node::DropAllIfStranded() {
  const absl::Time now = SteadyNow();
  const bool stranded = takeovers_.unchecked() && !roster_.in_touch() &&
                        (services_.quest->reachable() || services_.inventory->reachable());
  if (!stranded) not_stranded_at_ = now;
  if (now - not_stranded_at_ < kLongestStranding) return;
  takeovers_.DropAll(Refuse(REASON_UNAVAILABLE, "this node is cut off from the others"));
}

void Node::Tidy() {
  const absl::Time now = SteadyNow();
  DropAllIfStranded();
  admissions_.Expire(now);
  seating_.Expire(now);
  lobby_.ForEach([this](Room& room) {
    if (sim::IsObsolete(room.world())) EmptyObsolete(room);
  });
  lobby_.CloseEmptyRooms(now);
  static auto& players = GaugeMetric("madang_players", "Seats on this room node.");
  static auto& rooms = GaugeMetric("madang_rooms", "Open rooms on this room node.");
  static auto& peers = GaugeMetric("madang_room_peers", "Other room nodes that can take players.");
  peers.Set(static_cast<double>(router_.peers().size()));
  players.Set(static_cast<double>(seating_.size()));
  rooms.Set(static_cast<double>(lobby_.size()));
}

}  // namespace madang::room
