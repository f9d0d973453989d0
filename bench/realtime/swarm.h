// Many bots on one thread. Each sends one numbered input every 200 ms, at a phase of its own.
// The thread polls and naps, and never blocks on a socket, so the server never pays to wake it.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>
#include <absl/time/time.h>

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "bench/realtime/wire.h"
#include "clients/cpp/endpoint.h"
#include "clients/cpp/replica/replica.h"

namespace madang::bench {

// Chooses one bot's next input. The view is empty unless the bot keeps one.
using Pilot = std::function<room::v1::ClientFrame(const client::Replica& view)>;

struct SwarmOptions {
  int port = 0;
  client::Transport transport = client::Transport::kBinaryWebSocket;
  // With none the bots stand still and send nothing.
  std::function<Pilot(uint32_t seed)> new_pilot;
  // The room to join after a real login. With none the bots only connect, as the floor needs.
  std::optional<room::v1::JoinRoomRequest> room;
  // Every bot parses its frames, and one in so many also keeps a strict view.
  int one_view_in = 1;
  // Otherwise a refused input fails the run.
  bool expect_refusals = false;
  // Sees each frame of a bot that keeps a view, once the view has taken it.
  std::function<void(const client::Replica&, const room::v1::ServerFrame&)> witness;
};

// Since the last ResetCounts.
struct SwarmCounts {
  int64_t inputs = 0;
  int64_t frames = 0;
  int64_t refusals = 0;
  std::vector<double> ack_ms;
};

class Swarm {
 public:
  explicit Swarm(SwarmOptions options);
  // Hangs up, and gives the room time to notice.
  ~Swarm();

  // Adds so many bots, and returns once each is in its room.
  absl::Status Enter(int players);
  absl::Status Play(absl::Duration duration);
  // Stops sending, and waits until every input has been acknowledged.
  absl::Status Settle();
  // For a world at rest: each bot with a view joins again, and must already have known all that
  // the server's fresh snapshot says.
  absl::Status CheckViews();

  size_t size() const { return bots_.size(); }
  std::vector<const client::Replica*> views() const;
  int64_t BytesReceived() const { return wires_->BytesReceived(); }
  const SwarmCounts& counts() const { return counts_; }
  void ResetCounts() { counts_ = {}; }

 private:
  struct Sent {
    uint32_t seq = 0;
    absl::Time at;
  };

  struct Bot {
    Pilot pilot;
    bool keeps_view = false;
    client::Replica view;
    int snapshots = 0;
    uint32_t last_seq = 0;
    std::deque<Sent> unacked;
  };

  struct Turn {
    absl::Time due;
    size_t bot = 0;
  };

  bool Uses(client::Transport transport) const { return options_.transport == transport; }
  std::unique_ptr<Wires> NewWires();
  void Send(size_t bot, room::v1::ClientFrame input);
  void SendDueInputs();
  absl::Status Receive(Bot& bot, absl::string_view message);
  absl::Status Poll();
  absl::Status PollUntil(absl::string_view goal, absl::FunctionRef<bool(const Bot&)> reached);

  SwarmOptions options_;
  std::vector<Bot> bots_;
  // By time. Every bot has the same period, so one that has had its turn goes to the back.
  std::deque<Turn> turns_;
  room::v1::ServerFrame frame_;
  SwarmCounts counts_;
  absl::Status status_;
  std::unique_ptr<Wires> wires_;
};

}  // namespace madang::bench
