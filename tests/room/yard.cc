#include "tests/room/yard.h"

#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "tests/stack/data_dir.h"
#include "tests/stack/http.h"
#include "tests/stack/madang.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

InventoryClient InventoryOf(local::Stack& stack) {
  return {stack.service(Service::kInventory).address(), Must(stack.ServiceToken())};
}

}  // namespace

Yard::Yard() {
  service(Service::kRoom).Kill();
  for (local::Part* part : {static_cast<local::Part*>(&stack().postgres()),
                            static_cast<local::Part*>(&stack().redis())}) {
    Must(part->Start());
  }
  for (const Service each : {Service::kInventory, Service::kQuest, Service::kRoom}) {
    Must(service(each).Start());
  }
}

local::Stack& Yard::stack() {
  static const DataDir data;
  static const auto stack = StartStack({.data = data.path(),
                                        .content = {SourceDir() / "tests/data/yard"},
                                        .flags = {"--log-level", "error"}});
  return *stack;
}

std::string Yard::NewId(const std::string& stem) {
  static int made = 0;
  return absl::StrCat(stem, ++made);
}

client::ClientOptions Yard::OptionsFor(const std::string& player, Transport transport) {
  return {.endpoint = client::Endpoint::Local(stack().port(), transport),
          .token = stack().PlayerToken(PlayerId(player))};
}

Client Yard::Enter(const client::ClientOptions& options) {
  Client player = Must(Client::Connect(options));
  Must(player.Join());
  return player;
}

void Yard::Grant(const std::string& player, Deal deal) {
  deal.id = NewId("grant");
  Must(InventoryOf(stack()).Transact(player, deal));
}

inventory::v1::Inventory Yard::Stored(const std::string& player) {
  return Must(InventoryOf(stack()).Get(player));
}

double Yard::Metric(const std::string& series, const local::ServiceProcess& node) {
  HttpClient http(local::LoopbackAddress(local::HttpPort(node.first_port())));
  http.Send(http.Request("GET", "/metrics",
                         {{"Authorization", "Bearer " + Must(stack().ServiceToken())}}));
  const std::string text = http.Receive().body;
  for (absl::string_view line : absl::StrSplit(text, '\n')) {
    if (absl::ConsumePrefix(&line, series + " ")) return std::stod(std::string(line));
  }
  return 0;
}

void Yard::LetRoomRun(absl::Duration time, const local::ServiceProcess& node) {
  const double until = Metric("madang_ticks_total", node) + 20 * absl::ToDoubleSeconds(time);
  ASSERT_TRUE(Eventually([&] { return Metric("madang_ticks_total", node) >= until; }));
}

void Yard::Whack(Client& player) {
  Must(player.Act(input::Turn(DIRECTION_RIGHT)));
  Must(player.WaitUntil([&] {
    const room::v1::Entity* mole = player.view().Nearest(ENTITY_KIND_MONSTER);
    return mole != nullptr && mole->hp() > 0;
  }));
  Must(player.Act(input::Cast(kWhack)));
}

client::Handle Yard::Sighted(Client& player, room::v1::EntityKind kind) {
  Must(player.WaitUntil([&] { return player.view().Nearest(kind) != nullptr; }));
  return player.view().Nearest(kind)->handle();
}

void Yard::Travel(Client& player, room::v1::Direction direction) {
  const int32_t from = player.view().room().map_id();
  player.Send(input::Move(direction));
  Must(player.WaitUntil([&] { return player.view().room().map_id() != from; }));
}

int Yard::PlayersSeenBy(const Client& player) {
  return static_cast<int>(std::ranges::count_if(player.view().entities(), [](const auto& entry) {
    return entry.second.kind() == ENTITY_KIND_PLAYER;
  }));
}

}  // namespace madang::test
