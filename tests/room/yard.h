// A real stack on the small game in tests/data/yard, and players in it.

#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>

#include "clients/cpp/client.h"
#include "clients/cpp/input.h"
#include "libs/local/stack.h"
#include "tests/inventory/client.h"
#include "tests/stack/must.h"
#include "tests/support/matchers.h"

namespace madang::test {

namespace input = client::input;
using client::Client;
using client::Transport;
using local::Service;
using enum room::v1::Direction;
using enum room::v1::EntityKind;
using enum quest::v1::QuestState;

inline constexpr NpcId kKeeper{1};
inline constexpr SkillId kWhack{1};
inline constexpr SkillId kShout{2};
inline constexpr SkillId kPray{3};
inline constexpr ItemId kHoe{1};
inline constexpr ItemId kTea{201};
inline constexpr ItemId kRoot{300};
inline constexpr QuestId kMoles{1};
inline constexpr QuestId kRoots{2};
inline constexpr QuestId kCellar{3};
inline constexpr QuestId kManners{4};
inline constexpr absl::Duration kSeatTime = absl::Seconds(4);

// Tests share the stores. Each starts with every part running, and with new rooms.
class Yard : public testing::Test {
 protected:
  Yard();

  static local::Stack& stack();
  static local::ServiceProcess& service(Service service) { return stack().service(service); }

  static client::ClientOptions OptionsFor(const std::string& player,
                                          Transport transport = Transport::kBinaryWebSocket);
  static Client Enter(const client::ClientOptions& options);
  static Client Enter(const std::string& player) { return Enter(OptionsFor(player)); }

  // As a studio's own server would, behind the room's back.
  static void Grant(const std::string& player, Deal deal);
  static inventory::v1::Inventory Stored(const std::string& player);

  // The value of a line of the room's /metrics, or 0 where there is none.
  static double Metric(const std::string& series,
                       const local::ServiceProcess& node = service(Service::kRoom));
  // Returns when the room has run this much longer.
  static void LetRoomRun(absl::Duration time,
                         const local::ServiceProcess& node = service(Service::kRoom));

  // Kills the mole, once it is there. Returns when the blow has landed.
  static void Whack(Client& player);
  // The handle of the nearest entity of `kind`, once there is one.
  static client::Handle Sighted(Client& player, room::v1::EntityKind kind);
  // Steps onto the portal in `direction`, and waits for the next map.
  static void Travel(Client& player, room::v1::Direction direction);
  static int PlayersSeenBy(const Client& player);

  // New for each test, and also the players' names.
  const std::string ada_ = NewId("ada");
  const std::string bo_ = NewId("bo");

  static std::string NewId(const std::string& stem);
};

}  // namespace madang::test
