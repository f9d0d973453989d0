// Bans, resets, erasure and their record, against real services.

#include <absl/strings/escaping.h>
#include <absl/strings/str_split.h>

#include <atomic>
#include <thread>

#include "clients/cpp/input.h"
#include "libs/base/times.h"
#include "madang/inventory/v1/inventory_service.pb.h"
#include "tests/identity/studio.h"
#include "tests/stack/stores.h"

namespace madang::test {
namespace {

namespace input = client::input;
using testing::AllOf;
using testing::ContainsRegex;
using testing::Each;
using testing::HasSubstr;
using testing::Not;

class Support : public Studio {
 protected:
  struct Device {
    std::string secret = client::NewDeviceSecret();
    std::string player;
    std::string token;
  };

  static Device NewDevice() {
    Device device;
    const auto login = Must(Connect("").Login(device.secret));
    device.player = login.player_id();
    device.token = login.token();
    return device;
  }

  static void Do(const std::string& method, const std::string& player,
                 const std::string& more = "") {
    const HttpAnswer answer = Call(method, player, more);
    ASSERT_EQ(answer.status, 200) << method << answer.body;
  }

  static void Report(const std::string& token, const std::string& player, const std::string& id) {
    HttpClient(stack().http_address())
        .Call(kQuests + "ReportEvents", token,
              absl::StrCat(R"({"events":[{"playerId":")", player, R"(","requestId":")", id,
                           R"(","kill":{"monsterId":1,"count":3}}]})"));
  }

  static void FinishFirstQuest(const std::string& player) {
    Do(kQuests + "AcceptQuest", player, R"("npcId":1,"questId":1)");
    Report(Output({"token", "service"}), player, "kills");
    Do(kQuests + "TurnInQuest", player, R"("npcId":1,"questId":1)");
  }

  static std::string Query(const std::string& sql) {
    return Must(Sql(stack().postgres().address(), sql));
  }

  // Every table, of any service, that has a row for the player.
  static std::vector<std::string> TablesWith(const std::string& player) {
    std::vector<std::string> tables;
    for (const absl::string_view table : absl::StrSplit(
             Query("SELECT table_schema || '.' || table_name FROM information_schema.columns "
                   "WHERE column_name = 'player_id'"),
             '\n')) {
      const std::string row =
          absl::StrCat("SELECT 1 FROM ", table, " WHERE player_id = '", player, "'");
      if (!Query(row).empty()) tables.emplace_back(table);
    }
    return tables;
  }

  // Each service keeps the id, to refuse it.
  static auto IsOnlyTombstones() {
    return testing::UnorderedElementsAre("inventory.players", "quest.players", "room.players",
                                         "room.actions");
  }
};

TEST_F(Support, AStudiosServerGetsTokensThatPlay) {
  const HttpAnswer issued = Call(kSupport + "IssuePlayerToken", ada_, R"("lifetimeSeconds":600)");
  const auth::Caller caller = Must(stack().tokens().Verify(issued.Text("token")));
  EXPECT_EQ(SpellTime(caller.expires), issued.Text("expireTime"));
  EXPECT_EQ(absl::Ceil(caller.expires - caller.issued, absl::Minutes(1)), absl::Minutes(10));
  EXPECT_EQ(Enter(issued.Text("token")).view().me().name(), ada_);
  EXPECT_THAT(Output({"support", "log", ada_}), ContainsRegex("issue token .* by mina"));
}

TEST_F(Support, ABanEndsTheSessionOnAnyNodeAndShutsEveryDoor) {
  local::ServiceProcess& other_node = *Must(stack().AddReplica(Service::kRoom));
  for (const Transport transport : client::kTransports) {
    const Device device = NewDevice();
    Client bystander = Enter(TokenOf(NewId()), other_node.first_port());
    Client cheat = Enter(device.token, other_node.first_port(), transport);
    Client in_menu = Connect("");
    ASSERT_OK(in_menu.Login(device.secret));

    Output({"support", "ban", device.player, "--reason", "속도 '); --", "--by", "joon"});
    const absl::Status end = cheat.WaitForEnd();
    EXPECT_THAT(end, IsRefused(REASON_PLAYER_BANNED));
    EXPECT_THAT(end.ToString(), HasSubstr("속도 '); --"));
    EXPECT_OK(bystander.Act(input::Turn(room::v1::DIRECTION_UP)));
    EXPECT_THAT(in_menu.Join(), IsRefused(REASON_PLAYER_BANNED));
    EXPECT_THAT(Connect("").Login(device.secret), IsRefused(REASON_PLAYER_BANNED));
    EXPECT_THAT(Connect(device.token, stack().port(), transport).Join(),
                IsRefused(REASON_PLAYER_BANNED));
    EXPECT_EQ(Call(kSupport + "IssuePlayerToken", device.player).Outcome(), "403 PLAYER_BANNED");

    EXPECT_THAT(Output({"support", "unban", device.player}), HasSubstr("may play"));
    EXPECT_OK(in_menu.Join());
  }
  other_node.Stop();
}

TEST_F(Support, ABanReachesTheSessionWithoutRedis) {
  Client ada = Enter(TokenOf(ada_));
  stack().redis().Kill();
  Do(kSupport + "BanPlayer", ada_, R"("reason":"spam")");
  EXPECT_THAT(ada.WaitForEnd(), IsRefused(REASON_PLAYER_BANNED));
}

TEST_F(Support, ABanWithAnEndLiftsItself) {
  const std::string token = TokenOf(ada_);
  Output({"support", "ban", ada_, "--reason", "spam", "--for", "7d"});
  EXPECT_THAT(Connect(token).Join().ToString(), HasSubstr("banned until 2"));
  Query(
      "UPDATE room.players SET banned_until = banned_until - interval '168 hours' "
      "WHERE player_id = '" +
      ada_ + "'");
  EXPECT_OK(Connect(token).Join());
  EXPECT_THAT(Call(kSupport + "GetAccount", ada_).body, Not(HasSubstr("ban")));
}

TEST_F(Support, AResetShutsOutTheLostDeviceAndKeepsThePlayer) {
  const Device lost = NewDevice();
  Client thief = Enter(lost.token);
  Client thief_in_menu = Connect("");
  ASSERT_OK(thief_in_menu.Login(lost.secret));
  Do(kInventory + "Transact", lost.player, R"("requestId":"r","exp":7)");

  const std::string secret = Output({"support", "reset", lost.player});
  EXPECT_THAT(thief.WaitForEnd(), IsRefused(REASON_SESSION_REPLACED));
  Client owner = Connect("");
  EXPECT_EQ(Must(owner.Login(secret)).player_id(), lost.player);
  ASSERT_OK(owner.Join());
  EXPECT_EQ(owner.view().inventory().exp(), 7);

  EXPECT_THAT(thief_in_menu.Join(), IsRefused(REASON_TOKEN_INVALID));
  EXPECT_THAT(Connect("").Login(lost.secret), IsRefused(REASON_TOKEN_INVALID));
  for (const Transport transport : client::kTransports) {
    EXPECT_THAT(Connect(lost.token, stack().port(), transport).Join(),
                IsRefused(REASON_TOKEN_INVALID));
  }
  EXPECT_EQ(HttpClient(stack().http_address()).Call(kRoom + "JoinRoom", lost.token, "").Outcome(),
            "401 TOKEN_INVALID");
  EXPECT_OK(owner.Act(input::Turn(room::v1::DIRECTION_UP)));

  Output({"support", "reset", lost.player});
  EXPECT_THAT(Connect("").Login(secret), IsRefused(REASON_TOKEN_INVALID));
  EXPECT_OK(Connect(Call(kSupport + "IssuePlayerToken", lost.player).Text("token")).Join());
}

TEST_F(Support, AStolenOrBannedTokenReadsNothingThroughTheGateway) {
  const Device lost = NewDevice();
  const auto read = [&](const std::string& token) {
    return std::vector{CallAs(token, kInventory + "ListLedger", lost.player).Outcome(),
                       CallAs(token, kQuests + "ListQuests", lost.player).Outcome()};
  };
  EXPECT_THAT(read(lost.token), Each("200"));
  const std::string token =
      Must(Connect("").Login(Output({"support", "reset", lost.player}))).token();
  EXPECT_THAT(read(lost.token), Each("401 TOKEN_INVALID"));
  EXPECT_THAT(read(token), Each("200"));
  Do(kSupport + "BanPlayer", lost.player, R"("reason":"spam")");
  EXPECT_THAT(read(token), Each("403 PLAYER_BANNED"));
  EXPECT_THAT(read(Output({"token", "service"})), Each("200"));
  Do(kSupport + "UnbanPlayer", lost.player);
  EXPECT_THAT(read(token), Each("200"));
}

TEST_F(Support, NoLoginThatRacesAResetKeepsATokenThatPlays) {
  const Device lost = NewDevice();
  std::atomic<int> logins = 0;
  std::string last_token;
  std::jthread thief([&] {
    HttpClient http(stack().http_address());
    for (;; ++logins) {
      const HttpAnswer login =
          http.Call(kRoom + "Login", "", R"({"deviceSecret":")" + lost.secret + "\"}");
      if (login.status != 200 || logins > 100'000) return;
      last_token = login.Text("token");
    }
  });
  EXPECT_TRUE(Eventually([&] { return logins > 2; }));
  Do(kSupport + "ResetDevice", lost.player);
  thief.join();
  EXPECT_THAT(Connect(last_token).Join(), IsRefused(REASON_TOKEN_INVALID));
}

TEST_F(Support, AnErasedPlayerIsGoneEverywhereAndNothingBringsItBack) {
  const Device device = NewDevice();
  Client player = Connect(device.token);
  room::v1::JoinRoomRequest named;
  named.set_name("Real Name");
  ASSERT_OK(player.Join(named));
  FinishFirstQuest(device.player);
  FinishFirstQuest(ada_);
  Do(kSupport + "IssuePlayerToken", device.player, R"("reason":"Real Name asked")");

  // A game server goes on paying and reporting all the while.
  const std::string token = Output({"token", "service"});
  std::jthread traffic([&](const std::stop_token& stop) {
    for (int id = 0; !stop.stop_requested(); ++id) {
      CallAs(token, kInventory + "Transact", device.player,
             absl::StrCat(R"("exp":1,"requestId":"t)", id, "\""));
      Report(token, device.player, absl::StrCat("e", id));
    }
  });
  EXPECT_THAT(Madang({"support", "erase", device.player}).err, HasSubstr("--yes"));
  EXPECT_THAT(Output({"support", "erase", device.player, "--yes", "--by", "joon"}),
              HasSubstr("erased"));
  EXPECT_THAT(player.WaitForEnd(), IsRefused(REASON_UNKNOWN_PLAYER));
  EXPECT_THAT(Connect(device.token).Join(), IsRefused(REASON_UNKNOWN_PLAYER));
  EXPECT_NE(Must(Connect("").Login(device.secret)).player_id(), device.player);
  for (const char* method : {"IssuePlayerToken", "BanPlayer", "ResetDevice"}) {
    EXPECT_EQ(Call(kSupport + method, device.player, R"("reason":"r")").Outcome(),
              "404 UNKNOWN_PLAYER");
  }
  traffic = {};

  // A round that ended meanwhile still owes the player.
  inventory::v1::BatchTransactRequest owed;
  owed.add_requests()->set_request_id("round");
  owed.mutable_requests(0)->set_exp(5);
  Query(
      absl::StrCat("INSERT INTO room.debts (round_id, player_id, transactions, events, created_at) "
                   "VALUES ('round', '",
                   device.player, "', '\\x", absl::BytesToHexString(owed.SerializeAsString()),
                   "', '', 'epoch')"));
  EXPECT_TRUE(Eventually([&] { return Query("SELECT 1 FROM room.debts").empty(); }));

  EXPECT_THAT(TablesWith(device.player), IsOnlyTombstones());
  EXPECT_THAT(Output({"player", device.player}),
              AllOf(Not(HasSubstr("Real Name")), Not(HasSubstr("exp")), HasSubstr("by joon")));
  EXPECT_EQ(Call(kInventory + "GetInventory", device.player).Text("actor"), "joon");
  EXPECT_THAT(Output({"player", ada_}), HasSubstr("completed"));
  EXPECT_THAT(Output({"audit"}), HasSubstr("audit passed"));
}

TEST_F(Support, AnErasureThatFailsHalfwayIsFinishedByRepeatingIt) {
  for (const Service down : {Service::kInventory, Service::kQuest}) {
    const Device device = NewDevice();
    Client player = Enter(device.token);
    FinishFirstQuest(device.player);
    stack().service(down).Kill();
    EXPECT_EQ(Call(kSupport + "ErasePlayer", device.player).Outcome(), "503 UNAVAILABLE");
    EXPECT_THAT(player.WaitForEnd(), IsRefused(REASON_UNKNOWN_PLAYER));
    EXPECT_THAT(Connect("").Login(device.secret), IsRefused(REASON_UNKNOWN_PLAYER));
    const process::Finished shown = Madang({"player", device.player});
    EXPECT_EQ(shown.exit_code, 1);
    EXPECT_THAT(shown.out, AllOf(HasSubstr("partly erased"), HasSubstr("cannot be read")));
    EXPECT_THAT(Output({"audit"}), HasSubstr("audit passed"));

    ASSERT_OK(stack().service(down).Start());
    ASSERT_TRUE(
        Eventually([&] { return Call(kSupport + "ErasePlayer", device.player).status == 200; }));
    Do(kSupport + "ErasePlayer", device.player);
    EXPECT_THAT(TablesWith(device.player), IsOnlyTombstones());
    EXPECT_THAT(Output({"support", "log", device.player}),
                testing::MatchesRegex("[^\n]*finish erasure[^\n]*\n[^\n]*begin erasure[^\n]*"));
    EXPECT_THAT(Output({"audit"}), HasSubstr("audit passed"));
    ASSERT_TRUE(Eventually(
        [&] { return Call(kQuests + "TalkToNpc", ada_, R"("npcId":1)").status == 200; }));
  }
}

TEST_F(Support, ARefusedCallChangesAndRecordsNothing) {
  const std::vector<std::array<std::string, 3>> calls = {
      {"BanPlayer", "", "400 INVALID_ARGUMENT"},
      {"BanPlayer", R"("reason":"a\nb")", "400 INVALID_ARGUMENT"},
      {"BanPlayer", R"("reason":")" + std::string(257, 'a') + "\"", "413 LIMIT_EXCEEDED"},
      {"BanPlayer", R"("reason":"r","endTime":"2001-01-01T00:00:00Z")", "400 INVALID_ARGUMENT"},
      {"IssuePlayerToken", R"("lifetimeSeconds":-1)", "400 INVALID_ARGUMENT"},
      {"IssuePlayerToken", R"("lifetimeSeconds":2592001)", "413 LIMIT_EXCEEDED"},
      {"ResetDevice", "", "404 UNKNOWN_PLAYER"},
      {"UnbanPlayer", "", "200"},
      {"ListActions", R"("pageToken":"x")", "400 INVALID_ARGUMENT"},
      {"ListActions", R"("pageSize":1001)", "413 LIMIT_EXCEEDED"}};
  for (const auto& [method, more, outcome] : calls) {
    EXPECT_EQ(Call(kSupport + method, ada_, more).Outcome(), outcome) << method << more;
  }
  EXPECT_EQ(Call(kSupport + "ErasePlayer", "").Outcome(), "400 INVALID_ARGUMENT");
  EXPECT_THAT(TablesWith(ada_), testing::IsEmpty());
}

TEST_F(Support, TheRecordIsReadBackInPagesNewestFirst) {
  const std::string other = NewId();
  for (const std::string reason : {"one", "two", "three"}) {
    for (const std::string& player : {other, ada_, NewId()}) {
      Do(kSupport + "BanPlayer", player, R"("reason":")" + reason + "\"");
    }
  }
  std::vector<std::string> reasons;
  std::string page;
  do {
    const HttpAnswer answer =
        Call(kSupport + "ListActions", other, R"("pageSize":1,"pageToken":")" + page + "\"");
    EXPECT_EQ(answer.Text("playerId") + answer.Text("actor"), other + "mina");
    reasons.push_back(answer.Text("reason"));
    page = answer.Text("nextPageToken");
  } while (!page.empty());
  EXPECT_THAT(reasons, testing::ElementsAre("three", "two", "one"));
  EXPECT_THAT(Output({"support", "log"}), AllOf(HasSubstr(other), HasSubstr(ada_)));
}

TEST_F(Support, StaffSeeOnePlayerWholeWithAReadOnlyToken) {
  FinishFirstQuest(ada_);
  Do(kInventory + "Transact", ada_,
     R"("requestId":"g","reason":"apology","give":[{"itemId":1,"count":40}])");
  Output({"support", "ban", ada_, "--reason", "spam", "--by", "joon"});
  EXPECT_THAT(Output({"player", ada_}),
              AllOf(HasSubstr("banned for good: spam"), HasSubstr("[completed, done 1x]"),
                    ContainsRegex("money +30"), ContainsRegex("mail +[0-9]+ x .+ .item 1."),
                    HasSubstr("in the mail, by mina: apology [g]"), HasSubstr("by joon: spam")));
  const std::string reader = Output({"token", "service", "desk", "--read-only"});
  EXPECT_THAT(Output({"player", ada_, "--token", reader, "--limit", "1"}), HasSubstr("older ones"));
  EXPECT_THAT(Madang({"support", "unban", ada_, "--token", reader}).err, HasSubstr("read-only"));
  EXPECT_EQ(Madang({"player", ada_, "--token", "bad\ttoken\n"}).exit_code, 1);
  EXPECT_THAT(Output({"player", NewId()}), HasSubstr("never logged in"));
}

}  // namespace
}  // namespace madang::test
