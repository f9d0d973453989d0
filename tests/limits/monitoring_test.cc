// Metrics, probes, logs, and the check of the schema at start.

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <absl/synchronization/notification.h>

#include <algorithm>
#include <csignal>
#include <future>
#include <set>

#include "libs/auth/keys.h"
#include "libs/process/system.h"
#include "libs/roster/roster.h"
#include "libs/telemetry/health.h"
#include "migrations/migrations.h"
#include "services/room/loop/loop.h"
#include "tests/inventory/client.h"
#include "tests/limits/served.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

namespace input = client::input;
using client::Client;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr Service kServices[] = {Service::kRoom, Service::kQuest, Service::kInventory};

std::set<std::string> MetricNamesIn(const std::string& text) {
  std::set<std::string> names;
  for (size_t at = 0; (at = text.find("madang_", at)) != std::string::npos; ++at) {
    names.insert(text.substr(at, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", at) - at));
  }
  return names;
}

process::Finished ServeToTheEnd(Service service, const std::vector<std::string>& flags) {
  const int port = Must(process::FindFreePorts(local::kPortCount));
  return Must(process::Run(ServeCommand(service, port, flags), absl::Seconds(30)));
}

class Monitoring : public ServedGame {
 protected:
  static int Health(const std::string& service, const Served& served, bool live) {
    std::vector<std::string> words = {"health", service, "--port",
                                      absl::StrCat(served.first_port())};
    if (live) words.emplace_back("--live");
    return RunMadang(words).exit_code;
  }
};

TEST_F(Monitoring, EveryMetricThatIsNamedIsExportedAndEveryOneIsExplained) {
  Client ada = Enter("counted");
  ASSERT_FALSE(ada.Act(input::Cast(SkillId(99))).ok());
  ASSERT_OK(ada.Call(input::Accept(NpcId(1), QuestId(1))));
  ASSERT_TRUE(Eventually([&] { return room_.Metric("madang_players") == 1; }));
  const std::string text =
      room_.Get("/metrics").body + quest_.Get("/metrics").body + inventory_.Get("/metrics").body;

  const std::set<std::string> exported = MetricNamesIn(text);
  for (const char* file : {"deploy/alerts.yml", "docs/metrics.md", "docs/limits.md"}) {
    EXPECT_THAT(MetricNamesIn(ReadFile(SourceDir() / file)), testing::IsSubsetOf(exported)) << file;
  }
  const std::set<std::string> explained = MetricNamesIn(ReadFile(SourceDir() / "docs/metrics.md"));
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    if (!absl::StartsWith(line, "# TYPE ")) continue;
    EXPECT_THAT(MetricNamesIn(std::string(line)), testing::IsSubsetOf(explained));
  }

  EXPECT_EQ(room_.InUse("play_connections"), 1);
  EXPECT_GE(room_.Metric("madang_sent_bytes_total"), ada.raw_frames().front().size());
  EXPECT_GE(room_.Metric("madang_sent_frames_total"), ada.frames().size());
  EXPECT_EQ(quest_.Metric(R"(madang_call_seconds_count{method="AcceptQuest"})"), 1);
  EXPECT_GE(quest_.Metric(R"(madang_batch_size_count{batch="commit"})"), 1);
  for (const Served* served : {&room_, &quest_, &inventory_}) {
    EXPECT_EQ(served->Metric(absl::StrCat("madang_content_info{version=\"",
                                          ada.view().room().content_version(), "\"}")),
              1);
  }
}

TEST_F(Monitoring, WithoutItsDatabaseAServiceIsAliveButUnreadyUntilItIsBack) {
  EXPECT_EQ(Health("room", room_, /*live=*/false), 0);
  Stores().postgres().Stop();
  for (const Served* served : {&room_, &quest_, &inventory_}) {
    EXPECT_TRUE(Eventually([&] { return served->Get("/readyz").status == 503; }));
    EXPECT_THAT(served->Get("/readyz").body, HasSubstr("database"));
    EXPECT_EQ(served->Get("/livez").status, 200);
    EXPECT_EQ(served->Metric("madang_live") - served->Metric("madang_ready"), 1);
  }
  EXPECT_TRUE(Eventually([&] { return Health("room", room_, /*live=*/false) == 1; }));
  EXPECT_EQ(Health("room", room_, /*live=*/true), 0);

  Must(Stores().postgres().Start());
  for (const Served* served : {&room_, &quest_, &inventory_}) {
    EXPECT_TRUE(Eventually([&] { return served->Get("/readyz").status == 200; }));
  }
  EXPECT_OK(Enter("ada").Call(input::Talk(NpcId(1))));
}

TEST_F(Monitoring, ARoomNodeWithoutAServiceStaysReadyAndIsMarkedAsCutOff) {
  roster::Roster roster(Must(redis::ParseAddress(Stores().redis().address())), "test");
  const auto is_listed = [&](bool cut_off) {
    return std::ranges::any_of(Must(roster.Exchange()), [&](const roster::Node& node) {
      return node.hosting().grpc_address() == room_.address() &&
             node.hosting().cut_off() == cut_off;
    });
  };
  quest_.process().Signal(SIGSTOP);
  EXPECT_TRUE(Eventually([&] { return is_listed(/*cut_off=*/true); }));
  EXPECT_EQ(room_.Get("/readyz").status, 200);
  quest_.process().Signal(SIGCONT);
  EXPECT_TRUE(Eventually([&] { return is_listed(/*cut_off=*/false); }));
}

TEST_F(Monitoring, AServiceThatStopsIsAliveButUnreadyAndFinishesItsCalls) {
  const InventoryClient bags(inventory_.address(), service_token_);
  std::future<absl::Status> call;
  WhileInventoriesAreLocked([&] {
    call =
        std::async(std::launch::async, [&] { return bags.Transact("ada", {.exp = 1}).status(); });
    ASSERT_TRUE(Eventually(
        [&] { return inventory_.Metric(R"(madang_queue_depth{queue="database"})") > 0; }));
    inventory_.process().Signal(SIGTERM);
    EXPECT_TRUE(
        Eventually([&] { return absl::StrContains(inventory_.Get("/readyz").body, "stopping"); }));
    EXPECT_EQ(inventory_.Get("/livez").status, 200);
  });
  EXPECT_OK(call.get());
  EXPECT_EQ(inventory_.process().Wait(absl::Seconds(30)), 0);
}

TEST(Liveness, ALoopThatIsStuckIsNotAlive) {
  absl::Notification freed;
  room::Loop loop;
  loop.Start(/*stuck_after=*/absl::Milliseconds(300));
  loop.Post([&] { freed.WaitForNotification(); });
  EXPECT_TRUE(Eventually([] { return !CheckOwnHealth(Probe::kLive).ok(); }));
  EXPECT_THAT(CheckOwnHealth(Probe::kReady).ToString(), HasSubstr("stuck"));
  freed.Notify();
  EXPECT_TRUE(Eventually([] { return CheckOwnHealth(Probe::kLive).ok(); }));
}

// Every secret that a test makes up has this in it.
constexpr char kMark[] = "hush";

class Logs : public ServedGame {
 protected:
  Logs()
      : ServedGame({"--log-level", "debug", "--database",
                    Stores().postgres().address() + " password=hush-1"}) {}
};

TEST_F(Logs, HoldNoTokenDeviceSecretKeyOrPassword) {
  const std::string secret = "hush-hush-hush-hush-hush";
  std::vector<std::string> tokens = {service_token_};
  for (const client::Transport transport : client::kTransports) {
    Client ada = Connect("", transport);
    EXPECT_FALSE(ada.Login(kMark).ok());
    const std::string token = tokens.emplace_back(Must(ada.Login(secret)).token());
    ASSERT_OK(ada.Join());
    EXPECT_FALSE(ada.Call(input::Join(token + "x")).ok());
    for (const std::string& frame : {absl::StrCat(R"({"join":")", token, "\"}"),
                                     absl::StrCat(R"({"login":{"deviceSecret":)", secret, "}}")}) {
      ada.SendRaw(frame);
      EXPECT_THAT(ada.WaitForReply(0), IsRefused(REASON_MALFORMED_FRAME));
    }
    EXPECT_FALSE(InventoryClient(inventory_.address(), token).Get("another").ok());
    EXPECT_FALSE(InventoryClient(inventory_.address(), token + "x").Get("another").ok());
  }
  const auto log_in = [&](const std::string& body) {
    return HttpClient(room_.http_address())
        .Call("madang.room.v1.RoomService/Login", service_token_ + "x", body)
        .status;
  };
  EXPECT_EQ(log_in(absl::StrCat(R"({"deviceSecret":)", secret, "}")), 400);
  Stores().postgres().Kill();
  EXPECT_EQ(log_in(absl::StrCat(R"({"deviceSecret":")", secret, "\"}")), 503);
  Must(Stores().postgres().Start());

  std::string logs;
  for (Served* served : {&room_, &quest_, &inventory_}) {
    served->process().Stop();
    logs += served->process().out() + served->process().err();
  }
  ASSERT_THAT(logs, testing::AllOf(HasSubstr("MALFORMED_FRAME"), HasSubstr("database outage")));
  EXPECT_THAT(logs, Not(HasSubstr(kMark)));
  EXPECT_THAT(logs, Not(HasSubstr(Must(auth::LoadKeys(Stores().keys_folder())).keys[0].secret)));
  for (const std::string& token : tokens) {
    EXPECT_THAT(logs, Not(HasSubstr(token.substr(token.rfind('.') + 1, 12))));
  }
}

TEST(StorePasswords, AreNotRepeatedFromAnAddressThatIsMalformedOrDead) {
  const std::string nobody = local::LoopbackAddress(Must(process::FindFreePorts(1)));
  for (const auto& [flag, address] : std::vector<std::pair<std::string, std::string>>{
           {"--database", "postgresql://madang:hush@" + nobody + "/madang"},
           {"--database", "postgresql://madang:hush%zz@" + nobody + "/madang"},
           {"--database", "postgresql://localhost:hush/2@" + nobody + "/madang"},
           {"--database", "postgresql://madang:hush@[::1/madang"},
           {"--database", "postgre://madang:hush@" + nobody + "/madang"},
           {"--database", Stores().postgres().address() + " password=two hush"},
           {"--redis", "redis://hush@" + nobody},
           {"--redis", "rediss://:hush@" + nobody}}) {
    const process::Finished serve =
        ServeToTheEnd(Service::kInventory, {"--log-level", "debug", flag, address});
    EXPECT_EQ(serve.exit_code, 1) << address;
    EXPECT_THAT(serve.out + serve.err, Not(HasSubstr(kMark)));
  }
}

TEST(StorePasswords, AreNotRepeatedFromWhatRedisAnswers) {
  const TempDir folder;
  const int port = Must(process::FindFreePorts(1));
  // Redis quotes the arguments of a command that it does not know.
  const auto redis =
      Must(process::Child::Start({.arguments = {"redis-server", "--bind", "127.0.0.1", "--port",
                                                absl::StrCat(port), "--rename-command", "AUTH", ""},
                                  .folder = folder.path(),
                                  .capture = true}));
  ASSERT_TRUE(Eventually([&] { return absl::StrContains(redis->out(), "Ready to accept"); }));
  Served served(Service::kInventory, {"--log-level", "debug", "--redis",
                                      "redis://:hush@" + local::LoopbackAddress(port)});
  EXPECT_TRUE(Eventually(
      [&] { return absl::StrContains(served.process().err(), "Redis refused the password"); }));
  EXPECT_THAT(served.process().err(), Not(HasSubstr(kMark)));
}

TEST(Schema, NoServiceStartsOnOneThatIsOlderNewerOrAlteredAndNoMigrationGoesBack) {
  const std::string url = NewDatabase();
  const auto history = [&] {
    return Must(Sql(url, "SELECT * FROM madang.migrations ORDER BY name"));
  };
  const auto expect_refusal = [&](const std::string& advice) {
    const std::string before = history();
    for (const Service service : kServices) {
      const process::Finished serve = ServeToTheEnd(service, {"--database", url});
      EXPECT_EQ(serve.exit_code, 1);
      EXPECT_THAT(serve.err, HasSubstr(advice));
    }
    EXPECT_EQ(history(), before);
  };
  Must(migrations::Migrate(url));

  Must(Sql(url, "INSERT INTO madang.migrations VALUES ('9999_future', '')"));
  expect_refusal("run a newer madang");
  const std::string newer = history();
  EXPECT_EQ(RunMadang({"migrate", "--database", url}).exit_code, 1);
  EXPECT_EQ(history(), newer);

  Must(Sql(url, "DELETE FROM madang.migrations WHERE name >= '0003'"));
  expect_refusal("run `madang migrate`");

  Must(Sql(url, "UPDATE madang.migrations SET checksum = '' WHERE name = '0001_inventory'"));
  expect_refusal("0001_inventory differs");
}

}  // namespace
}  // namespace madang::test
