// The room's way to the quest and inventory services. Thread-safe.

#pragma once

#include <memory>
#include <string>

#include "libs/auth/tokens.h"
#include "libs/rpc/replicas.h"
#include "madang/inventory/v1/inventory_service.grpc.pb.h"
#include "madang/quest/v1/quest_service.grpc.pb.h"

namespace madang::room {

struct Services {
  std::shared_ptr<const rpc::Replicas> quest;
  std::shared_ptr<const rpc::Replicas> inventory;
  std::shared_ptr<const auth::Tokens> tokens;

  auto QuestStub() const { return quest->Stub<quest::v1::QuestService>(); }
  auto InventoryStub() const { return inventory->Stub<inventory::v1::InventoryService>(); }
  std::string Token() const { return tokens->ForOwn(auth::OwnService::kRoom); }
};

}  // namespace madang::room
