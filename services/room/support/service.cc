#include "services/room/support/service.h"

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"
#include "libs/crypto/crypto.h"
#include "libs/rpc/client.h"
#include "madang/inventory/v1/inventory_service.grpc.pb.h"
#include "madang/quest/v1/quest_service.grpc.pb.h"
#include "services/room/accounts/standing.h"
#include "services/room/support/changes.h"

namespace madang::support {
namespace {

using postgres::Connection;
using postgres::Transaction;

constexpr size_t kLanes = 2;
constexpr size_t kMaxWaitingPerLane = 1024;
constexpr int32_t kMaxTokenSeconds = 30 * 24 * 3600;
// Both fit in a caller's usual deadline.
constexpr absl::Duration kEraseTimeout = absl::Seconds(4);

template <typename Response>
absl::Status AddAccount(Transaction& transaction, const PlayerId& player, Response& response) {
  ASSIGN_OR_RETURN(*response.mutable_account(), ReadAccount(transaction, player));
  return absl::OkStatus();
}

absl::StatusOr<absl::Duration> LifetimeOf(const v1::IssuePlayerTokenRequest& request) {
  const int32_t seconds = request.lifetime_seconds();
  if (seconds < 0 || seconds > kMaxTokenSeconds) {
    return Refuse(seconds < 0 ? REASON_INVALID_ARGUMENT : REASON_LIMIT_EXCEEDED,
                  "lifetime_seconds must be from 0 to ", kMaxTokenSeconds);
  }
  return seconds == 0 ? auth::kPlayerTokenLifetime : absl::Seconds(seconds);
}

template <typename Stub, typename Request, typename Response>
absl::Status EraseIn(absl::string_view service, const std::shared_ptr<grpc::Channel>& channel,
                     grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                     const PlayerId& player, const std::string& token) {
  Stub stub(channel);
  Request request;
  request.set_player_id(player.value());
  absl::Status status = rpc::Call(stub, method, request, token, kEraseTimeout).status();
  if (status.ok()) return status;
  return Refuse(ReasonOf(status), "the player is shut out, but the ", service,
                " service has not erased its part, so repeat the call: ", status.message());
}

}  // namespace

Service::Workers::Workers(const std::string& database_url, size_t lanes)
    : batcher_({.lanes = lanes, .max_waiting_per_lane = kMaxWaitingPerLane},
               [this](size_t lane, std::vector<Job>& jobs) {
                 // After an outage, the lane must not work through calls that nobody waits for.
                 for (Job& job : jobs) {
                   if (!job.context->IsCancelled()) job.reply.Finish(job.work(connections_[lane]));
                 }
               }) {
  for (size_t lane = 0; lane < lanes; ++lane) connections_.emplace_back(database_url);
}

absl::Status Service::Workers::Run(Context& context, const PlayerId& player,
                                   const rpc::Reply& reply, Work work) {
  Job job{&context, reply, std::move(work)};
  if (batcher_.Submit(player, job)) return absl::OkStatus();
  return Refuse(REASON_BUSY, "too many support calls are waiting");
}

Service::Service(Options options)
    : options_(std::move(options)),
      takeovers_(options_.redis, room::kTakeoverChannel),
      workers_(options_.database_url, kLanes),
      erasers_(options_.database_url, 1) {}

template <typename Request>
Service::Reactor* Service::ServeChange(Context* context, const Request& request, Workers& workers,
                                       Change change) {
  const auto body = [&](const auth::Caller& caller, const rpc::Reply& reply) -> absl::Status {
    ASSIGN_OR_RETURN(const PlayerId player, ParsePlayerId(request.player_id()));
    RETURN_IF_ERROR(CheckReason(request.reason()));
    return workers.Run(
        *context, player, reply,
        [order = Order{player, caller.name, request.reason()}, change = std::move(change)](
            Connection& connection) mutable { return change(connection, order); });
  };
  return rpc::Serve(context, *options_.tokens, rpc::Access::kWrite, request, body);
}

Service::Reactor* Service::IssuePlayerToken(Context* context,
                                            const v1::IssuePlayerTokenRequest* request,
                                            v1::IssuePlayerTokenResponse* response) {
  return ServeChange(context, *request, workers_, [=, this](Connection& db, const Order& order) {
    return db.InTransaction([&](Transaction& transaction) -> absl::Status {
      ASSIGN_OR_RETURN(const absl::Duration lifetime, LifetimeOf(*request));
      ASSIGN_OR_RETURN(const absl::Time issued, AllowToken(transaction, order, lifetime));
      response->set_token(options_.tokens->ForPlayer(order.player, issued + lifetime, issued));
      response->mutable_expire_time()->set_seconds(absl::ToUnixSeconds(issued + lifetime));
      return absl::OkStatus();
    });
  });
}

Service::Reactor* Service::BanPlayer(Context* context, const v1::BanPlayerRequest* request,
                                     v1::BanPlayerResponse* response) {
  const absl::Time end =
      request->has_end_time() ? FromTimestamp(request->end_time()) : absl::InfiniteFuture();
  return ServeChange(context, *request, workers_, [=, this](Connection& db, const Order& order) {
    return TakePlayer(db, order.player, [&](Transaction& transaction) {
      RETURN_IF_ERROR(Ban(transaction, order, end));
      return AddAccount(transaction, order.player, *response);
    });
  });
}

Service::Reactor* Service::UnbanPlayer(Context* context, const v1::UnbanPlayerRequest* request,
                                       v1::UnbanPlayerResponse* response) {
  return ServeChange(context, *request, workers_, [=](Connection& db, const Order& order) {
    return db.InTransaction([&](Transaction& transaction) {
      RETURN_IF_ERROR(Unban(transaction, order));
      return AddAccount(transaction, order.player, *response);
    });
  });
}

Service::Reactor* Service::ResetDevice(Context* context, const v1::ResetDeviceRequest* request,
                                       v1::ResetDeviceResponse* response) {
  return ServeChange(context, *request, workers_, [=, this](Connection& db, const Order& order) {
    response->set_device_secret(crypto::RandomSecret());
    return TakePlayer(db, order.player, [&](Transaction& transaction) {
      return support::ResetDevice(transaction, order, response->device_secret());
    });
  });
}

Service::Reactor* Service::ErasePlayer(Context* context, const v1::ErasePlayerRequest* request,
                                       v1::ErasePlayerResponse* response) {
  return ServeChange(context, *request, erasers_, [=, this](Connection& db, const Order& order) {
    RETURN_IF_ERROR(TakePlayer(db, order.player, [&](Transaction& transaction) {
      return BeginErasure(transaction, order);
    }));
    // Under the caller's own token, so that each service records who it really was.
    RETURN_IF_ERROR(EraseElsewhere(order.player, rpc::TokenOf(*context)));
    return db.InTransaction([&](Transaction& transaction) {
      RETURN_IF_ERROR(FinishErasure(transaction, order));
      return AddAccount(transaction, order.player, *response);
    });
  });
}

Service::Reactor* Service::GetAccount(Context* context, const v1::GetAccountRequest* request,
                                      v1::GetAccountResponse* response) {
  const auto body = [&](const auth::Caller&, const rpc::Reply& reply) -> absl::Status {
    ASSIGN_OR_RETURN(const PlayerId player, ParsePlayerId(request->player_id()));
    return workers_.Run(*context, player, reply, [=](Connection& db) {
      return db.InTransaction(
          [&](Transaction& transaction) { return AddAccount(transaction, player, *response); });
    });
  };
  return rpc::Serve(context, *options_.tokens, rpc::Access::kService, *request, body);
}

Service::Reactor* Service::ListActions(Context* context, const v1::ListActionsRequest* request,
                                       v1::ListActionsResponse* response) {
  const auto body = [&](const auth::Caller&, const rpc::Reply& reply) {
    return workers_.Run(*context, PlayerId(request->player_id()), reply, [=](Connection& db) {
      return db.InTransaction([&](Transaction& transaction) -> absl::Status {
        ASSIGN_OR_RETURN(*response, support::ListActions(transaction, *request));
        return absl::OkStatus();
      });
    });
  };
  return rpc::Serve(context, *options_.tokens, rpc::Access::kService, *request, body);
}

absl::Status Service::TakePlayer(Connection& connection, const PlayerId& player,
                                 absl::FunctionRef<absl::Status(Transaction&)> change) {
  RETURN_IF_ERROR(connection.InTransaction(change));
  takeovers_.Publish(player.value());
  return absl::OkStatus();
}

// The inventory goes first: once it has closed the id, no claim or debt can pay into it.
absl::Status Service::EraseElsewhere(const PlayerId& player, const std::string& token) const {
  RETURN_IF_ERROR(EraseIn("inventory", options_.inventory->channel(),
                          &inventory::v1::InventoryService::Stub::ErasePlayer, player, token));
  return EraseIn("quest", options_.quest->channel(), &quest::v1::QuestService::Stub::ErasePlayer,
                 player, token);
}

}  // namespace madang::support
