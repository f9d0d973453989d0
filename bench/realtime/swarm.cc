#include "bench/realtime/swarm.h"

#include <absl/time/clock.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <random>
#include <set>

#include "clients/cpp/client.h"
#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

namespace input = client::input;
namespace json = google::protobuf::util;
using client::Transport;

constexpr absl::Duration kInputPeriod = absl::Milliseconds(200);
constexpr absl::Duration kNap = absl::Microseconds(250);
constexpr absl::Duration kPatience = absl::Minutes(2);

// A view without its handles, which a snapshot may deal anew.
std::multiset<std::string> EntitiesOf(const client::Replica& view) {
  std::multiset<std::string> entities;
  for (auto [handle, entity] : view.entities()) {
    entity.clear_handle();
    entities.insert(entity.SerializeAsString());
  }
  return entities;
}

}  // namespace

Swarm::Swarm(SwarmOptions options) : options_(std::move(options)), wires_(NewWires()) {}

Swarm::~Swarm() {
  wires_.reset();
  absl::SleepFor(kInputPeriod);
}

std::unique_ptr<Wires> Swarm::NewWires() {
  const auto receiver = [this](size_t bot, absl::string_view message) {
    status_.Update(Receive(bots_[bot], message));
  };
  if (Uses(Transport::kGrpc)) return NewPlayStreams(receiver);
  return NewWebSockets(receiver, /*binary=*/Uses(Transport::kBinaryWebSocket));
}

absl::Status Swarm::Enter(int players) {
  std::mt19937 random(std::random_device{}());
  for (int added = 0; added < players; ++added) {
    const size_t index = bots_.size();
    bots_.push_back({.pilot = options_.new_pilot ? options_.new_pilot(random()) : nullptr,
                     .keeps_view = options_.room && index % options_.one_view_in == 0});
    RETURN_IF_ERROR(wires_->Open(options_.port));
    if (options_.room) {
      if (!Uses(Transport::kGrpc)) Send(index, input::Login(client::NewDeviceSecret()));
      Send(index, input::Join(/*token=*/"", *options_.room));
    }
    RETURN_IF_ERROR(Poll());
  }
  if (options_.room) {
    RETURN_IF_ERROR(PollUntil("a snapshot", [](const Bot& bot) { return bot.snapshots > 0; }));
  }

  const absl::Time start = absl::Now();
  std::uniform_real_distribution<double> phase;
  turns_.clear();
  for (size_t bot = 0; bot < bots_.size(); ++bot) {
    turns_.push_back({start + kInputPeriod * phase(random), bot});
  }
  std::ranges::sort(turns_, {}, &Turn::due);
  return absl::OkStatus();
}

absl::Status Swarm::Play(absl::Duration duration) {
  for (const absl::Time end = absl::Now() + duration; absl::Now() < end;) {
    if (options_.new_pilot) SendDueInputs();
    RETURN_IF_ERROR(Poll());
  }
  return absl::OkStatus();
}

absl::Status Swarm::Settle() {
  return PollUntil("its last ack", [](const Bot& bot) { return bot.unacked.empty(); });
}

absl::Status Swarm::CheckViews() {
  // The tick that acknowledged the last input has frames for others, which may be on their way.
  for (int64_t frames = -1; frames != counts_.frames;) {
    frames = counts_.frames;
    for (const absl::Time end = absl::Now() + kInputPeriod; absl::Now() < end;) {
      RETURN_IF_ERROR(Poll());
    }
  }
  std::vector<std::multiset<std::string>> known;
  for (size_t index = 0; index < bots_.size(); ++index) {
    known.push_back(EntitiesOf(bots_[index].view));
    if (!bots_[index].keeps_view) continue;
    bots_[index].snapshots = 0;
    Send(index, input::Join(/*token=*/""));
  }
  RETURN_IF_ERROR(PollUntil("a fresh snapshot", [](const Bot& bot) { return bot.snapshots > 0; }));
  for (size_t index = 0; index < bots_.size(); ++index) {
    if (known[index] != EntitiesOf(bots_[index].view)) {
      return Refuse(REASON_INTERNAL, "the view of bot ", index, " differs from the server's");
    }
  }
  return absl::OkStatus();
}

std::vector<const client::Replica*> Swarm::views() const {
  std::vector<const client::Replica*> views;
  for (const Bot& bot : bots_) {
    if (bot.keeps_view) views.push_back(&bot.view);
  }
  return views;
}

void Swarm::Send(size_t bot, room::v1::ClientFrame input) {
  input.set_seq(++bots_[bot].last_seq);
  std::string message;
  CHECK(Uses(Transport::kJsonWebSocket) ? json::MessageToJsonString(input, &message).ok()
                                        : input.SerializeToString(&message));
  wires_->Send(bot, std::move(message));
}

void Swarm::SendDueInputs() {
  for (const absl::Time now = absl::Now(); turns_.front().due <= now; turns_.pop_front()) {
    const Turn turn = turns_.front();
    Bot& bot = bots_[turn.bot];
    room::v1::ClientFrame input = bot.pilot(bot.view);
    if (options_.room) bot.unacked.push_back({bot.last_seq + 1, absl::Now()});
    Send(turn.bot, std::move(input));
    ++counts_.inputs;
    turns_.push_back({turn.due + kInputPeriod, turn.bot});
  }
}

absl::Status Swarm::Receive(Bot& bot, absl::string_view message) {
  const bool parsed = Uses(Transport::kJsonWebSocket)
                          ? json::JsonStringToMessage(std::string(message), &frame_).ok()
                          : frame_.ParseFromArray(message.data(), static_cast<int>(message.size()));
  if (!parsed) return absl::DataLossError("the server sent a message that is no ServerFrame");
  ++counts_.frames;
  if (frame_.has_snapshot()) ++bot.snapshots;
  for (; !bot.unacked.empty() && bot.unacked.front().seq <= frame_.ack(); bot.unacked.pop_front()) {
    counts_.ack_ms.push_back(absl::ToDoubleMilliseconds(absl::Now() - bot.unacked.front().at));
  }
  for (const room::v1::Reply& reply : frame_.replies()) {
    if (reply.reason().empty()) continue;
    if (!options_.expect_refusals || bot.snapshots == 0) {
      return Refuse(ReasonNamed(reply.reason()), "a bot was refused: ", reply.message());
    }
    ++counts_.refusals;
  }
  if (frame_.has_goodbye()) {
    return Refuse(REASON_UNAVAILABLE, "a bot was sent away: ", frame_.goodbye().message());
  }
  if (!bot.keeps_view) return absl::OkStatus();
  RETURN_IF_ERROR(bot.view.Apply(frame_));
  if (options_.witness) options_.witness(bot.view, frame_);
  return absl::OkStatus();
}

absl::Status Swarm::Poll() {
  const absl::Status connections = wires_->Poll();
  absl::SleepFor(kNap);
  // A goodbye says more than the closed connection that follows it.
  status_.Update(connections);
  return status_;
}

absl::Status Swarm::PollUntil(absl::string_view goal, absl::FunctionRef<bool(const Bot&)> reached) {
  const absl::Time deadline = absl::Now() + kPatience;
  while (!std::ranges::all_of(bots_, reached)) {
    if (absl::Now() > deadline) return Refuse(REASON_UNAVAILABLE, "a bot never got ", goal);
    RETURN_IF_ERROR(Poll());
  }
  return absl::OkStatus();
}

}  // namespace madang::bench
