#include "services/quest/calls.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/quest/rules/events.h"
#include "services/quest/rules/offers.h"
#include "services/quest/rules/receipts.h"
#include "services/quest/rules/turn_in.h"
#include "services/quest/steps.h"

namespace madang::quest {
namespace {

constexpr int kMaxPlaces = 64;

}  // namespace

absl::Status Calls::Run(const v1::TalkToNpcRequest& request, v1::TalkToNpcResponse* response,
                        const rpc::Reply& reply) {
  const content::ContentPtr game = content_.Get();
  ASSIGN_OR_RETURN(const PlayerId player, ParsePlayerId(request.player_id()));
  ASSIGN_OR_RETURN(const content::Npc* npc, Meet(*game, VisitOf(request)));
  Wanted wanted{.player = player};
  for (const int32_t id : npc->quests()) {
    std::ranges::copy(EntriesToOffer(*game->FindQuest(QuestId(id))),
                      std::back_inserter(wanted.quests));
  }
  const auto log = std::make_shared<QuestLog>();
  const auto read_at = std::make_shared<absl::Time>();
  const auto copy_log = [=](QuestLogs& logs, absl::Time now) {
    *log = logs.at(player);
    *read_at = now;
    return CheckNotErased(*log);
  };
  const auto talk = [=, this] {
    const bool needed = std::ranges::any_of(QuestsAt(*game, *npc, *log), [](const Quest* quest) {
      return NeedsInventoryToOffer(*quest);
    });
    WithInventory(needed, player, reply, [=](const Inventory& inventory) {
      *response->mutable_dialogue() = Talk(*game, *npc, inventory, *read_at, *log);
      reply.Finish(absl::OkStatus());
    });
  };
  store_.Read({{std::move(wanted)}, copy_log, Then(reply, talk)});
  return absl::OkStatus();
}

absl::Status Calls::Run(const v1::AcceptQuestRequest& request, v1::AcceptQuestResponse* response,
                        const rpc::Reply& reply) {
  const content::ContentPtr game = content_.Get();
  ASSIGN_OR_RETURN(Wanted wanted, WantedBy(request));
  if (request.place_ids_size() > kMaxPlaces) {
    return Refuse(REASON_LIMIT_EXCEEDED, "place_ids may hold at most ", kMaxPlaces, " places");
  }
  const QuestId id(request.quest_id());
  const Quest* quest = game->FindQuest(id);
  if (quest != nullptr) wanted.quests = EntriesToOffer(*quest);

  const auto accept = [=, &request](const Inventory& inventory, QuestLogs& logs, absl::Time now) {
    QuestLog& log = logs.at(wanted.player);
    const std::vector<PlaceId> places(request.place_ids().begin(), request.place_ids().end());
    const auto command = [&](QuestList& changed) -> absl::Status {
      RETURN_IF_ERROR(Accept(*game, VisitOf(request), id, places, inventory, now, log));
      changed.Add(Describe(*game, id, log.Find(id)));
      CountHoldings(inventory, changed);
      return absl::OkStatus();
    };
    std::string asked = absl::StrCat("accept quest ", id.value(), " from NPC ", request.npc_id());
    return AnswerOnce(request, std::move(asked), log, response, command);
  };
  WithInventory(quest != nullptr && NeedsInventoryToOffer(*quest), wanted.player, reply,
                [=, this](const Inventory& inventory) {
                  store_.Change({{wanted}, std::bind_front(accept, inventory), ThenFinish(reply)});
                });
  return absl::OkStatus();
}

absl::Status Calls::Run(const v1::ReportEventsRequest& request, v1::ReportEventsResponse* response,
                        const rpc::Reply& reply) {
  const content::ContentPtr game = content_.Get();
  ASSIGN_OR_RETURN(std::vector<Event> events, ParseEvents(*game, request));
  if (events.empty()) {
    reply.Finish(absl::OkStatus());
    return absl::OkStatus();
  }
  std::vector<Wanted> wanted;
  for (const Event& event : events) {
    wanted.push_back({.player = event.player, .request_ids = {event.request_id}});
  }
  auto report = [game, events = std::move(events), response](QuestLogs& logs,
                                                             absl::Time) -> absl::Status {
    ASSIGN_OR_RETURN(*response, Report(*game, events, logs));
    return absl::OkStatus();
  };
  const auto show = [=, this] {
    std::vector<Shown> lists;
    for (v1::PlayerChanges& changes : *response->mutable_changes()) {
      lists.push_back({PlayerId(changes.player_id()), changes.mutable_quests()});
    }
    FinishWithHoldings(std::move(lists), reply);
  };
  store_.Change({std::move(wanted), std::move(report), Then(reply, show)});
  return absl::OkStatus();
}

absl::Status Calls::Run(const v1::TurnInQuestRequest& request, v1::TurnInQuestResponse* response,
                        const rpc::Reply& reply) {
  const content::ContentPtr game = content_.Get();
  ASSIGN_OR_RETURN(const Wanted wanted, WantedBy(request));
  const QuestId id(request.quest_id());
  const Quest* quest = game->FindQuest(id);

  const auto claim = std::make_shared<Claim>();
  const auto begin = [game, id, claim, &request](const Inventory& inventory, QuestLogs& logs,
                                                 absl::Time now) -> absl::Status {
    QuestLog& log = logs.at(PlayerId(request.player_id()));
    std::optional<ItemId> choice;
    if (request.has_choice_item_id()) choice = ItemId(request.choice_item_id());
    const auto command = [&](Receipt& receipt) -> absl::Status {
      ASSIGN_OR_RETURN(receipt.claim,
                       BeginClaim(*game, VisitOf(request), id, choice, inventory, now, log));
      return absl::OkStatus();
    };
    std::string asked = absl::StrCat("turn in quest ", id.value(), " to NPC ", request.npc_id());
    if (choice) absl::StrAppend(&asked, " for item ", choice->value());
    ASSIGN_OR_RETURN(const Receipt receipt,
                     RunOnce(request.request_id(), std::move(asked), log, command));
    *claim = log.claims.at(receipt.claim);
    claim->unsaved = false;
    return absl::OkStatus();
  };
  // The claim leaves this process only once its commit is confirmed.
  const auto pay = Then(reply, [=, this] { FinishTurnIn(game, claim, response, reply); });
  WithInventory(quest != nullptr && HasHoldGoal(*quest), wanted.player, reply,
                [=, this](const Inventory& inventory) {
                  store_.Change({{wanted}, std::bind_front(begin, inventory), pay});
                });
  return absl::OkStatus();
}

absl::Status Calls::Run(const v1::AbandonQuestRequest& request, v1::AbandonQuestResponse* response,
                        const rpc::Reply& reply) {
  const content::ContentPtr game = content_.Get();
  ASSIGN_OR_RETURN(Wanted wanted, WantedBy(request));
  const auto abandon = [game, &request, response](QuestLogs& logs, absl::Time) {
    QuestLog& log = logs.at(PlayerId(request.player_id()));
    const QuestId id(request.quest_id());
    return AnswerOnce(request, absl::StrCat("abandon quest ", id.value()), log, response,
                      [&](QuestList& changed) -> absl::Status {
                        RETURN_IF_ERROR(Abandon(*game, id, log));
                        changed.Add(Describe(*game, id, log.Find(id)));
                        return absl::OkStatus();
                      });
  };
  store_.Change({{std::move(wanted)}, abandon, ThenFinish(reply)});
  return absl::OkStatus();
}

void Calls::WithInventory(bool needed, const PlayerId& player, const rpc::Reply& reply,
                          std::function<void(const Inventory&)> next) {
  if (!needed) return next(Inventory::default_instance());
  inventory_.Read({player}, [reply, next = std::move(next)](const auto& inventories) {
    inventories.ok() ? next(inventories->front()) : reply.Finish(inventories.status());
  });
}

void Calls::FinishWithHoldings(std::vector<Shown> lists, const rpc::Reply& reply) {
  std::erase_if(lists, [](const Shown& list) { return !NeedsHoldings(*list.quests); });
  if (lists.empty()) return reply.Finish(absl::OkStatus());
  std::vector<PlayerId> players;
  for (const Shown& list : lists) players.push_back(list.player);
  inventory_.Read(std::move(players), [lists = std::move(lists), reply](const auto& inventories) {
    for (size_t index = 0; inventories.ok() && index < lists.size(); ++index) {
      CountHoldings((*inventories)[index], *lists[index].quests);
    }
    reply.Finish(inventories.status());
  });
}

void Calls::FinishTurnIn(const content::ContentPtr& game, const std::shared_ptr<const Claim>& claim,
                         v1::TurnInQuestResponse* response, const rpc::Reply& reply) {
  auto answer = [game, response, reply](const absl::StatusOr<Claim>& ended) {
    if (!ended.ok()) return reply.Finish(ended.status());
    absl::StatusOr<v1::TurnInQuestResponse> paid = AnswerFor(*game, *ended);
    if (paid.ok()) *response = std::move(*paid);
    reply.Finish(paid.status());
  };
  claim->outcome ? answer(*claim) : claims_.Finish(claim, std::move(answer));
}

}  // namespace madang::quest
