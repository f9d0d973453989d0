#include "tests/identity/studio.h"

#include <absl/strings/ascii.h>

#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"

namespace madang::test {

Studio::Studio() {
  for (local::Part* part : std::initializer_list<local::Part*>{
           &stack().redis(), &stack().service(Service::kInventory),
           &stack().service(Service::kQuest), &stack().service(Service::kRoom)}) {
    Must(part->Start());
  }
  // The room finds a service that has come back a moment later.
  EXPECT_TRUE(Eventually([&] { return Call(kQuests + "ListQuests", ada_).status == 200; }));
  EXPECT_TRUE(Eventually([&] { return Call(kInventory + "GetInventory", ada_).status == 200; }));
}

local::Stack& Studio::stack() {
  static const DataDir data;
  static const auto stack = StartStack({.data = data.path(), .flags = {"--log-level", "error"}});
  return *stack;
}

std::string Studio::NewId() {
  static int made = 0;
  return absl::StrCat("아다-", 1000 + ++made);
}

process::Finished Studio::Madang(std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--data", stack().data()});
  if (arguments[0] == "player" || arguments[0] == "support") {
    arguments.insert(arguments.end(), {"--port", absl::StrCat(stack().port())});
  }
  return RunMadang(arguments);
}

std::string Studio::Output(const std::vector<std::string>& arguments) {
  const process::Finished finished = Madang(arguments);
  EXPECT_EQ(finished.exit_code, 0) << finished.out << finished.err;
  return std::string(absl::StripTrailingAsciiWhitespace(finished.out));
}

HttpAnswer Studio::CallAs(const std::string& token, const std::string& method,
                          const std::string& player, const std::string& more) {
  return HttpClient(stack().http_address())
      .Call(method, token,
            absl::StrCat(R"({"playerId":")", player, "\"", more.empty() ? "" : ",", more, "}"));
}

HttpAnswer Studio::Call(const std::string& method, const std::string& player,
                        const std::string& more) {
  return CallAs(Output({"token", "service", "mina"}), method, player, more);
}

std::string Studio::TokenOf(const std::string& player) {
  return Output({"token", "player", player});
}

Client Studio::Connect(const std::string& token, int first_port, Transport transport) {
  return Must(Client::Connect(
      {.endpoint = client::Endpoint::Local(first_port, transport), .token = token}));
}

Client Studio::Enter(const std::string& token, int first_port, Transport transport) {
  Client player = Connect(token, first_port, transport);
  Must(player.Join());
  return player;
}

}  // namespace madang::test
