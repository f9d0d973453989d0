#include "services/inventory/service.h"

#include <absl/strings/match.h>

#include <type_traits>
#include <utility>
#include <vector>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/rpc/serve.h"
#include "libs/rpc/status.h"
#include "libs/watch/serve.h"

namespace madang::inventory {
namespace {

using Inventories = absl::StatusOr<std::vector<v1::Inventory>>;

template <typename Asked>
absl::StatusOr<Command> MakeCommand(const auth::Caller& caller, const Asked& request) {
  constexpr bool kIsTransact = std::is_same_v<Asked, v1::TransactRequest>;
  ASSIGN_OR_RETURN(PlayerId player, ParsePlayerId(request.player_id()));
  if (kIsTransact || !request.request_id().empty()) {
    RETURN_IF_ERROR(CheckIdText("request_id", request.request_id()));
  }
  RETURN_IF_ERROR(caller.CheckMayUseRequestId(request.request_id()));
  const bool is_claim = absl::StartsWith(request.request_id(), auth::kClaimPrefix);
  if constexpr (kIsTransact) {
    // A malformed claim goes on to be refused by the rules, since only a stored refusal ends it.
    if (!is_claim) RETURN_IF_ERROR(CheckForm(request));
  }
  return Command{.player = std::move(player),
                 .request_id = request.request_id(),
                 .actor = caller.name,
                 .is_claim = is_claim,
                 .request = request};
}

absl::Status CheckBatchSize(int size) {
  if (size <= kMaxBatchEntries) return absl::OkStatus();
  return Refuse(REASON_LIMIT_EXCEEDED, "a batch may hold at most ", kMaxBatchEntries, " entries");
}

void Report(const v1::TransactRequest& request, Result result, v1::TransactResult& entry) {
  if (result.answer.ok()) {
    *entry.mutable_applied() = *std::move(result.answer);
    return;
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
      absl::StatusOr<v1::TransactResponse>& answer = results.front().answer;
      if (!answer.ok()) return reply.Finish(answer.status());
      if constexpr (std::is_same_v<Response, v1::TransactResponse>) {
        response->Swap(&*answer);
      } else {
        response->mutable_inventory()->Swap(answer->mutable_inventory());
      }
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
  const auto body = [&](const auth::Caller&, const rpc::Reply& reply) -> absl::Status {
    ASSIGN_OR_RETURN(const PlayerId player, ParsePlayerId(request->player_id()));
    reader_.Read({player}, [response, reply](Inventories found) {
      if (found.ok()) response->mutable_inventory()->Swap(&found->front());
      reply.Finish(found.status());
    });
    return absl::OkStatus();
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
    reader_.Read(std::move(players), [response, reply](Inventories found) {
      if (!found.ok()) return reply.Finish(found.status());
      for (v1::Inventory& inventory : *found) response->add_inventories()->Swap(&inventory);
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
