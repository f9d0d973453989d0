#include "services/inventory/service.h"

#include <absl/strings/match.h>

#include <type_traits>
#include <utility>
#include <vector>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/rpc/serve.h"
#include "libs/rpc/settings.h"
#include "libs/rpc/status.h"
#include "libs/watch/serve.h"
#include "services/inventory/responses.h"
#include "services/inventory/rules/shop.h"

namespace madang::inventory {
namespace {

using Found = absl::StatusOr<std::vector<Belongings>>;

template <typename Asked>
absl::StatusOr<Command> MakeCommand(const auth::Caller& caller, const Asked& request) {
  constexpr bool kIsTransact = std::is_same_v<Asked, v1::TransactRequest>;
  constexpr bool kHasCount = requires { request.count(); };
  Command command{.actor = caller.name, .request = request};
  ASSIGN_OR_RETURN(command.player, ParsePlayerId(request.player_id()));
  if constexpr (requires { request.request_id(); }) command.request_id = request.request_id();
  // Without an id, the repeat of a call that moves a given amount would move it again.
  if (kIsTransact || kHasCount || !command.request_id.empty()) {
    RETURN_IF_ERROR(CheckIdText("request_id", command.request_id));
  }
  RETURN_IF_ERROR(caller.CheckMayUseRequestId(command.request_id));
  command.is_claim = absl::StartsWith(command.request_id, auth::kClaimPrefix);
  command.is_owed = absl::StartsWith(caller.name, auth::kOwnNamePrefix);
  if constexpr (kHasCount) RETURN_IF_ERROR(CheckCount(request.item_id(), request.count()));
  if constexpr (kIsTransact) {
    // A malformed claim goes on to be refused by the rules, since only a stored refusal ends it.
    if (!command.is_claim) RETURN_IF_ERROR(CheckForm(request));
  }
  return command;
}

// Players are not told the names of a studio's servers and staff.
bool SeesActors(const auth::Caller& caller) { return caller.role != auth::Role::kPlayer; }

absl::Status CheckBatchSize(size_t size) {
  if (size <= rpc::kMaxBatchEntries) return absl::OkStatus();
  return Refuse(REASON_LIMIT_EXCEEDED, "a batch may hold at most ", rpc::kMaxBatchEntries,
                " entries");
}

void Report(const v1::TransactRequest& request, Result result, v1::TransactResult& entry) {
  if (result.answer.ok()) {
    return Fill(*std::move(result.answer), *entry.mutable_applied());
  }
  const absl::Status& status = result.answer.status();
  rpc::RecordRefusal("BatchTransact", request.player_id(), status);
  v1::Refusal* refusal = result.stored ? entry.mutable_refused() : entry.mutable_failed();
  refusal->set_reason(std::string(ReasonName(ReasonOf(status))));
  refusal->set_message(std::string(status.message()));
}

}  // namespace

template <typename Asked, typename Response>
Service::Unary* Service::ServeChange(Context* context, const Asked& request, Response* response) {
  const auto body = [&](const auth::Caller& caller, const rpc::Reply& reply) -> absl::Status {
    std::vector<Command> commands;
    ASSIGN_OR_RETURN(commands.emplace_back(), MakeCommand(caller, request));
    books_.Change(std::move(commands), [response, reply](std::vector<Result> results) {
      absl::StatusOr<Receipt>& answer = results.front().answer;
      if (!answer.ok()) return reply.Finish(answer.status());
      Fill(*std::move(answer), *response);
      reply.Finish(absl::OkStatus());
    });
    return absl::OkStatus();
  };
  return rpc::Serve(context, tokens_, rpc::Access::kWrite, request, body);
}

Service::Unary* Service::Transact(Context* context, const v1::TransactRequest* request,
                                  v1::TransactResponse* response) {
  return ServeChange(context, *request, response);
}

Service::Unary* Service::Equip(Context* context, const v1::EquipRequest* request,
                               v1::EquipResponse* response) {
  return ServeChange(context, *request, response);
}

Service::Unary* Service::Unequip(Context* context, const v1::UnequipRequest* request,
                                 v1::UnequipResponse* response) {
  return ServeChange(context, *request, response);
}

Service::Unary* Service::Buy(Context* context, const v1::BuyRequest* request,
                             v1::BuyResponse* response) {
  return ServeChange(context, *request, response);
}

Service::Unary* Service::Sell(Context* context, const v1::SellRequest* request,
                              v1::SellResponse* response) {
  return ServeChange(context, *request, response);
}

Service::Unary* Service::Discard(Context* context, const v1::DiscardRequest* request,
                                 v1::DiscardResponse* response) {
  return ServeChange(context, *request, response);
}

Service::Unary* Service::ClaimMail(Context* context, const v1::ClaimMailRequest* request,
                                   v1::ClaimMailResponse* response) {
  return ServeChange(context, *request, response);
}

Service::Unary* Service::CreatePlayer(Context* context, const v1::CreatePlayerRequest* request,
                                      v1::CreatePlayerResponse* response) {
  return ServeChange(context, *request, response);
}

Service::Unary* Service::ErasePlayer(Context* context, const v1::ErasePlayerRequest* request,
                                     v1::ErasePlayerResponse* response) {
  return ServeChange(context, *request, response);
}

Service::Unary* Service::BatchTransact(Context* context, const v1::BatchTransactRequest* request,
                                       v1::BatchTransactResponse* response) {
  const auto body = [&](const auth::Caller& caller, const rpc::Reply& reply) -> absl::Status {
    RETURN_IF_ERROR(CheckBatchSize(request->requests_size()));
    std::vector<Command> commands;
    std::vector<int> positions;
    for (const v1::TransactRequest& entry : request->requests()) {
      v1::TransactResult* result = response->add_results();
      if (absl::StatusOr<Command> command = MakeCommand(caller, entry); command.ok()) {
        commands.push_back(*std::move(command));
        positions.push_back(response->results_size() - 1);
      } else {
        Report(entry, {command.status()}, *result);
      }
    }
    books_.Change(std::move(commands), [=](std::vector<Result> results) {
      for (size_t index = 0; index < results.size(); ++index) {
        const int position = positions[index];
        Report(request->requests(position), std::move(results[index]),
               *response->mutable_results(position));
      }
      reply.Finish(absl::OkStatus());
    });
    return absl::OkStatus();
  };
  return rpc::Serve(context, tokens_, rpc::Access::kWrite, *request, body);
}

Service::Unary* Service::GetInventory(Context* context, const v1::GetInventoryRequest* request,
                                      v1::GetInventoryResponse* response) {
  const auto body = [&](const auth::Caller& caller, const rpc::Reply& reply) -> absl::Status {
    ASSIGN_OR_RETURN(const PlayerId player, ParsePlayerId(request->player_id()));
    reader_.Read({player}, [=, sees_actors = SeesActors(caller)](const content::Content& content,
                                                                 const Found& found) {
      if (!found.ok()) return reply.Finish(found.status());
      const Belongings& belongings = found->front();
      *response->mutable_inventory() = Show(content, belongings);
      response->set_exists(belongings.exists);
      if (belongings.erasure) {
        *response->mutable_erasure() = *belongings.erasure;
        if (!sees_actors) response->mutable_erasure()->clear_actor();
      }
      reply.Finish(absl::OkStatus());
    });
    return absl::OkStatus();
  };
  return rpc::Serve(context, tokens_, rpc::Access::kRead, *request, body);
}

Service::Unary* Service::GetShop(Context* context, const v1::GetShopRequest* request,
                                 v1::GetShopResponse* response) {
  const auto body = [&](const auth::Caller&, const rpc::Reply& reply) -> absl::Status {
    ASSIGN_OR_RETURN(const PlayerId player, ParsePlayerId(request->player_id()));
    reader_.Read({player}, [=](const content::Content& content, const Found& found) {
      if (!found.ok()) return reply.Finish(found.status());
      const auto shop = ShowShop(content, found->front(), content::VisitOf(*request));
      if (shop.ok()) *response->mutable_shop() = *shop;
      reply.Finish(shop.status());
    });
    return absl::OkStatus();
  };
  return rpc::Serve(context, tokens_, rpc::Access::kRead, *request, body);
}

Service::Unary* Service::ListLedger(Context* context, const v1::ListLedgerRequest* request,
                                    v1::ListLedgerResponse* response) {
  const auto body = [&](const auth::Caller& caller, const rpc::Reply& reply) {
    return ledger_.List(*request, [=, sees_actors = SeesActors(caller)](auto page) {
      if (!page.ok()) return reply.Finish(page.status());
      response->Swap(&*page);
      for (v1::LedgerEntry& entry : *response->mutable_entries()) {
        if (!sees_actors) entry.clear_actor();
      }
      reply.Finish(absl::OkStatus());
    });
  };
  return rpc::Serve(context, tokens_, rpc::Access::kRead, *request, body);
}

Service::Unary* Service::BatchGetInventories(Context* context,
                                             const v1::BatchGetInventoriesRequest* request,
                                             v1::BatchGetInventoriesResponse* response) {
  const auto body = [&](const auth::Caller&, const rpc::Reply& reply) -> absl::Status {
    RETURN_IF_ERROR(CheckBatchSize(request->player_ids_size()));
    std::vector<PlayerId> players;
    for (const std::string& id : request->player_ids()) {
      ASSIGN_OR_RETURN(players.emplace_back(), ParsePlayerId(id));
    }
    reader_.Read(std::move(players), [=](const content::Content& content, const Found& found) {
      if (!found.ok()) return reply.Finish(found.status());
      for (const Belongings& each : *found) *response->add_inventories() = Show(content, each);
      reply.Finish(absl::OkStatus());
    });
    return absl::OkStatus();
  };
  return rpc::Serve(context, tokens_, rpc::Access::kRead, *request, body);
}

grpc::ServerBidiReactor<v1::WatchRequest, v1::WatchResponse>* Service::Watch(Context* context) {
  return watch::Serve<v1::WatchRequest, v1::WatchResponse>(hub_, *context, tokens_);
}

}  // namespace madang::inventory
