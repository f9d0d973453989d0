// POST /v1/<package.Service>/<Method>: every unary method, in protobuf JSON. A request becomes a
// call to the real gRPC service under the caller's own token, so no rule is written here again.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>
#include <absl/synchronization/mutex.h>
#include <grpcpp/channel.h>

#include <cstdint>
#include <memory>
#include <string>

#include "libs/auth/tokens.h"
#include "libs/base/batcher.h"
#include "libs/rpc/replicas.h"
#include "services/room/accounts/standing_checks.h"
#include "services/room/gateway/call_rates.h"
#include "services/room/gateway/origins.h"
#include "services/room/transport/http.h"

namespace madang::room {

inline constexpr absl::string_view kGatewayPrefix = "/v1/";

// Whose calls pass.
enum class GatewayMode : uint8_t {
  kOff,
  kPlayers,  // A service token is refused, so a leaked one is of no use at the public door.
  kAll,
};

// "off", "players" or "all".
absl::StatusOr<GatewayMode> GatewayModeNamed(absl::string_view name);

struct GatewayOptions {
  GatewayMode mode = GatewayMode::kPlayers;
  Origins origins;
  std::shared_ptr<const auth::Tokens> tokens;
  std::shared_ptr<const rpc::Replicas> quest;
  std::shared_ptr<const rpc::Replicas> inventory;
  // Serves every other package.
  std::shared_ptr<grpc::Channel> room;
  std::string database_url;
};

class Gateway {
 public:
  explicit Gateway(GatewayOptions options);

  // Cancels the calls under way, and waits for them.
  ~Gateway();

  // For a path under kGatewayPrefix. Never blocks: tokens and JSON are left to a worker.
  void Handle(HttpRequest request, HttpRespond respond);

 private:
  struct Call;
  using Job = absl::AnyInvocable<void()>;

  // Runs `job` on the worker. Only so many calls are admitted that its queue is never full.
  void Post(Job job);
  bool Admit(std::unique_ptr<Call>& call);
  absl::Status Prepare(Call& call);
  void SendInGoodStanding(Call& call);
  void Send(Call& call);
  void End(Call& call, HttpResponse response);

  const GatewayOptions options_;
  absl::Mutex mutex_;
  absl::flat_hash_map<Call*, std::unique_ptr<Call>> calls_;
  CallRates rates_;  // Only the worker uses it.
  StandingChecks standings_;
  Batcher<Job> worker_;
};

}  // namespace madang::room
