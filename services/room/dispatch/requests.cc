#include "services/room/dispatch/requests.h"

#include <utility>

#include "libs/base/check.h"
#include "libs/content/reward.h"

namespace madang::room {
namespace {

namespace iv = inventory::v1;
namespace qv = quest::v1;

iv::TransactRequest Because(std::string reason) {
  iv::TransactRequest request;
  request.set_reason(std::move(reason));
  return request;
}

template <typename Request>
Request AtNpc(int32_t npc, PlaceId map, Cell cell) {
  Request request;
  request.set_npc_id(npc);
  request.mutable_position()->set_map_id(map.value());
  request.mutable_position()->set_x(cell.x);
  request.mutable_position()->set_y(cell.y);
  return request;
}

template <typename Request>
Request ForItem(int32_t item) {
  Request request;
  request.set_item_id(item);
  return request;
}

template <typename Request>
Request ForTrade(const v1::Trade& trade, PlaceId map, Cell cell) {
  auto request = AtNpc<Request>(trade.npc_id(), map, cell);
  request.set_item_id(trade.item_id());
  request.set_count(trade.count());
  if (trade.has_expected_price()) request.set_expected_price(trade.expected_price());
  return request;
}

}  // namespace

iv::TransactRequest GainExp(int64_t exp, std::string reason) {
  iv::TransactRequest request = Because(std::move(reason));
  request.set_exp(exp);
  return request;
}

iv::TransactRequest GiveItem(ItemId item, int64_t count, std::string reason) {
  iv::TransactRequest request = Because(std::move(reason));
  content::SetItem(request.add_give(), item, count);
  return request;
}

iv::TransactRequest TakeItem(ItemId item, int64_t count, std::string reason) {
  iv::TransactRequest request = Because(std::move(reason));
  content::SetItem(request.add_take(), item, count);
  return request;
}

iv::TransactRequest PayReward(const content::v1::Reward& reward, std::string reason) {
  iv::TransactRequest request = Because(std::move(reason));
  content::GiveReward(reward, request);
  return request;
}

qv::Event KillEvent(MonsterId monster, bool assist) {
  qv::Event event;
  event.mutable_kill()->set_monster_id(monster.value());
  event.mutable_kill()->set_count(1);
  event.mutable_kill()->set_assist(assist);
  return event;
}

qv::Event EnterEvent(PlaceId place) {
  qv::Event event;
  event.mutable_enter()->set_place_id(place.value());
  return event;
}

qv::Event TalkEvent(NpcId npc) {
  qv::Event event;
  event.mutable_talk()->set_npc_id(npc.value());
  return event;
}

qv::Event NamedEvent(std::string name) {
  qv::Event event;
  event.mutable_custom()->set_name(std::move(name));
  event.mutable_custom()->set_count(1);
  return event;
}

BackendRequest RequestFor(const sim::Errand& errand, PlaceId map) {
  const v1::ClientFrame& input = errand.input;
  if (input.has_talk()) return AtNpc<qv::TalkToNpcRequest>(input.talk(), map, errand.cell);
  if (input.has_accept()) {
    auto accept = AtNpc<qv::AcceptQuestRequest>(input.accept().npc_id(), map, errand.cell);
    accept.set_quest_id(input.accept().quest_id());
    for (const PlaceId place : errand.places) accept.add_place_ids(place.value());
    return accept;
  }
  if (input.has_turn_in()) {
    auto turn_in = AtNpc<qv::TurnInQuestRequest>(input.turn_in().npc_id(), map, errand.cell);
    turn_in.set_quest_id(input.turn_in().quest_id());
    if (input.turn_in().has_choice_item_id()) {
      turn_in.set_choice_item_id(input.turn_in().choice_item_id());
    }
    return turn_in;
  }
  if (input.has_abandon()) {
    qv::AbandonQuestRequest abandon;
    abandon.set_quest_id(input.abandon());
    return abandon;
  }
  if (input.has_buy()) return ForTrade<iv::BuyRequest>(input.buy(), map, errand.cell);
  if (input.has_sell()) return ForTrade<iv::SellRequest>(input.sell(), map, errand.cell);
  if (input.has_discard()) {
    auto discard = ForItem<iv::DiscardRequest>(input.discard().item_id());
    discard.set_count(input.discard().count());
    return discard;
  }
  if (input.has_claim_mail()) {
    if (!input.claim_mail().has_item_id()) return iv::ClaimMailRequest();
    return ForItem<iv::ClaimMailRequest>(input.claim_mail().item_id());
  }
  if (input.has_equip()) return ForItem<iv::EquipRequest>(input.equip());
  CHECK(input.has_unequip());
  return ForItem<iv::UnequipRequest>(input.unequip());
}

}  // namespace madang::room
