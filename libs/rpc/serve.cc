#include "libs/rpc/serve.h"

#include <atomic>
#include <chrono>
#include <string>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/limits/quota.h"
#include "libs/rpc/status.h"
#include "libs/telemetry/metrics.h"

namespace madang::rpc {
namespace {

absl::Status Authorize(const auth::Caller& caller, Access access,
                       const std::vector<absl::string_view>& players) {
  if (access == Access::kPlayer) return caller.AsPlayer().status();
  if (access == Access::kService) return caller.CheckIsService();
  if (access == Access::kWrite) return caller.CheckMayWrite();
  if (access == Access::kAnyone) return absl::OkStatus();
  // A request that names nobody is not a player's to make.
  if (players.empty()) return caller.CheckMayRead(PlayerId());
  for (const absl::string_view player : players) {
    RETURN_IF_ERROR(caller.CheckMayRead(PlayerId(std::string(player))));
  }
  return absl::OkStatus();
}

absl::string_view AuthorizationOf(const grpc::ServerContextBase& context) {
  const auto header = context.client_metadata().find("authorization");
  if (header == context.client_metadata().end()) return "";
  return {header->second.data(), header->second.size()};
}

absl::string_view PlayerForLog(const absl::StatusOr<auth::Caller>& caller,
                               const std::vector<absl::string_view>& players) {
  if (caller.ok() && caller->role == auth::Role::kPlayer) return caller->name;
  return players.size() == 1 ? players.front() : "";
}

}  // namespace

Method::Method(absl::string_view name)
    : name(name),
      seconds(HistogramMetric("madang_call_seconds", "The time from a unary call to its answer.",
                              {0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5},
                              {{"method", std::string(name)}})) {}

class Reply::Call {
 public:
  // `player` is for the log.
  Call(grpc::ServerUnaryReactor* reactor, const Method& method, absl::string_view player)
      : reactor_(reactor), method_(method), player_(player) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  ~Call() {
    if (reactor_ != nullptr) Finish(Refuse(REASON_UNAVAILABLE, "the server dropped the call"));
  }

  // Counts the call against the bounds on what may wait in this process.
  absl::Status Admit(const google::protobuf::Message& request) {
    static Quota calls("calls", 12'000);
    static Quota bytes("call_bytes", 128 << 20);
    ASSIGN_OR_RETURN(call_share_, calls.Take());
    ASSIGN_OR_RETURN(byte_share_, bytes.Take(static_cast<int64_t>(request.SpaceUsedLong())));
    return absl::OkStatus();
  }

  void Finish(const absl::Status& status) {
    grpc::ServerUnaryReactor* reactor = reactor_.exchange(nullptr);
    if (reactor == nullptr) return;
    method_.seconds.Observe(std::chrono::duration<double>(Clock::now() - start_).count());
    RecordRefusal(method_.name, player_, status);
    reactor->Finish(ToGrpc(status));
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::atomic<grpc::ServerUnaryReactor*> reactor_;
  const Method& method_;
  const std::string player_;
  const Clock::time_point start_ = Clock::now();
  Quota::Share call_share_;
  Quota::Share byte_share_;
};

void Reply::Finish(const absl::Status& status) const { call_->Finish(status); }

absl::StatusOr<auth::Caller> Authenticate(const grpc::ServerContextBase& context,
                                          const auth::Tokens& tokens) {
  return tokens.VerifyBearer(AuthorizationOf(context));
}

std::string TokenOf(const grpc::ServerContextBase& context) {
  return std::string(auth::BearerToken(AuthorizationOf(context)));
}

grpc::ServerUnaryReactor* ServeMethod(grpc::CallbackServerContext* context,
                                      const auth::Tokens& tokens, Access access,
                                      const Method& method,
                                      const google::protobuf::Message& request,
                                      const std::vector<absl::string_view>& players, Body body) {
  const absl::StatusOr<auth::Caller> caller =
      access == Access::kAnyone ? auth::Caller() : Authenticate(*context, tokens);
  grpc::ServerUnaryReactor* reactor = context->DefaultReactor();
  const auto call = std::make_shared<Reply::Call>(reactor, method, PlayerForLog(caller, players));
  const Reply reply(call);
  absl::Status status = caller.ok() ? Authorize(*caller, access, players) : caller.status();
  if (status.ok()) status = call->Admit(request);
  if (status.ok()) status = body(*caller, reply);
  if (!status.ok()) reply.Finish(status);
  return reactor;
}

}  // namespace madang::rpc
