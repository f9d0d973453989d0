// The unary methods, each as its steps through the store, the inventory service and the rules.
//
// Thread-safe, and none blocks. Each refuses a malformed request at once. Otherwise it returns OK,
// and later fills `response` and finishes `reply`, until when both messages must live.
// A call takes the content once, and its later steps keep that version.

#pragma once

#include <absl/status/status.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "libs/content/live.h"
#include "libs/rpc/serve.h"
#include "madang/quest/v1/quest_service.pb.h"
#include "services/quest/claims.h"
#include "services/quest/inventory_client.h"
#include "services/quest/rules/progress.h"
#include "services/quest/store.h"

namespace madang::quest {

class Calls {
 public:
  Calls(const content::Live& content, Store& store, InventoryClient& inventory, Claims& claims)
      : content_(content), store_(store), inventory_(inventory), claims_(claims) {}

  absl::Status Run(const v1::TalkToNpcRequest& request, v1::TalkToNpcResponse* response,
                   const rpc::Reply& reply);
  absl::Status Run(const v1::AcceptQuestRequest& request, v1::AcceptQuestResponse* response,
                   const rpc::Reply& reply);
  absl::Status Run(const v1::ReportEventsRequest& request, v1::ReportEventsResponse* response,
                   const rpc::Reply& reply);
  absl::Status Run(const v1::TurnInQuestRequest& request, v1::TurnInQuestResponse* response,
                   const rpc::Reply& reply);
  absl::Status Run(const v1::AbandonQuestRequest& request, v1::AbandonQuestResponse* response,
                   const rpc::Reply& reply);

  // In list_calls.cc.
  absl::Status Run(const v1::ListQuestsRequest& request, v1::ListQuestsResponse* response,
                   const rpc::Reply& reply);
  absl::Status Run(const v1::ListQuestActionsRequest& request,
                   v1::ListQuestActionsResponse* response, const rpc::Reply& reply);

  // In support_calls.cc. `actor` goes on record.
  absl::Status Run(const v1::SetQuestStateRequest& request, const std::string& actor,
                   v1::SetQuestStateResponse* response, const rpc::Reply& reply);
  absl::Status Run(const v1::ErasePlayerRequest& request, const std::string& actor,
                   v1::ErasePlayerResponse* response, const rpc::Reply& reply);

 private:
  struct Shown {
    PlayerId player;
    QuestList* quests;
  };

  // Goes on with the player's inventory if it is `needed`, and at once with a blank one if not.
  void WithInventory(bool needed, const PlayerId& player, const rpc::Reply& reply,
                     std::function<void(const Inventory&)> next);

  // Fills in the lists' hold goals, if they have any, and finishes.
  void FinishWithHoldings(std::vector<Shown> lists, const rpc::Reply& reply);

  void FinishTurnIn(const content::ContentPtr& game, const std::shared_ptr<const Claim>& claim,
                    v1::TurnInQuestResponse* response, const rpc::Reply& reply);

  const content::Live& content_;
  Store& store_;
  InventoryClient& inventory_;
  Claims& claims_;
};

}  // namespace madang::quest
