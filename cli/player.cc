#include <iostream>
#include <type_traits>

#include "cli/command.h"
#include "cli/describe.h"
#include "cli/remote.h"
#include "libs/base/status_macros.h"
#include "libs/rpc/client.h"
#include "madang/inventory/v1/inventory_service.grpc.pb.h"
#include "madang/quest/v1/quest_service.grpc.pb.h"
#include "madang/support/v1/support_service.grpc.pb.h"

namespace madang::cli {
namespace {

using local::Service;
using Inventories = inventory::v1::InventoryService::Stub;
using Quests = quest::v1::QuestService::Stub;
using Support = support::v1::SupportService::Stub;

constexpr char kDetails[] =
    R"(It asks the running services.

Example:
  madang player ada --limit 100)";

struct PlayerOptions {
  std::string id;
  int limit = 20;
  Remote remote;
};

absl::StatusOr<quest::v1::ListQuestsResponse> ListAllQuests(Quests& stub,
                                                            quest::v1::ListQuestsRequest request,
                                                            const std::string& token) {
  quest::v1::ListQuestsResponse all;
  do {
    ASSIGN_OR_RETURN(const auto page, rpc::Call(stub, &Quests::ListQuests, request, token));
    all.mutable_quests()->MergeFrom(page.quests());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return all;
}

// One section for each call. A service that is down costs only its own sections.
class Report {
 public:
  Report(const PlayerOptions& options, std::string token)
      : options_(options), token_(std::move(token)) {}

  template <typename Stub, typename Request, typename Response, typename Lines>
  void Add(absl::string_view title, Service service,
           grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
           Lines lines) {
    absl::StrAppend(&text_, "\n", title, "\n");
    const absl::StatusOr<Response> response = Ask(service, method);
    if (!response.ok()) {
      text_ += "  cannot be read\n";
      return failure_.Update(response.status());
    }
    const std::string text = lines(*response);
    text_ += text.empty() ? "  none\n" : text;
    any_read_ = true;
    if constexpr (requires { response->next_page_token(); }) {
      if (!response->next_page_token().empty()) text_ += "  and older ones: raise --limit\n";
    }
  }

  void PrintIfAnyRead() const {
    if (any_read_) std::cout << "Player " << options_.id << '\n' << text_;
  }

  // The first of them.
  const absl::Status& failure() const { return failure_; }

 private:
  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> Ask(Service service,
                               grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                            Response*)) const {
    ASSIGN_OR_RETURN(const auto channel, options_.remote.Connect(service));
    Stub stub(channel);
    Request request;
    request.set_player_id(options_.id);
    if constexpr (std::is_same_v<Request, quest::v1::ListQuestsRequest>) {
      return ListAllQuests(stub, request, token_);
    } else {
      if constexpr (requires { request.page_size(); }) request.set_page_size(options_.limit);
      return rpc::Call(stub, method, request, token_);
    }
  }

  const PlayerOptions& options_;
  const std::string token_;
  std::string text_;
  bool any_read_ = false;
  absl::Status failure_;
};

template <typename Entries, typename... Context>
std::string DescribeAll(const Entries& entries, Context... context) {
  std::string lines;
  for (const auto& entry : entries) lines += Describe(entry, context...);
  return lines;
}

// Away from the deployment, the default content is the sample game, whose names would mislead.
content::ContentPtr FindNames(const Remote& remote) {
  const content::LoadOptions content = remote.stack.FindContent();
  if (!remote.token.empty() && content.folders.empty() && content.config.empty()) return nullptr;
  return content::Load(content).content;
}

absl::StatusOr<int> Player(const PlayerOptions& options) {
  RETURN_IF_ERROR(ParsePlayerId(options.id).status());
  RETURN_IF_ERROR(CheckLimit(options.limit));
  ASSIGN_OR_RETURN(std::string token, options.remote.FindToken());
  const content::ContentPtr names = FindNames(options.remote);
  Report report(options, std::move(token));
  report.Add("Account", Service::kRoom, &Support::GetAccount,
             [](const auto& response) { return Describe(response.account()); });
  report.Add("Quests", Service::kQuest, &Quests::ListQuests,
             [](const auto& response) { return DescribeAll(response.quests()); });
  report.Add("Inventory", Service::kInventory, &Inventories::GetInventory,
             [&](const auto& response) {
               return response.exists() ? Describe(response.inventory(), names.get()) : "";
             });
  report.Add("Ledger, newest first", Service::kInventory, &Inventories::ListLedger,
             [&](const auto& response) { return DescribeAll(response.entries(), names.get()); });
  report.Add("Support actions, newest first", Service::kRoom, &Support::ListActions,
             [](const auto& response) { return DescribeAll(response.actions()); });
  report.Add("Quests set by support, newest first", Service::kQuest, &Quests::ListQuestActions,
             [](const auto& response) { return DescribeAll(response.actions()); });
  report.PrintIfAnyRead();
  RETURN_IF_ERROR(report.failure());
  return 0;
}

}  // namespace

Command PlayerCommand() {
  const auto options = std::make_shared<PlayerOptions>();
  return {.name = "player",
          .summary = "Show one player's account, quests, bag, mail and ledger",
          .details = kDetails,
          .flags = options->remote.Flags({
              {"id", &options->id, "The player's id", /*required=*/true},
              {"--limit", &options->limit, "How many ledger entries and actions, up to 1000"},
              options->remote.stack.ContentFlag(),
              options->remote.stack.ConfigFlag(),
          }),
          .run = [options] { return options->remote.AdviseOnToken(Player(*options)); }};
}

}  // namespace madang::cli
