#include "bench/seeded/players.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/substitute.h>

#include <algorithm>
#include <future>

#include "bench/seeded/content.h"
#include "bench/seeded/door.h"
#include "libs/base/status_macros.h"
#include "libs/process/child.h"

namespace madang::bench {
namespace {

constexpr int kQuestsPerBatch = 200;

// It finds the tables in the catalogue. A row is copied for all players before the next is, so one
// player's rows lie far apart, as those written over months do. Stored protobuf holds the id too.
constexpr char kCopy[] = R"(
DO $$
DECLARE each record;
BEGIN
  FOR each IN
    SELECT format('%I.%I', table_schema, table_name) AS name,
           string_agg(quote_ident(column_name), ', ' ORDER BY ordinal_position) AS columns,
           string_agg(CASE WHEN column_name = 'player_id' THEN 'copy'
                           WHEN data_type = 'bytea' THEN format(
                             'decode(replace(encode(%I, ''escape''), player_id, copy), ''escape'')',
                             column_name)
                           ELSE quote_ident(column_name) END,
                      ', ' ORDER BY ordinal_position) AS copied
    FROM information_schema.columns
    WHERE table_schema = '@schema' AND is_generated = 'NEVER'
      AND is_identity = 'NO'
    GROUP BY 1 HAVING bool_or(column_name = 'player_id')
  LOOP
    EXECUTE format($sql$
      INSERT INTO %1$s (%2$s) SELECT %3$s FROM (
        SELECT *, 'player-' || lpad(generate_series(1, @count - 1)::text, 7, '0') AS copy
        FROM %1$s WHERE player_id = 'player-0000000') AS copies
      $sql$, each.name, each.columns, each.copied);
  END LOOP;
END $$)";

constexpr char kGiveDevicesAndPlaces[] = R"(
INSERT INTO room.devices (secret_hash, player_id)
  SELECT sha256(convert_to('secret-of-' || player_id, 'UTF8')), player_id FROM room.players;
UPDATE room.players
  SET map_id = 2, x = floor(random() * 256), y = floor(random() * 256), hp = 100, mp = 100,
      left_at = now() - interval '1 hour', step_wait_us = 0, cooling_skills = '{}', cooling_us = '{}';
)";

struct Call {
  std::string method;
  // $player stands for the player's id, in quotes.
  std::string request;
};

absl::Status Play(local::Stack& stack, const std::string& player, std::vector<Call> calls) {
  calls.push_back({"support.IssuePlayerToken", R"({"playerId": $player})"});
  const Door door = GrpcDoor(stack);
  ASSIGN_OR_RETURN(const std::string token, stack.ServiceToken());
  const std::string quoted = absl::StrCat("\"", player, "\"");
  for (const auto& [method, request] : calls) {
    const std::string own = absl::StrReplaceAll(request, {{"$player", quoted}});
    RETURN_IF_ERROR(door(method, own, token).status());
  }
  return absl::OkStatus();
}

// `entry` for each number from `first` on, which is its $0.
std::string List(absl::string_view entry, int first, int count) {
  std::vector<std::string> entries;
  for (int number = first; number < first + count; ++number) {
    entries.push_back(absl::StrReplaceAll(entry, {{"$0", absl::StrCat(number)}}));
  }
  return absl::StrCat("[", absl::StrJoin(entries, ","), "]");
}

Call SetQuests(const char* state, int first, int count) {
  const std::string entry = absl::StrCat(R"({"questId": $0, "state": ")", state, R"("})");
  return {"quest.SetQuestState",
          absl::StrCat(R"({"playerId": $player, "quests": )", List(entry, first, count), "}")};
}

Call AtNpc(const char* method, int quest) {
  return {method, absl::Substitute(R"({"playerId": $$player, "npcId": 1, "questId": $0})", quest)};
}

}  // namespace

std::string PlayerNumbered(int number) { return absl::StrFormat("player-%07d", number); }

std::string DeviceSecretOf(const std::string& player) { return "secret-of-" + player; }

absl::Status MakeBeginner(local::Stack& stack, const std::string& player) {
  std::vector<Call> calls;
  for (const int quest : {1, 101, 102, 103}) calls.push_back(AtNpc("quest.AcceptQuest", quest));
  calls.push_back({"quest.ReportEvents", R"({"events": [
    {"playerId": $player, "requestId": "first", "kill": {"monsterId": 1, "count": 1}}]})"});
  for (const int quest : {101, 102, 103}) calls.push_back(AtNpc("quest.TurnInQuest", quest));
  return Play(stack, player, std::move(calls));
}

absl::Status MakeVeteran(local::Stack& stack, const std::string& player, int finished_quests) {
  std::vector<Call> calls;
  for (int done = 0; done < finished_quests; done += kQuestsPerBatch) {
    const int count = std::min(kQuestsPerBatch, finished_quests - done);
    calls.push_back(SetQuests("QUEST_STATE_COMPLETED", kFirstFinishedQuest + done, count));
    const std::string rewards = List(R"({"playerId": $player, "requestId": "reward-$0",
                                         "give": [{"itemId": 1000, "count": 10}]})",
                                     done, count);
    calls.push_back({"inventory.BatchTransact", absl::StrCat(R"({"requests": )", rewards, "}")});
  }
  calls.push_back(SetQuests("QUEST_STATE_ACTIVE", 1, kActiveQuests));
  calls.push_back({"inventory.Transact",
                   absl::StrCat(R"({"playerId": $player, "requestId": "bag", "give": )",
                                List(R"({"itemId": $0, "count": 1})", 1, kBagSlots), "}")});
  return Play(stack, player, std::move(calls));
}

absl::Status CopyFirstPlayer(local::Stack& stack, int count) {
  const auto run = [&](const std::string& sql) {
    return process::OutputOf({{local::PostgresProgram("psql"), "--no-psqlrc", "--command", sql,
                               stack.postgres().address()}})
        .status();
  };
  const auto copy = [&](const char* schema) {
    return run(absl::StrReplaceAll(kCopy, {{"@schema", schema}, {"@count", absl::StrCat(count)}}));
  };
  std::future<absl::Status> inventory = std::async(std::launch::async, copy, "inventory");
  RETURN_IF_ERROR(copy("quest"));
  RETURN_IF_ERROR(copy("room"));
  RETURN_IF_ERROR(run(kGiveDevicesAndPlaces));
  RETURN_IF_ERROR(inventory.get());
  // These leave the server no work of its own to do during a measurement.
  RETURN_IF_ERROR(run("VACUUM ANALYZE"));
  return run("CHECKPOINT");
}

}  // namespace madang::bench
