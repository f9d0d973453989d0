// The methods of support staff.

#include <absl/strings/escaping.h>

#include "libs/base/refusal.h"
#include "libs/base/times.h"
#include "libs/crypto/crypto.h"
#include "services/quest/calls.h"
#include "services/quest/rules/support.h"
#include "services/quest/steps.h"

namespace madang::quest {
namespace {

// A thousand settings are too many to spell out in a receipt.
std::string Asked(const v1::SetQuestStateRequest& request) {
  const std::string digest = crypto::Sha256(request.SerializeAsString());
  return absl::StrCat("set ", request.quests_size(), " quest(s) (SHA-256 ",
                      absl::BytesToHexString(digest), ")");
}

}  // namespace

absl::Status Calls::Run(const v1::SetQuestStateRequest& request, const std::string& actor,
                        v1::SetQuestStateResponse* response, const rpc::Reply& reply) {
  const content::ContentPtr game = content_.Get();
  ASSIGN_OR_RETURN(Wanted wanted, WantedBy(request));
  RETURN_IF_ERROR(CheckReason(request.reason()));
  if (request.quests().empty()) return Refuse(REASON_INVALID_ARGUMENT, "quests must not be empty");
  if (request.quests_size() > kMaxSettingsPerCall) {
    return Refuse(REASON_LIMIT_EXCEEDED, "a call may set at most ", kMaxSettingsPerCall, " quests");
  }
  for (const v1::QuestSetting& setting : request.quests()) {
    wanted.quests.emplace_back(setting.quest_id());
  }

  const PlayerId player = wanted.player;
  const auto set = [=, &request, asked = Asked(request)](QuestLogs& logs, absl::Time now) {
    QuestLog& log = logs.at(player);
    return AnswerOnce(request, asked, log, response, [&](QuestList& changed) -> absl::Status {
      ASSIGN_OR_RETURN(changed, SetQuests(*game, request, actor, now, log));
      return absl::OkStatus();
    });
  };
  const auto show = [=, this] {
    FinishWithHoldings({{player, response->mutable_quests()}}, reply);
  };
  store_.Change({{std::move(wanted)}, set, Then(reply, show)});
  return absl::OkStatus();
}

absl::Status Calls::Run(const v1::ErasePlayerRequest& request, const std::string& actor,
                        v1::ErasePlayerResponse* response, const rpc::Reply& reply) {
  ASSIGN_OR_RETURN(const PlayerId player, ParsePlayerId(request.player_id()));
  const auto erase = [=](QuestLogs& logs, absl::Time now) {
    QuestLog& log = logs.at(player);
    // PostgreSQL keeps microseconds, and a repeat must answer the same.
    Erase(actor, absl::FromUnixMicros(absl::ToUnixMicros(now)), log);
    response->set_actor(log.erasure->actor);
    *response->mutable_time() = ToTimestamp(log.erasure->time);
    return absl::OkStatus();
  };
  store_.Change({{{.player = player}}, erase, ThenFinish(reply)});
  return absl::OkStatus();
}

}  // namespace madang::quest
