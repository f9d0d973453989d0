// The steps that the unary methods share.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include <functional>
#include <string>
#include <utility>

#include "libs/base/status_macros.h"
#include "libs/rpc/serve.h"
#include "services/quest/rules/progress.h"
#include "services/quest/rules/receipts.h"
#include "services/quest/tables.h"

namespace madang::quest {

// What a command needs of its player's log: its own receipt, and the quest that it names.
template <typename Request>
absl::StatusOr<Wanted> WantedBy(const Request& request) {
  ASSIGN_OR_RETURN(PlayerId player, ParsePlayerId(request.player_id()));
  RETURN_IF_ERROR(CheckText("request_id", request.request_id(), kMaxIdBytes));
  Wanted wanted{.player = std::move(player), .request_ids = {request.request_id()}};
  if constexpr (requires { request.quest_id(); }) wanted.quests.emplace_back(request.quest_id());
  return wanted;
}

// Runs a command that changes quests, or replays its answer.
template <typename Request, typename Response>
absl::Status AnswerOnce(const Request& request, std::string asked, QuestLog& log,
                        Response* response,
                        absl::FunctionRef<absl::Status(QuestList& changed)> command) {
  const auto answer = [&](Receipt& receipt) -> absl::Status {
    Response first;
    RETURN_IF_ERROR(command(*first.mutable_quests()));
    first.set_version(log.version);
    receipt.response = first.SerializeAsString();
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const Receipt receipt,
                   RunOnce(request.request_id(), std::move(asked), log, answer));
  response->ParseFromString(receipt.response);
  return absl::OkStatus();
}

// As a Work's `done`: passes a failure to the caller, and otherwise goes on.
template <typename Next>
auto Then(const rpc::Reply& reply, Next next) {
  return [reply, next = std::move(next)](const absl::Status& status) {
    status.ok() ? next() : reply.Finish(status);
  };
}

inline auto ThenFinish(const rpc::Reply& reply) {
  return std::bind_front(&rpc::Reply::Finish, reply);
}

}  // namespace madang::quest
