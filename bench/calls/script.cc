#include "bench/calls/script.h"

#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>

#include "bench/seeded/players.h"
#include "bench/seeded/sizes.h"
#include "libs/base/status_macros.h"

namespace madang::bench {
namespace {

struct Step {
  const char* method;
  // The fields. $veteran, $joiner, $banned, $erased and $closed are players, and $id is new.
  const char* request;
  // A part of the right answer.
  const char* expected;
};

constexpr char kVeteranAlone[] = R"("playerId": "$veteran")";
constexpr char kQuestAtNpc[] =
    R"("playerId": "$veteran", "requestId": "$id", "npcId": 1, "questId": 21)";
constexpr char kTrade[] =
    R"("playerId": "$veteran", "requestId": "$id", "npcId": 1, "itemId": 2, "count": 1)";
constexpr char kSword[] = R"("playerId": "$veteran", "requestId": "$id", "itemId": 1)";

constexpr Step kSteps[] = {
    {"quest.TalkToNpc", R"("playerId": "$veteran", "npcId": 1)", "OFFER_STATE_AVAILABLE"},
    {"quest.AcceptQuest", kQuestAtNpc, "QUEST_STATE_ACTIVE"},
    {"quest.AbandonQuest", R"("playerId": "$veteran", "requestId": "$id", "questId": 21)",
     "QUEST_STATE_ABANDONED"},
    {"quest.SetQuestState", R"("playerId": "$veteran", "requestId": "$id",
       "quests": [{"questId": 21, "state": "QUEST_STATE_ACTIVE"}])",
     "QUEST_STATE_ACTIVE"},
    {"quest.ReportEvents", R"("events": [
       {"playerId": "$veteran", "requestId": "$id", "kill": {"monsterId": 1, "count": 1}}])",
     "QUEST_STATE_READY"},
    {"quest.TurnInQuest", kQuestAtNpc, R"("money":"10")"},
    {"quest.ListQuests", kVeteranAlone, R"("questId":300,)"},
    {"quest.ListQuestActions", kVeteranAlone, R"("questId":20,)"},

    {"inventory.GetInventory", kVeteranAlone, R"("itemId":20,)"},
    {"inventory.BatchGetInventories",
     R"("playerIds": ["$veteran", "$joiner", "$banned", "$erased", "$closed"])",
     R"("money":"130")"},
    {"inventory.CreatePlayer", R"("playerId": "new-$id")", R"("money":"100")"},
    {"inventory.Transact",
     R"("playerId": "$veteran", "requestId": "$id", "give": [{"itemId": 20, "count": 1}])",
     R"("mailed":[{"itemId":20,)"},
    {"inventory.Discard", R"("playerId": "$veteran", "requestId": "$id", "itemId": 20, "count": 1)",
     R"({"itemId":19,"count":"1"}])"},
    {"inventory.ClaimMail", R"("playerId": "$veteran", "requestId": "$id")",
     R"("claimed":[{"itemId":20,)"},
    {"inventory.Equip", kSword, R"("worn":[1])"},
    {"inventory.Unequip", kSword, R"("items":[{"itemId":1,)"},
    {"inventory.GetShop", R"("playerId": "$veteran", "npcId": 1)", R"("sells":[{"itemId":2,)"},
    {"inventory.Buy", kTrade, R"("paid":"1")"},
    {"inventory.Sell", kTrade, R"("earned":")"},
    {"inventory.BatchTransact", R"("requests": [
       {"playerId": "$joiner", "requestId": "$id", "exp": 1},
       {"playerId": "$banned", "requestId": "$id", "exp": 1},
       {"playerId": "$veteran", "requestId": "$id", "exp": 1}])",
     R"(}}},{"applied":{"inventory":{"money":"130","exp":"16",)"},
    {"inventory.ListLedger", kVeteranAlone, "nextPageToken"},

    {"room.Login", R"("deviceSecret": "$secret")", R"("playerId":"$joiner")"},
    {"room.JoinRoom", "", R"("mapId":2)"},
    {"room.GetContent", "", "The errand numbered 2100"},

    {"support.IssuePlayerToken", kVeteranAlone, R"("token":")"},
    {"support.GetAccount", kVeteranAlone, R"("exists":true)"},
    {"support.ListActions", kVeteranAlone, "ACTION_KIND_ISSUE_TOKEN"},
    {"support.BanPlayer", R"("playerId": "$banned", "reason": "rude")", R"("reason":"rude")"},
    {"support.UnbanPlayer", R"("playerId": "$banned")", R"("exists":true)"},
    {"support.ResetDevice", R"("playerId": "$banned")", "deviceSecret"},
    {"support.ErasePlayer", R"("playerId": "$closed")", "ERASURE_STATE_FINISHED"},
    {"inventory.ErasePlayer", R"("playerId": "$erased")", R"("actor":"stack")"},
    {"quest.ErasePlayer", R"("playerId": "$erased")", R"("actor":"stack")"},
};

}  // namespace

absl::Status PlayScript(local::Stack& stack, const Door& door, int pass, const std::string& suffix,
                        Samples& samples) {
  const auto beginner = [pass](int own) { return PlayerNumbered(pass * kBeginnersPerPass + own); };
  ASSIGN_OR_RETURN(const std::string service_token, stack.ServiceToken());
  const std::string player_token = stack.PlayerToken(PlayerId(beginner(0)));
  for (const Step& step : kSteps) {
    const std::string method = step.method;
    const auto fill = [&](const char* text) {
      return absl::StrReplaceAll(text, {{"$veteran", kVeteran},
                                        {"$joiner", beginner(0)},
                                        {"$secret", DeviceSecretOf(beginner(0))},
                                        {"$banned", beginner(1)},
                                        {"$erased", beginner(2)},
                                        {"$closed", beginner(3)},
                                        {"$id", absl::StrCat(method, "-", pass)}});
    };
    const absl::StatusOr<Answer> answer =
        door(method, absl::StrCat("{", fill(step.request), "}"),
             method.starts_with("room.") ? player_token : service_token);
    if (!answer.ok() || !absl::StrContains(answer->json, fill(step.expected))) {
      return absl::InternalError(
          absl::StrCat(method, suffix, " answered ",
                       answer.ok() ? answer->json.substr(0, 1000) : answer.status().ToString()));
    }
    samples[method + suffix].push_back(absl::ToDoubleMilliseconds(answer->took));
  }
  return absl::OkStatus();
}

}  // namespace madang::bench
