// One room process: its rooms, its seats, and the clock that drives them.
// Made before the loop starts, destroyed after it has stopped, and otherwise used on the loop only.

#pragma once

#include <absl/time/time.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "libs/content/content.h"
#include "libs/redis/connection.h"
#include "libs/roster/roster.h"
#include "services/room/accounts/accounts.h"
#include "services/room/accounts/devices.h"
#include "services/room/backend/outbox.h"
#include "services/room/dispatch/dispatcher.h"
#include "services/room/dispatch/payouts.h"
#include "services/room/hosting/lobby.h"
#include "services/room/hosting/path_budget.h"
#include "services/room/hosting/seating.h"
#include "services/room/routing/admissions.h"
#include "services/room/routing/drain.h"
#include "services/room/routing/router.h"
#include "services/room/routing/takeovers.h"
#include "services/room/routing/transfers.h"
#include "services/room/session/session.h"

namespace madang::room {

struct NodeOptions {
  content::ContentPtr content;
  std::string database_url;
  redis::Address redis;
  // How players reach the node, and how many it holds.
  operations::v1::Hosting hosting;
  // A tick calls these before and after each batch of its rooms.
  std::function<void(absl::Time tick)> read_inputs;
  std::function<void()> send_frames;
};

class Node final : public SessionHost {
 public:
  Node(Loop& loop, roster::Roster& roster, Services services, const NodeOptions& options);

  void Login(const v1::LoginRequest& request,
             Done<absl::StatusOr<v1::LoginResponse>> done) override;
  void Join(const auth::ProvenPlayer& player, const v1::JoinRoomRequest& request,
            Done<Admission> done) override;
  void Attach(const PlayerId& player, Connection& connection, uint32_t join_seq) override;
  void Input(const PlayerId& player, const Connection& connection,
             const v1::ClientFrame& frame) override;
  void Leave(const PlayerId& player, const Connection& connection) override;
  void Detach(const PlayerId& player, const Connection& connection) override;

  Lobby& lobby() { return lobby_; }

  // Moves every room onto `content`, between two ticks.
  void ChangeContent(const content::ContentPtr& content);

  // For a node that the roster lists as draining. Gives rounds up to `limit` to end, and moves
  // everyone to other nodes or sends them away. Calls `done` once what they earned is stored, or
  // time is up.
  void Stop(absl::Duration limit, Loop::Task done);

 private:
  void Tick();
  void Tidy();
  void DropAllIfStranded();
  void EmptyObsolete(const Room& room);
  void KeepDraining(Loop::Task done);
  void AfterStoring(absl::Time deadline, Loop::Task done);

  Loop& loop_;
  const roster::Roster& roster_;
  const Services services_;
  const std::function<void(absl::Time)> read_inputs_;
  const std::function<void()> send_frames_;
  Database database_;
  Devices devices_;
  Accounts accounts_;
  Lobby lobby_;
  Seating seating_;
  Outbox outbox_;
  Router router_;
  Transfers transfers_;
  Takeovers takeovers_;
  Admissions admissions_;
  Dispatcher dispatcher_;
  Payouts payouts_;
  std::optional<Drain> drain_;

  absl::Time last_tick_ = SteadyNow();
  absl::Time not_stranded_at_ = SteadyNow();
  uint64_t attachments_ = 0;
  PathBudget path_budget_;
  v1::ServerFrame scratch_frame_;
};

}  // namespace madang::room
