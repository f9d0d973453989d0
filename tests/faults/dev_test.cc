// `madang dev` from start to death, as a user at a terminal meets it.

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "libs/process/system.h"
#include "libs/rpc/server.h"
#include "tests/inventory/client.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

namespace fs = std::filesystem;
using local::Service;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::SizeIs;

struct ProcessState {
  bool alive = false;
  pid_t parent = 0;
};

ProcessState StateOf(pid_t pid) {
  const std::string stat = ReadFile(absl::StrCat("/proc/", pid, "/stat"));
  char state = 'Z';
  pid_t parent = 0;
  if (!stat.empty()) std::istringstream(stat.substr(stat.rfind(')') + 1)) >> state >> parent;
  return {.alive = state != 'Z', .parent = parent};
}

std::vector<pid_t> ChildrenOf(pid_t parent) {
  std::vector<pid_t> children;
  for (const auto& entry : fs::directory_iterator("/proc")) {
    pid_t pid = 0;
    if (absl::SimpleAtoi(entry.path().filename().string(), &pid) && StateOf(pid).parent == parent) {
      children.push_back(pid);
    }
  }
  return children;
}

std::vector<pid_t> DescendantsOf(pid_t ancestor) {
  std::vector<pid_t> all = ChildrenOf(ancestor);
  for (size_t index = 0; index < all.size(); ++index) {
    std::ranges::copy(ChildrenOf(all[index]), std::back_inserter(all));
  }
  return all;
}

bool AllEnded(const std::vector<pid_t>& pids) {
  return std::ranges::none_of(pids, [](pid_t pid) { return StateOf(pid).alive; });
}

class Dev : public ::testing::Test {
 protected:
  std::vector<std::string> Arguments() const {
    return {"dev", "--data", data_, "--port", absl::StrCat(port_)};
  }

  void Start() { dev_ = StartUntilReady(MadangCommand(Arguments())); }

  InventoryClient Inventory() const {
    const std::string token = RunMadang({"token", "service", "--data", data_}).out;
    return {local::LoopbackAddress(local::GrpcPort(port_, Service::kInventory)),
            std::string(absl::StripAsciiWhitespace(token))};
  }

  // Returns a client whose token, like the money, should outlast the stack.
  InventoryClient StartAndEarn() {
    Start();
    InventoryClient client = Inventory();
    Must(client.Transact("ada", {.give = {{kGold, 7}}}));
    return client;
  }

  static bool FindsTheMoney(const InventoryClient& client) {
    return Eventually([&] { return client.Get("ada").ok(); }) &&
           Must(client.Get("ada")).money() == 7;
  }

  DataDir folder_;
  fs::path data_ = folder_.path() / "data";
  int port_ = Must(process::FindFreePorts(local::kPortCount));
  std::unique_ptr<process::Child> dev_;
};

TEST_F(Dev, CtrlCStopsEveryChildBeforeItExitsAndKeepsTheData) {
  const InventoryClient client = StartAndEarn();
  EXPECT_THAT(dev_->out(), HasSubstr("madang play --data "));
  ASSERT_THAT(ChildrenOf(dev_->pid()), SizeIs(5));
  const std::vector<pid_t> family = DescendantsOf(dev_->pid());

  EXPECT_EQ(dev_->Stop(SIGINT), 0);
  EXPECT_TRUE(AllEnded(family));
  // The audit does not need the stack to be up.
  EXPECT_EQ(RunMadang({"audit", "--data", data_}).exit_code, 0);
  Start();
  EXPECT_TRUE(FindsTheMoney(client));
}

TEST_F(Dev, KillNineLeavesNoChildAndKeepsTheData) {
  const InventoryClient client = StartAndEarn();
  const std::vector<pid_t> family = DescendantsOf(dev_->pid());
  ASSERT_GT(family.size(), 5);

  dev_->Stop(SIGKILL);
  EXPECT_TRUE(Eventually([&] { return AllEnded(family); }));
  Start();
  EXPECT_TRUE(FindsTheMoney(client));
}

TEST_F(Dev, StartsAtOnceAfterKillNineOfEverything) {
  const InventoryClient client = StartAndEarn();
  const std::vector<pid_t> family = DescendantsOf(dev_->pid());
  dev_->Signal(SIGSTOP);  // So that it starts nothing again meanwhile.
  for (const pid_t pid : family) kill(pid, SIGKILL);
  dev_->Signal(SIGKILL);

  Start();
  EXPECT_TRUE(FindsTheMoney(client));
}

TEST_F(Dev, StartsAgainWhateverDies) {
  const InventoryClient client = StartAndEarn();
  const std::vector<pid_t> children = ChildrenOf(dev_->pid());
  for (const pid_t pid : children) kill(pid, SIGKILL);
  ASSERT_TRUE(Eventually([&] { return AllEnded(children); }));

  EXPECT_TRUE(FindsTheMoney(client));
  for (const char* service : {"room", "quest", "inventory"}) {
    EXPECT_TRUE(Eventually([&] {
      return RunMadang({"health", service, "--data", data_}).exit_code == 0;
    })) << service;
  }
}

TEST_F(Dev, ASecondOneIsKeptOutOfTheDataFolder) {
  const InventoryClient client = StartAndEarn();
  const process::Finished second = RunMadang(Arguments());
  EXPECT_EQ(second.exit_code, 1);
  EXPECT_EQ(second.err, "madang: another Madang is using " + data_.string() +
                            ": stop it, or choose another folder with --data\n");
  EXPECT_TRUE(FindsTheMoney(client));
}

TEST_F(Dev, NamesABusyPort) {
  const auto other = Must(rpc::Server::Start(local::LoopbackAddress(port_ + 3), {}));
  const process::Finished dev = RunMadang(Arguments());
  EXPECT_EQ(dev.exit_code, 1);
  EXPECT_THAT(dev.err,
              AllOf(HasSubstr(absl::StrCat("port ", port_ + 3, " is taken")), HasSubstr("--port")));
}

TEST_F(Dev, RefusesBrokenContentBeforeMakingAnything) {
  std::vector<std::string> arguments = Arguments();
  arguments.insert(arguments.end(),
                   {"--content", folder_.Write("game/ItemData.json", "{\n oops").parent_path()});
  const process::Finished dev = RunMadang(arguments);
  EXPECT_EQ(dev.exit_code, 1);
  EXPECT_THAT(dev.err, AllOf(HasSubstr("ItemData.json:2: error"), HasSubstr("fix those above")));
  EXPECT_FALSE(fs::exists(data_));
}

TEST_F(Dev, RunsInAFolderThatNoSocketCouldBeNamedIn) {
  data_ = folder_.path() / ("내 게임, it's \"" + std::string(120, 'x'));
  EXPECT_TRUE(FindsTheMoney(StartAndEarn()));
  EXPECT_EQ(RunMadang({"audit", "--data", data_}).exit_code, 0);
  EXPECT_EQ(dev_->Stop(), 0);
}

TEST_F(Dev, AsRootKeepsAnUnreachableDatabaseElsewhereAndSaysSo) {
  if (geteuid() != 0) GTEST_SKIP() << "only root runs PostgreSQL as another user";
  fs::permissions(folder_.path(), fs::perms::owner_all);
  const InventoryClient client = StartAndEarn();
  EXPECT_TRUE(Eventually([&] { return absl::StrContains(dev_->err(), "/var/lib/madang/"); }));
  EXPECT_EQ(fs::status(folder_.path()).permissions(), fs::perms::owner_all);

  dev_->Stop(SIGKILL);
  Start();
  EXPECT_TRUE(FindsTheMoney(client));
}

}  // namespace
}  // namespace madang::test
