// SupportService. It shares nothing with the room's loop: calls run on workers of their own, and
// reach a session through the database, as another node would.

#pragma once

#include <absl/functional/any_invocable.h>

#include <memory>
#include <string>
#include <vector>

#include "libs/auth/tokens.h"
#include "libs/base/batcher.h"
#include "libs/postgres/connection.h"
#include "libs/redis/pubsub.h"
#include "libs/rpc/replicas.h"
#include "libs/rpc/serve.h"
#include "madang/support/v1/support_service.grpc.pb.h"
#include "services/room/support/record.h"

namespace madang::support {

struct Options {
  std::string database_url;
  redis::Address redis;
  std::shared_ptr<const rpc::Replicas> quest;
  std::shared_ptr<const rpc::Replicas> inventory;
  std::shared_ptr<const auth::Tokens> tokens;
};

// Must outlive its gRPC server.
class Service final : public v1::SupportService::CallbackService {
 public:
  using Context = grpc::CallbackServerContext;
  using Reactor = grpc::ServerUnaryReactor;

  explicit Service(Options options);

  Reactor* IssuePlayerToken(Context* context, const v1::IssuePlayerTokenRequest* request,
                            v1::IssuePlayerTokenResponse* response) override;
  Reactor* BanPlayer(Context* context, const v1::BanPlayerRequest* request,
                     v1::BanPlayerResponse* response) override;
  Reactor* UnbanPlayer(Context* context, const v1::UnbanPlayerRequest* request,
                       v1::UnbanPlayerResponse* response) override;
  Reactor* ResetDevice(Context* context, const v1::ResetDeviceRequest* request,
                       v1::ResetDeviceResponse* response) override;
  Reactor* ErasePlayer(Context* context, const v1::ErasePlayerRequest* request,
                       v1::ErasePlayerResponse* response) override;
  Reactor* GetAccount(Context* context, const v1::GetAccountRequest* request,
                      v1::GetAccountResponse* response) override;
  Reactor* ListActions(Context* context, const v1::ListActionsRequest* request,
                       v1::ListActionsResponse* response) override;

 private:
  using Work = absl::AnyInvocable<absl::Status(postgres::Connection&)>;
  using Change = absl::AnyInvocable<absl::Status(postgres::Connection&, const Order&)>;

  // Lanes with a connection each.
  class Workers {
   public:
    Workers(const std::string& database_url, size_t lanes);

    // Finishes `reply` with what `work` returns. Refuses with BUSY.
    absl::Status Run(Context& context, const PlayerId& player, const rpc::Reply& reply, Work work);

   private:
    struct Job {
      Context* context;
      rpc::Reply reply;
      Work work;
    };

    std::vector<postgres::Connection> connections_;
    Batcher<Job> batcher_;
  };

  template <typename Request>
  Reactor* ServeChange(Context* context, const Request& request, Workers& workers, Change change);

  // Commits `change`, and tells the player's node at once.
  absl::Status TakePlayer(postgres::Connection& connection, const PlayerId& player,
                          absl::FunctionRef<absl::Status(postgres::Transaction&)> change);
  absl::Status EraseElsewhere(const PlayerId& player, const std::string& token) const;

  const Options options_;
  redis::Publisher takeovers_;
  Workers workers_;
  // Erasures wait for other services, which must not hold up a ban.
  Workers erasers_;
};

}  // namespace madang::support
