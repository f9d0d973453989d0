// Makes one attempt at a request to the quest or inventory service. Events and transactions that
// wait together travel in one call.

#pragma once

#include <absl/status/status.h>
#include <absl/synchronization/mutex.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "libs/base/batcher.h"
#include "libs/base/ids.h"
#include "libs/rpc/start_call.h"
#include "madang/inventory/v1/inventory_service.pb.h"
#include "madang/quest/v1/quest_service.pb.h"
#include "services/room/backend/services.h"
#include "services/room/loop/loop.h"

namespace madang::room {

using BackendRequest = std::variant<
    inventory::v1::TransactRequest, inventory::v1::EquipRequest, inventory::v1::UnequipRequest,
    inventory::v1::BuyRequest, inventory::v1::SellRequest, inventory::v1::DiscardRequest,
    inventory::v1::ClaimMailRequest, inventory::v1::GetShopRequest,
    inventory::v1::CreatePlayerRequest, quest::v1::Event, quest::v1::TalkToNpcRequest,
    quest::v1::AcceptQuestRequest, quest::v1::TurnInQuestRequest, quest::v1::AbandonQuestRequest>;

// How an attempt ended, with the parts of the answer that the request has.
struct Outcome {
  PlayerId player;
  // An outage (absl::IsUnavailable) leaves open whether the request was carried out.
  absl::Status status;
  std::optional<inventory::v1::Inventory> inventory;
  std::optional<quest::v1::PlayerChanges> quests;
  std::optional<quest::v1::NpcDialogue> dialogue;
  std::optional<inventory::v1::Shop> shop;
};

class Courier {
 public:
  // `deliver` runs on the loop, once for each Send.
  Courier(Loop& loop, const Services& services, std::function<void(Outcome)> deliver);

  // Waits for the attempts under way.
  ~Courier();

  // Never blocks. Requests may overtake each other, so send one of a player's at a time.
  void Send(const BackendRequest& request);

 private:
  template <typename Request>
  void Enqueue(Batcher<Request>& batcher, Request request);
  template <typename Stub, typename Async, typename Request, typename Response>
  void CallAlone(Stub stub, rpc::AsyncMethod<Async, Request, Response> method,
                 const Request& request);

  void Transact(const std::vector<inventory::v1::TransactRequest>& requests);
  void Report(std::span<const quest::v1::Event> events);
  void Deliver(std::vector<Outcome> outcomes);

  Loop& loop_;
  const Services& services_;
  const std::function<void(Outcome)> deliver_;
  absl::Mutex mutex_;
  int lone_calls_ = 0;
  // One for each service, so that neither waits for the other.
  Batcher<inventory::v1::TransactRequest> transactions_;
  Batcher<quest::v1::Event> events_;
};

}  // namespace madang::room
