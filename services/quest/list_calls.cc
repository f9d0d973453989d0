// The paged methods. A page token is the key of the last row on the page before.

#include <limits>

#include "libs/base/paging.h"
#include "libs/base/refusal.h"
#include "services/quest/calls.h"
#include "services/quest/steps.h"

namespace madang::quest {
namespace {

constexpr int32_t kDefaultPageSize = 500;

// `start` is a key that comes before every row's.
template <typename Request, typename Key>
absl::StatusOr<Page> PageOf(const Request& request, Key start) {
  Page page;
  ASSIGN_OR_RETURN(page.size, ParsePageSize(request.page_size(), kDefaultPageSize));
  ASSIGN_OR_RETURN(page.past, ParsePageToken(request.page_token(), start));
  return page;
}

}  // namespace

absl::Status Calls::Run(const v1::ListQuestsRequest& request, v1::ListQuestsResponse* response,
                        const rpc::Reply& reply) {
  const content::ContentPtr game = content_.Get();
  ASSIGN_OR_RETURN(const PlayerId player, ParsePlayerId(request.player_id()));
  ASSIGN_OR_RETURN(const Page page, PageOf(request, int32_t{0}));
  Wanted wanted{.player = player};
  if (!request.only_open()) wanted.quest_page = page;

  const auto list = [=, &request](QuestLogs& logs, absl::Time) {
    const QuestLog& log = logs.at(player);
    response->Clear();
    response->set_version(log.version);
    QuestList& quests = *response->mutable_quests();
    for (const auto& [id, entry] : log.entries) {
      if (id.value() <= page.past || (request.only_open() && !entry.is_open())) continue;
      if (quests.size() == page.size) {
        response->set_next_page_token(absl::StrCat(quests.rbegin()->quest_id()));
        break;
      }
      quests.Add(Describe(*game, id, entry));
    }
    return absl::OkStatus();
  };
  const auto show = [=, this] {
    FinishWithHoldings({{player, response->mutable_quests()}}, reply);
  };
  store_.Read({{std::move(wanted)}, list, Then(reply, show)});
  return absl::OkStatus();
}

absl::Status Calls::Run(const v1::ListQuestActionsRequest& request,
                        v1::ListQuestActionsResponse* response, const rpc::Reply& reply) {
  ASSIGN_OR_RETURN(const PlayerId player, ParsePlayerId(request.player_id()));
  ASSIGN_OR_RETURN(const Page page, PageOf(request, std::numeric_limits<int64_t>::max()));
  const auto list = [=](QuestLogs& logs, absl::Time) {
    const auto& actions = logs.at(player).actions;
    response->Clear();
    auto next = actions.upper_bound(page.past);
    for (; next != actions.end() && response->actions_size() < page.size; ++next) {
      *response->add_actions() = next->second.shown;
    }
    if (next != actions.end()) response->set_next_page_token(absl::StrCat(std::prev(next)->first));
    return absl::OkStatus();
  };
  store_.Read({{{.player = player, .action_page = page}}, list, ThenFinish(reply)});
  return absl::OkStatus();
}

}  // namespace madang::quest
