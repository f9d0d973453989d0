#include "libs/audit/audit.h"

#include <absl/strings/escaping.h>
#include <absl/strings/substitute.h>
#include <gmock/gmock.h>

#include "tests/inventory/replicas.h"

namespace madang::test {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Ada's quests 1 to 5, in every state that a claim can be in, paid by a real inventory service.
class Audit : public InventoryReplicas {
 protected:
  Audit() {
    const std::string address = StartReplica();
    const InventoryClient game(address, GameToken());
    const InventoryClient quest(address, QuestToken());
    Must(game.Transact("ada", {.id = "gift", .give = {{kHerb, 6}, {kHat, 1}, {kGold, 3}}}));
    Must(game.Equip("ada", kHat));

    const Deal reward{
        .take = {{kHerb, 2}}, .give = {{kGold, 10}, {kStick, 4}, {kGold, 1}}, .exp = 5};
    EXPECT_THAT(quest.Transact("ada", Claim(1, 1, "refused", {.take = {{kSand, 1}}})),
                IsRefused(REASON_NOT_ENOUGH_ITEMS));
    EXPECT_EQ(Must(quest.Transact("ada", Claim(1, 2, "paid", reward))).mailed_size(), 1);
    Quest(1, "completed", /*completions=*/1, /*attempt=*/2);
    Must(quest.Transact("ada", Claim(2, 1, "paid", {.exp = 1})));
    Must(quest.Transact("ada", Claim(2, 2, "paid", {})));
    Quest(2, "active", 2, 2);
    Claim(3, 1, "pending", {.exp = 30});  // Not sent yet.
    Quest(3, "claiming", 0, 1);
    Must(quest.Transact("ada", Claim(4, 1, "pending", {.exp = 40})));  // Its answer was lost.
    Quest(4, "claiming", 0, 1);
    Quest(5, "active", 0, 0);
    // Bob's erasure has reached the inventory, and not yet the quest service.
    Must(quest.Transact("bob", Claim(6, 1, "paid", {.exp = 1}, "bob")));
    Quest(6, "completed", 1, 1, "bob");
    Must(game.Erase("bob"));
    Sql("INSERT INTO quest.players VALUES ('cat', 1, now(), 'support')");
    servers_.clear();
  }

  Deal Claim(int quest, int attempt, const char* outcome, Deal deal, const char* player = "ada") {
    deal.id = absl::StrCat("claim:", quest, ":", attempt);
    Sql(absl::Substitute(
        "INSERT INTO quest.claims (player_id, quest_id, attempt, outcome, request, claimed_at,"
        " refusal, refusal_message, version, times_completed)"
        " VALUES ('$4', $0, $1, '$2', '\\x$3', now(), '', '', 0, 0)",
        quest, attempt, outcome, absl::BytesToHexString(Ask(player, deal).SerializeAsString()),
        player));
    return deal;
  }

  void Quest(int quest, const char* state, int completions, int attempt,
             const char* player = "ada") {
    Sql(absl::Substitute(
        "INSERT INTO quest.quests (player_id, quest_id, state, times_completed, attempt, progress,"
        " accepted_at, version) VALUES ('$4', $0, '$1', $2, $3, '', now(), 1)",
        quest, state, completions, attempt, player));
  }

  std::vector<std::string> Violations() {
    std::vector<std::string> all;
    for (const audit::Finding& finding : Must(audit::Audit(options_.member.database_url))) {
      all.insert(all.end(), finding.violations.begin(), finding.violations.end());
    }
    return all;
  }
};

TEST_F(Audit, PassesOnHonestBooksWithClaimsInFlight) {
  EXPECT_THAT(Violations(), IsEmpty());
  for (const audit::Finding& finding : Must(audit::Audit(options_.member.database_url))) {
    EXPECT_GT(finding.count, 0) << finding.rule;
  }
}

TEST_F(Audit, FindsEachKindOfTampering) {
  const std::pair<const char*, const char*> cases[] = {
      {"UPDATE balances SET count = 15 WHERE item_id = 1000",
       "ada: bag item 1000 is 15 and its entries add up to 14"},
      {"DELETE FROM balances WHERE account = 'mail'",
       "mail item 0 is 0 and its entries add up to 1"},
      {"INSERT INTO balances VALUES ('eve', 'worn', 1, 1)", "eve: worn item 1 is 1"},
      {"UPDATE ledger SET delta = delta - 4 WHERE request_id = 'gift' AND item_id = 1000;"
       "UPDATE balances SET count = 10 WHERE item_id = 1000",
       "bag item 1000 fell to -1"},
      {"DELETE FROM ledger WHERE version = 2;"
       "UPDATE balances SET account = 'bag' WHERE account = 'worn'",
       "has had 5 changes and the ledger has 4"},
      {"INSERT INTO balances VALUES ('bob', 'bag', 1, 1)",
       "bob: was erased and still has balances"},
      {"UPDATE quests SET player_id = 'cat' WHERE quest_id = 5",
       "cat: was erased and still has quests"},
      // From here on the books still balance.
      {"UPDATE inventory.players SET created = false",
       "ada: has had 5 changes and still counts as new"},
      {"DELETE FROM outcomes WHERE request_id = 'gift'",
       "gift was applied 1 time(s) and its outcome is missing"},
      {"UPDATE inventory.players SET erased_at = NULL, erased_by = NULL",
       "bob: claim:6:1 is paid in the quest service and unknown"},
      {"INSERT INTO ledger SELECT player_id, 6, line, account, item_id, delta, request_id, '', ''"
       " FROM ledger WHERE request_id = 'claim:2:1';"
       "UPDATE balances SET count = count + 1 WHERE account = 'exp'; UPDATE players SET version = "
       "6",
       "claim:2:1 was applied 2 time(s)"},
      {"UPDATE outcomes SET refusal = 'BAG_FULL' WHERE request_id = 'gift'",
       "gift was applied 1 time(s) and its outcome is BAG_FULL"},
      {"UPDATE ledger SET delta = 9 WHERE delta = 10;"
       "UPDATE balances SET count = 13 WHERE item_id = 1000",
       "item given #1000 x11, item taken #20 x2] and the ledger has"},
      {"UPDATE ledger SET request_id = '' WHERE request_id = 'claim:2:1'",
       "claim:2:1 should have moved [exp #0 x1] and the ledger has []"},
      {"UPDATE ledger SET request_id = 'claim:3:1' WHERE request_id = 'gift'",
       "claim:3:1 should have moved [] and"},
      {"UPDATE ledger SET request_id = 'claim:9:1' WHERE request_id = 'gift'",
       "claim:9:1 is in the ledger and was never claimed"},
      {"UPDATE quests SET times_completed = 3 WHERE quest_id = 2",
       "3 completion(s) and 2 paid claim(s)"},
      {"INSERT INTO actions VALUES ('ada', 2, 2, '', '', now(), 4, '', '')",
       "2 completion(s) and 2 paid claim(s), and 4 were set"},
      {"UPDATE quests SET state = 'completed' WHERE quest_id = 5", "quest 5 is completed with 0"},
      {"DELETE FROM quests WHERE quest_id = 1", "quest 1 is missing with 0 completion(s) and 1"},
      {"UPDATE quests SET state = 'active' WHERE quest_id = 4", "quest 4 is active at attempt 1"},
      {"UPDATE quests SET state = 'claiming' WHERE quest_id = 2", "quest 2 is claiming"},
      {"UPDATE quests SET attempt = 0 WHERE quest_id = 2", "at attempt 0, its latest claim is 2"},
      {"UPDATE claims SET outcome = 'paid' WHERE quest_id = 3;"
       "UPDATE quests SET state = 'completed', times_completed = 1 WHERE quest_id = 3",
       "claim:3:1 is paid in the quest service and unknown in the inventory service"},
      {"UPDATE claims SET outcome = 'refused' WHERE quest_id = 4;"
       "UPDATE quests SET state = 'active' WHERE quest_id = 4",
       "claim:4:1 is refused in the quest service and paid in the inventory service"},
      {"DELETE FROM claims WHERE quest_id = 2; DELETE FROM quests WHERE quest_id = 2",
       "claim:2:2 is unknown in the quest service"},
      {"UPDATE claims SET request = '\\xff' WHERE quest_id = 3", "a request that is not its own"},
  };
  const std::string honest = Sql("SELECT current_database()");
  const std::string admin = NewDatabase();
  options_.member.database_url = SharedPostgres().AddressOf("tampered");
  for (const auto& [tampering, violation] : cases) {
    ASSERT_OK(test::Sql(admin, "DROP DATABASE IF EXISTS tampered WITH (FORCE)"));
    ASSERT_OK(test::Sql(admin, "CREATE DATABASE tampered TEMPLATE " + honest));
    Sql(absl::StrCat("SET search_path = inventory, quest; ", tampering));
    EXPECT_THAT(Violations(), Contains(HasSubstr(violation))) << tampering;
  }
}

TEST_F(Audit, DoesNotPassADatabaseThatItCannotRead) {
  EXPECT_FALSE(audit::Audit(NewDatabase()).ok());
  EXPECT_THAT(audit::Audit(SharedPostgres().AddressOf("absent")), IsRefused(REASON_UNAVAILABLE));
}

}  // namespace
}  // namespace madang::test
