// Two replicas of every service on the game in tests/data/yard, with a folder on top that tests
// edit. Bots play the yard's own quests throughout, and every test ends in `madang audit`.

#pragma once

#include <gmock/gmock.h>

#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "clients/cpp/client.h"
#include "libs/local/stack.h"
#include "madang/operations/v1/operations_service.grpc.pb.h"
#include "tests/inventory/client.h"
#include "tests/quest/client.h"
#include "tests/stack/data_dir.h"
#include "tests/support/files.h"
#include "tests/support/matchers.h"

namespace madang::test {

using local::Service;

// What the edited folder adds. The crow sits two cells below a new player.
inline constexpr int32_t kElder = 2;
inline constexpr int32_t kCrow = 2;
inline constexpr int32_t kCrows = 11;
inline constexpr int32_t kFeather = 301;
inline constexpr SkillId kSling{9};

struct Edition {
  // The quest's goal. With 0 there is no quest, and no feather as its reward.
  int crows = 5;
  // In cells a second. With 0 there is no sling.
  double sling_speed = 50;
  int exp_for_level_2 = 1000;
  // Map 4, by a portal left of the crow, and a mode that is played there.
  bool attic = false;
};

class OperationsClient {
 public:
  using Stub = operations::v1::OperationsService::Stub;

  OperationsClient(const std::string& address, std::string token)
      : stub_(std::make_unique<Stub>(rpc::Connect(address))), token_(std::move(token)) {}

  auto List() const { return Call(&Stub::ListNodes); }
  auto Check() const { return Call(&Stub::CheckContent); }
  auto Reload() const { return Call(&Stub::ReloadContent); }

  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                const Request& request = {}) const {
    return rpc::Call(*stub_, method, request, token_, absl::Minutes(2));
  }

 private:
  std::unique_ptr<Stub> stub_;
  std::string token_;
};

class LiveGame : public testing::Test {
 protected:
  struct Site {
    Site();

    DataDir data;
    // Adds the way home from the cellar, which the bots need.
    TempDir way_back;
    TempDir edited;
    // Read by the second quest replica alone.
    TempDir private_folder;
    std::unique_ptr<local::Stack> stack;
    std::map<Service, local::ServiceProcess*> second;
  };

  // Starts with every part running the first Edition.
  LiveGame();
  ~LiveGame() override;

  static Site& site();
  static local::ServiceProcess& first(Service service) { return site().stack->service(service); }
  static local::ServiceProcess& second(Service service) { return *site().second.at(service); }

  static void Save(const Edition& edition);
  // Saves and reloads, and returns the version.
  std::string Publish(const Edition& edition) const;
  // Each node's, in the roster's order.
  std::vector<std::string> RunningVersions() const;
  // Runs a `madang` command on this stack.
  static process::Finished Madang(std::vector<std::string> arguments);

  // Until the test ends. They must finish every quest, and never be disconnected.
  void StartBots();
  static client::Client Enter(const std::string& player,
                              const room::v1::JoinRoomRequest& room = {});

  OperationsClient At(const local::Part& node) const { return {node.address(), token_}; }

  const std::string token_;
  const std::string ada_;
  const OperationsClient operations_ = At(first(Service::kRoom));
  const QuestClient quests_{second(Service::kQuest).address(), token_};
  const InventoryClient bags_{second(Service::kInventory).address(), token_};
  std::string first_version_;

 private:
  std::vector<std::jthread> bots_;
};

}  // namespace madang::test
