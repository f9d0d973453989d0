#include <iostream>

#include "cli/command.h"
#include "cli/describe.h"
#include "cli/remote.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"
#include "libs/rpc/client.h"
#include "madang/support/v1/support_service.grpc.pb.h"

namespace madang::cli {
namespace {

namespace v1 = support::v1;
using Stub = v1::SupportService::Stub;

constexpr char kDetails[] =
    R"(It asks a running room node. `reset` prints a new device secret for a player who has lost theirs.
`erase` cannot be undone.

Examples:
  madang support ban ada --for 7d --reason "speed hack"
  madang support unban ada
  madang support log)";

struct SupportOptions {
  std::string action;
  std::string id;
  std::string reason;
  std::string span;
  bool confirmed = false;
  int limit = 100;
  Remote remote;
};

template <typename Request, typename Response>
absl::StatusOr<Response> Ask(const SupportOptions& options,
                             grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                          Response*),
                             Request request = {}) {
  if (options.id.empty() && options.action != "log") {
    return Refuse(REASON_INVALID_ARGUMENT, "name the player: `madang support ", options.action,
                  " ID`");
  }
  ASSIGN_OR_RETURN(const std::string token, options.remote.FindToken());
  ASSIGN_OR_RETURN(const auto channel, options.remote.Connect(local::Service::kRoom));
  Stub stub(channel);
  request.set_player_id(options.id);
  if constexpr (requires { request.reason(); }) request.set_reason(options.reason);
  return rpc::Call(stub, method, request, token);
}

template <typename Response>
absl::StatusOr<std::string> AccountIn(const absl::StatusOr<Response>& response) {
  RETURN_IF_ERROR(response.status());
  return "Player " + response->account().player_id() + "\n" + Describe(response->account());
}

absl::StatusOr<std::string> Ban(const SupportOptions& options) {
  v1::BanPlayerRequest request;
  if (!options.span.empty()) {
    ASSIGN_OR_RETURN(const absl::Duration span, ParseSpan("--for", options.span));
    *request.mutable_end_time() = ToTimestamp(absl::Now() + span);
  }
  return AccountIn(Ask(options, &Stub::BanPlayer, request));
}

absl::StatusOr<std::string> Reset(const SupportOptions& options) {
  ASSIGN_OR_RETURN(const auto response, Ask(options, &Stub::ResetDevice));
  return response.device_secret() + "\n";
}

absl::StatusOr<std::string> Erase(const SupportOptions& options) {
  if (options.confirmed) return AccountIn(Ask(options, &Stub::ErasePlayer));
  return Refuse(REASON_INVALID_ARGUMENT,
                "an erasure cannot be undone: check the id, and add --yes");
}

absl::StatusOr<std::string> ListActions(const SupportOptions& options) {
  v1::ListActionsRequest request;
  request.set_page_size(options.limit);
  ASSIGN_OR_RETURN(const auto response, Ask(options, &Stub::ListActions, request));
  std::string lines;
  for (const v1::Action& action : response.actions()) lines += Describe(action);
  return lines;
}

absl::StatusOr<std::string> Act(const SupportOptions& options) {
  if (options.action == "ban") return Ban(options);
  if (options.action == "unban") return AccountIn(Ask(options, &Stub::UnbanPlayer));
  if (options.action == "reset") return Reset(options);
  if (options.action == "erase") return Erase(options);
  if (options.action == "log") return ListActions(options);
  return Refuse(REASON_INVALID_ARGUMENT, "there is no action named \"", options.action,
                "\": choose ban, unban, reset, erase or log");
}

absl::StatusOr<int> Support(const SupportOptions& options) {
  RETURN_IF_ERROR(CheckText("the id", options.id, kMaxIdBytes));
  RETURN_IF_ERROR(CheckText("--reason", options.reason, std::string::npos));
  RETURN_IF_ERROR(CheckLimit(options.limit));
  ASSIGN_OR_RETURN(const std::string text, Act(options));
  std::cout << text;
  return 0;
}

}  // namespace

Command SupportCommand() {
  const auto options = std::make_shared<SupportOptions>();
  return {.name = "support",
          .summary = "Ban, unban, reset or erase a player, or show who has done so",
          .details = kDetails,
          .flags = options->remote.Flags({
              {"action", &options->action, "ban, unban, reset, erase or log", /*required=*/true},
              {"id", &options->id, "The player's id; for log, the default is everyone"},
              {"--reason", &options->reason,
               "For the record; a ban needs one, and the player is shown it"},
              {"--for", &options->span, "ban: how long, such as 12h or 7d (default: for good)"},
              {"--yes", &options->confirmed, "erase: confirms it"},
              {"--limit", &options->limit, "log: how many actions, up to 1000"},
          }),
          .run = [options] { return options->remote.AdviseOnToken(Support(*options)); }};
}

}  // namespace madang::cli
