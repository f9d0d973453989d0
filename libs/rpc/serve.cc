#include "libs/rpc/serve.h"

#include <atomic>
#include <string>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/rpc/status.h"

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

class Reply::Call {
 public:
  Call(grpc::ServerUnaryReactor* reactor, absl::string_view method, absl::string_view player)
      : reactor_(reactor), method_(method), player_(player) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  ~Call() {
    if (reactor_ != nullptr) Finish(Refuse(REASON_UNAVAILABLE, "the server dropped the call"));
  }

  void Finish(const absl::Status& status) {
    grpc::ServerUnaryReactor* reactor = reactor_.exchange(nullptr);
    if (reactor == nullptr) return;
    RecordRefusal(method_, player_, status);
    reactor->Finish(ToGrpc(status));
  }

 private:
  std::atomic<grpc::ServerUnaryReactor*> reactor_;
  const absl::string_view method_;
  const std::string player_;
};

Reply::Reply(grpc::ServerUnaryReactor* reactor, absl::string_view method, absl::string_view player)
    : call_(std::make_shared<Call>(reactor, method, player)) {}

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
                                      absl::string_view method,
                                      const std::vector<absl::string_view>& players, Body body) {
  const absl::StatusOr<auth::Caller> caller =
      access == Access::kAnyone ? auth::Caller() : Authenticate(*context, tokens);
  grpc::ServerUnaryReactor* reactor = context->DefaultReactor();
  const Reply reply(reactor, method, PlayerForLog(caller, players));
  absl::Status status = caller.ok() ? Authorize(*caller, access, players) : caller.status();
  if (status.ok()) status = body(*caller, reply);
  if (!status.ok()) reply.Finish(status);
  return reactor;
}

}  // namespace madang::rpc
