// One connection's handshake and rate limit. Used on the loop only.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "libs/auth/tokens.h"
#include "libs/base/ids.h"
#include "libs/limits/rate_limit.h"
#include "madang/room/v1/room.pb.h"
#include "services/room/loop/loop.h"
#include "services/room/session/connection.h"

namespace madang::room {

// The other node that a join must go on to.
struct Elsewhere {
  v1::Redirect redirect;
  // Where this node reaches it.
  std::string peer_address;
};

using Admission = absl::StatusOr<std::variant<v1::RoomInfo, Elsewhere>>;

// What sessions ask of the node.
class SessionHost {
 public:
  virtual ~SessionHost() = default;

  virtual void Login(const v1::LoginRequest& request,
                     Done<absl::StatusOr<v1::LoginResponse>> done) = 0;

  // Seats the player. Nothing is sent until Attach.
  virtual void Join(const auth::ProvenPlayer& player, const v1::JoinRoomRequest& request,
                    Done<Admission> done) = 0;

  // Sends the seat's frames to `connection`, starting with the reply to `join_seq` and a snapshot.
  // Closes the connection that had them before.
  virtual void Attach(const PlayerId& player, Connection& connection, uint32_t join_seq) = 0;

  // These do nothing unless `connection` is the one attached.
  virtual void Input(const PlayerId& player, const Connection& connection,
                     const v1::ClientFrame& frame) = 0;
  virtual void Leave(const PlayerId& player, const Connection& connection) = 0;
  virtual void Detach(const PlayerId& player, const Connection& connection) = 0;
};

struct SessionContext {
  Loop& loop;
  const auth::Tokens& tokens;
  SessionHost& host;
};

class Session : public std::enable_shared_from_this<Session> {
 public:
  // `player` is set where the transport has already verified a token. The transport keeps the
  // session, and calls Ended before `connection` goes.
  static std::shared_ptr<Session> Open(const SessionContext& context, Connection& connection,
                                       std::optional<auth::ProvenPlayer> player);

  Session(const SessionContext& context, Connection& connection,
          std::optional<auth::ProvenPlayer> player);

  // Takes what DecodeFrame made of one message.
  void Receive(absl::StatusOr<v1::ClientFrame> frame);

  void Ended();

 private:
  void Handle(v1::ClientFrame frame);
  void Login(const v1::ClientFrame& frame);
  void Join(const v1::ClientFrame& frame);
  void Leave(uint32_t seq);
  absl::Status Identify(const std::string& token);
  void Resume();
  void Reply(uint32_t seq, const absl::Status& status);
  void Close(const absl::Status& why);
  void CloseUnlessSeatedIn(absl::Duration limit);
  void KeepCheckingDeadline();

  const SessionContext context_;
  Connection& connection_;
  std::optional<auth::ProvenPlayer> player_;
  bool seated_ = false;

  // Inputs keep their order by waiting while a login or a join is under way.
  bool waiting_ = false;
  std::vector<v1::ClientFrame> deferred_;

  absl::Time unseated_deadline_;
  RateLimit inputs_;
  RateLimit chat_;
};

}  // namespace madang::room
