// One room process: its rooms, its seats, and the clock that drives them.
// Made before the loop starts, destroyed after it has stopped, and otherwise used on the loop only.

#pragma once

#include <absl/time/time.h>

#include <cstddef>
#include <cstdint>
#include <string>

#include "libs/content/content.h"
#include "libs/redis/connection.h"
#include "services/room/accounts/accounts.h"
#include "services/room/admissions.h"
#include "services/room/backend/outbox.h"
#include "services/room/dispatcher.h"
#include "services/room/lobby.h"
#include "services/room/payouts.h"
#include "services/room/seating.h"
#include "services/room/session/session.h"

namespace madang::room {

struct NodeOptions {
  content::ContentPtr content;
  std::string database_url;
  redis::Address redis;
  size_t max_players = 0;
};

class Node final : public SessionHost {
 public:
  Node(Loop& loop, Services services, const NodeOptions& options);

  void Login(const v1::LoginRequest& request,
             Done<absl::StatusOr<v1::LoginResponse>> done) override;
  void Join(const auth::ProvenPlayer& player, const v1::JoinRoomRequest& request,
            Done<absl::StatusOr<v1::RoomInfo>> done) override;
  void Attach(const PlayerId& player, Connection& connection, uint32_t join_seq) override;
  void Input(const PlayerId& player, const Connection& connection,
             const v1::ClientFrame& frame) override;
  void Leave(const PlayerId& player, const Connection& connection) override;
  void Detach(const PlayerId& player, const Connection& connection) override;

  // Sends every player away, and calls `done` once what they earned is stored or time is up.
  void Stop(Loop::Task done);

 private:
  void Tick();
  void Tidy();
  void AfterDrain(absl::Time deadline, Loop::Task done);

  Loop& loop_;
  const Services services_;
  const content::ContentPtr content_;
  // Random, so that no two processes make the same request id.
  const std::string id_;
  Database database_;
  Accounts accounts_;
  Lobby lobby_;
  Seating seating_;
  Admissions admissions_;
  Outbox outbox_;
  Dispatcher dispatcher_;
  Payouts payouts_;

  absl::Time last_tick_ = SteadyNow();
  uint64_t attachments_ = 0;
  v1::ServerFrame scratch_frame_;
};

}  // namespace madang::room
