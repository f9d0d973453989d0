// Changes that count up, through the generated stubs.

#pragma once

#include <string>

#include "libs/local/stack.h"
#include "libs/rpc/client.h"
#include "madang/inventory/v1/inventory_service.grpc.pb.h"
#include "madang/quest/v1/quest_service.grpc.pb.h"

namespace madang::bench {

// Thread-safe.
struct Client {
  using Quests = quest::v1::QuestService::Stub;
  using Inventories = inventory::v1::InventoryService::Stub;

  Client(local::Stack& stack, std::string token)
      : quests(rpc::Connect(stack.service(local::Service::kQuest).address())),
        inventories(rpc::Connect(stack.service(local::Service::kInventory).address())),
        token(std::move(token)) {}

  // Returns the player's experience afterwards.
  absl::StatusOr<int64_t> GiveExp(const std::string& player, const std::string& request_id) {
    inventory::v1::TransactRequest request;
    request.set_player_id(player);
    request.set_request_id(request_id);
    request.set_exp(1);
    ASSIGN_OR_RETURN(const auto done,
                     rpc::Call(inventories, &Inventories::Transact, request, token));
    return done.inventory().exp();
  }

  // Returns the count of quest 1 afterwards.
  absl::StatusOr<int64_t> ReportKill(const std::string& player, const std::string& request_id) {
    quest::v1::ReportEventsRequest request;
    quest::v1::Event& event = *request.add_events();
    event.set_player_id(player);
    event.set_request_id(request_id);
    event.mutable_kill()->set_monster_id(2);
    event.mutable_kill()->set_count(1);
    ASSIGN_OR_RETURN(const auto done, rpc::Call(quests, &Quests::ReportEvents, request, token));
    return done.changes().empty() ? 0 : KillsIn(done.changes(0));
  }

  template <typename WithQuests>
  static int64_t KillsIn(const WithQuests& message) {
    for (const quest::v1::QuestProgress& quest : message.quests()) {
      if (quest.quest_id() == 1) return quest.goals(0).count();
    }
    return 0;
  }

  Quests quests;
  Inventories inventories;
  const std::string token;
};

}  // namespace madang::bench
