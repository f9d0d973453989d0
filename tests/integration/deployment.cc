#include "tests/integration/deployment.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <gtest/gtest.h>

#include <iostream>
#include <random>

#include "libs/process/system.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"

namespace madang::test {
namespace {

using local::Service;

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) throw std::runtime_error(absl::StrCat(name, " is not set"));
  return value;
}

std::string Token(const Deployment& deployment, const std::string& kind, const std::string& id) {
  const process::Finished token = deployment.Run({"token", kind, id});
  if (token.exit_code != 0) throw std::runtime_error(token.err);
  return std::string(absl::StripAsciiWhitespace(token.out));
}

class Suite : public ::testing::Environment {
 public:
  void SetUp() override {
    deployment = std::getenv("MADANG_TEST_COMMAND") != nullptr ? Described() : StartDev();
  }

  void TearDown() override {
    if (dev_ == nullptr) return;
    EXPECT_EQ(dev_->Stop(), 0);
    // `madang dev` would hide a crash by starting the service again.
    EXPECT_EQ(dev_->err().find("starting again"), std::string::npos);
    if (::testing::UnitTest::GetInstance()->Failed()) std::cerr << dev_->err();
  }

  Deployment deployment;

 private:
  static Deployment Described() {
    return {
        .room = Variable("MADANG_TEST_ROOM"),
        .quest = Variable("MADANG_TEST_QUEST"),
        .inventory = Variable("MADANG_TEST_INVENTORY"),
        .http = Variable("MADANG_TEST_HTTP"),
        .service_token = Variable("MADANG_TEST_TOKEN"),
        .madang = {.arguments = {"sh", "-c", Variable("MADANG_TEST_COMMAND") + R"( "$@")", "sh"}}};
  }

  Deployment StartDev() {
    const int port = Must(process::FindFreePorts(local::kPortCount));
    const auto address = [port](Service service) {
      return local::LoopbackAddress(local::GrpcPort(port, service));
    };
    // In its own folder, `.madang` is the data folder and no config.json is met.
    process::Command dev = MadangCommand({"dev", "--port", absl::StrCat(port)});
    dev.folder = folder_.path();
    dev_ = StartUntilReady(dev);

    Deployment started{.room = address(Service::kRoom),
                       .quest = address(Service::kQuest),
                       .inventory = address(Service::kInventory),
                       .http = local::LoopbackAddress(local::HttpPort(port)),
                       .madang = {.arguments = {MadangProgram()}, .folder = folder_.path()}};
    started.service_token = Token(started, "service", "tests");
    return started;
  }

  DataDir folder_;
  std::unique_ptr<process::Child> dev_;
};

// GoogleTest owns it.
Suite* const suite = static_cast<Suite*>(::testing::AddGlobalTestEnvironment(new Suite));

}  // namespace

process::Finished Deployment::Run(const std::vector<std::string>& arguments) const {
  process::Command command = madang;
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  return Must(process::Run(command));
}

std::string Deployment::PlayerToken(const std::string& player_id) const {
  return Token(*this, "player", player_id);
}

const Deployment& TheDeployment() { return suite->deployment; }

std::string NewPlayerId() {
  std::random_device random;
  return absl::StrCat("test-", absl::Hex(random(), absl::kZeroPad8),
                      absl::Hex(random(), absl::kZeroPad8));
}

}  // namespace madang::test
