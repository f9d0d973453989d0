// One Watch call, apart from gRPC. It keeps only the latest unsent state of each player, so a
// reader that stalls costs a bounded amount of memory. The hub's lock guards it.

#pragma once

#include <absl/container/btree_map.h>
#include <absl/container/flat_hash_map.h>
#include <absl/status/status.h>
#include <absl/time/time.h>
#include <google/protobuf/message.h>

#include <cstdint>
#include <memory>
#include <optional>

#include "libs/base/ids.h"

namespace madang::watch {

// What a service shows of one player.
struct State {
  // From 0, and rises whenever what is shown changes. -1 says that this one player cannot be read
  // now: nothing is sent, and the next poll tries again.
  int64_t version = 0;
  // The service's WatchResponse.
  std::shared_ptr<const google::protobuf::Message> response;
};

class Stream {
 public:
  explicit Stream(absl::Time expires_at) : expires_at_(expires_at) {}
  virtual ~Stream() = default;

  // The hub numbers its reads. The player's first state will come from `first_read` or a later one,
  // since a read that is already under way could miss what the client knows to be committed.
  void Add(const PlayerId& player, uint64_t first_read);
  void Remove(const PlayerId& player);
  const auto& players() const { return players_; }

  // Asks for the next request, unless the call is ending.
  void ReadNext();

  // Sends `state` as soon as the reader takes it, unless one as new was offered before.
  void Offer(const PlayerId& player, const State& state, uint64_t read);
  void OnWritten(bool ok);

  // Finishes the call with the first status given, once no write is under way.
  void End(absl::Status status);

  // Called every few seconds. Ends the call if its token is no longer good, and cancels one whose
  // end has waited since the last sweep for a reader that stalled.
  void Sweep();

 private:
  struct Watched {
    uint64_t first_read = 0;
    int64_t offered_version = -1;
    // Lags behind while the offered state waits, since a later offer may still replace it.
    int64_t sent_version = -1;
  };

  // Fails once the token's key has been retired.
  virtual absl::Status VerifyAgain() const = 0;
  virtual void ReadFromCall() = 0;
  virtual void WriteToCall(const google::protobuf::Message& response) = 0;
  virtual void FinishCall(const absl::Status& status) = 0;
  virtual void CancelCall() = 0;

  void Advance();

  const absl::Time expires_at_;
  absl::flat_hash_map<PlayerId, Watched> players_;
  absl::btree_map<PlayerId, std::shared_ptr<const google::protobuf::Message>> unsent_;
  PlayerId last_written_;
  std::shared_ptr<const google::protobuf::Message> writing_;
  std::optional<absl::Status> ending_;
  bool finished_ = false;
};

}  // namespace madang::watch
