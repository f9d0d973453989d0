// A real stack on the sample game, as a studio's staff and players meet it.

#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "clients/cpp/client.h"
#include "libs/local/stack.h"
#include "tests/stack/http.h"
#include "tests/stack/must.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::test {

using client::Client;
using client::Transport;
using local::Service;

inline const std::string kQuests = "madang.quest.v1.QuestService/";
inline const std::string kInventory = "madang.inventory.v1.InventoryService/";
inline const std::string kRoom = "madang.room.v1.RoomService/";
inline const std::string kSupport = "madang.support.v1.SupportService/";

// Tests share the stack. Each starts with every part running.
class Studio : public testing::Test {
 protected:
  Studio();

  static local::Stack& stack();
  static std::string NewId();

  // Runs `madang` on the stack.
  static process::Finished Madang(std::vector<std::string> arguments);
  // As Madang, for a command that must succeed. Returns what it printed, without the last newline.
  static std::string Output(const std::vector<std::string>& arguments);

  // A call through the gateway. `more` is further JSON members.
  static HttpAnswer CallAs(const std::string& token, const std::string& method,
                           const std::string& player, const std::string& more = "");
  // As CallAs, by the service named "mina".
  static HttpAnswer Call(const std::string& method, const std::string& player,
                         const std::string& more = "");

  static std::string TokenOf(const std::string& player);
  static Client Connect(const std::string& token, int first_port = stack().port(),
                        Transport transport = Transport::kBinaryWebSocket);
  static Client Enter(const std::string& token, int first_port = stack().port(),
                      Transport transport = Transport::kBinaryWebSocket);

  const std::string ada_ = NewId();
};

}  // namespace madang::test
