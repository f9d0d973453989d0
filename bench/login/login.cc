#include "bench/login/login.h"

#include <absl/time/clock.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "bench/realtime/swarm.h"
#include "bench/realtime/ticks.h"
#include "bench/seeded/content.h"
#include "bench/seeded/players.h"
#include "clients/cpp/input.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

namespace input = client::input;

constexpr int kPlayers = 1000;
constexpr int kFinishedQuests = 200;
// Between them they send an input every 4 ms, so one of them meets any late tick.
constexpr int kBystanders = 50;
constexpr double kTickMs = 50;
constexpr absl::Duration kPatience = absl::Minutes(1);

struct Arrival {
  bool placed = false;
  int quests = 0;
  int items = 0;
  bool complete = false;
};

// Returns the milliseconds until each player had its place, all its quests and its bag.
absl::StatusOr<std::vector<double>> Rush(int port, int players) {
  std::vector<Arrival> arrivals(players);
  std::vector<double> times_ms;
  absl::Status failure;
  room::v1::ServerFrame frame;
  const absl::Time start = absl::Now();
  const auto receiver = [&](size_t player, absl::string_view message) {
    if (!frame.ParseFromArray(message.data(), static_cast<int>(message.size())) ||
        frame.has_goodbye() || std::ranges::any_of(frame.replies(), [](const auto& reply) {
          return !reply.reason().empty();
        })) {
      return failure.Update(Refuse(REASON_INTERNAL, "a player got ", frame.ShortDebugString()));
    }
    Arrival& own = arrivals[player];
    own.placed |= frame.has_snapshot();
    own.quests += frame.quests_size();
    own.items += frame.inventory().items_size();
    if (own.placed && own.quests == kActiveQuests + kFinishedQuests && own.items == kBagSlots &&
        !std::exchange(own.complete, true)) {
      times_ms.push_back(absl::ToDoubleMilliseconds(absl::Now() - start));
    }
  };
  const auto sockets = NewWebSockets(receiver, /*binary=*/true);

  for (int player = 0; player < players; ++player) RETURN_IF_ERROR(sockets->Open(port));
  for (int player = 0; player < players; ++player) {
    uint32_t seq = 0;
    for (auto next : {input::Login(DeviceSecretOf(PlayerNumbered(player))), input::Join("")}) {
      next.set_seq(++seq);
      sockets->Send(player, next.SerializeAsString());
    }
  }
  while (std::ssize(times_ms) < players) {
    if (absl::Now() - start > kPatience) return absl::InternalError("a player never arrived");
    failure.Update(sockets->Poll());
    RETURN_IF_ERROR(failure);
    absl::SleepFor(absl::Milliseconds(1));
  }
  return times_ms;
}

Pilot NewBystander(uint32_t /*seed*/) {
  return [left = false](const client::Replica&) mutable {
    left = !left;
    return input::Turn(left ? room::v1::DIRECTION_LEFT : room::v1::DIRECTION_RIGHT);
  };
}

absl::StatusOr<Figures> Measure(const Options& options) {
  const int players = options.players.value_or(kPlayers);
  ASSIGN_OR_RETURN(const auto game, Game::Start(options, SeededContent()));
  RETURN_IF_ERROR(MakeVeteran(game->stack(), PlayerNumbered(0), kFinishedQuests));
  RETURN_IF_ERROR(CopyFirstPlayer(game->stack(), players));

  const int port = local::HttpPort(game->stack().port());
  Swarm bystanders({.port = port, .new_pilot = NewBystander, .room = room::v1::JoinRoomRequest()});
  RETURN_IF_ERROR(bystanders.Enter(kBystanders));
  absl::Status played;
  std::jthread playing([&](const std::stop_token& stop) {
    while (played.ok() && !stop.stop_requested()) played = bystanders.Play(absl::Seconds(0.2));
  });
  ASSIGN_OR_RETURN(const Ticks before, ReadTicks(game->stack()));
  ASSIGN_OR_RETURN(const std::vector<double> times_ms, Rush(port, players));
  ASSIGN_OR_RETURN(const Ticks after, ReadTicks(game->stack()));
  playing.request_stop();
  playing.join();
  RETURN_IF_ERROR(played);
  RETURN_IF_ERROR(bystanders.Settle());

  const double ack_max_ms = Percentile(bystanders.counts().ack_ms, 1);
  const double due = absl::ToDoubleMilliseconds(after.read_at - before.read_at) / kTickMs;
  // The count may hide one. But an input that waited for two periods saw a tick go missing too.
  const double missed =
      std::max({0.0, due - (after.total - before.total), ack_max_ms / kTickMs - 1});
  return Figures{{"all_in_ms", times_ms.back()},
                 {"half_in_ms", Percentile(times_ms, 0.5)},
                 {"ack_max_ms", ack_max_ms},
                 {"missed_ticks", std::floor(missed)}};
}

}  // namespace

Workload LoginRush() {
  return {.name = "login",
          .summary = "1,000 players with 220 quests and a full bag all connect at once",
          .product = Measure};
}

}  // namespace madang::bench
