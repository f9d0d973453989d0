#include "clients/cpp/input.h"

#include <string>

namespace madang::client::input {
namespace {

room::v1::Trade TradeOf(NpcId npc, ItemId item, int64_t count, std::optional<int64_t> price) {
  room::v1::Trade trade;
  trade.set_npc_id(npc.value());
  trade.set_item_id(item.value());
  trade.set_count(count);
  if (price) trade.set_expected_price(*price);
  return trade;
}

}  // namespace

ClientFrame Move(room::v1::Direction direction) {
  ClientFrame frame;
  frame.set_move(direction);
  return frame;
}

ClientFrame Turn(room::v1::Direction direction) {
  ClientFrame frame;
  frame.set_turn(direction);
  return frame;
}

ClientFrame Cast(SkillId skill) {
  ClientFrame frame;
  frame.set_cast(skill.value());
  return frame;
}

ClientFrame PickUp(Handle loot) {
  ClientFrame frame;
  frame.set_pick_up(loot);
  return frame;
}

ClientFrame Talk(NpcId npc) {
  ClientFrame frame;
  frame.set_talk(npc.value());
  return frame;
}

ClientFrame Accept(NpcId npc, QuestId quest) {
  ClientFrame frame;
  frame.mutable_accept()->set_npc_id(npc.value());
  frame.mutable_accept()->set_quest_id(quest.value());
  return frame;
}

ClientFrame TurnIn(NpcId npc, QuestId quest, std::optional<ItemId> choice) {
  ClientFrame frame;
  frame.mutable_turn_in()->set_npc_id(npc.value());
  frame.mutable_turn_in()->set_quest_id(quest.value());
  if (choice) frame.mutable_turn_in()->set_choice_item_id(choice->value());
  return frame;
}

ClientFrame Abandon(QuestId quest) {
  ClientFrame frame;
  frame.set_abandon(quest.value());
  return frame;
}

ClientFrame Equip(ItemId item) {
  ClientFrame frame;
  frame.set_equip(item.value());
  return frame;
}

ClientFrame Unequip(ItemId item) {
  ClientFrame frame;
  frame.set_unequip(item.value());
  return frame;
}

ClientFrame UseItem(ItemId item) {
  ClientFrame frame;
  frame.set_use_item(item.value());
  return frame;
}

ClientFrame Buy(NpcId npc, ItemId item, int64_t count, std::optional<int64_t> price) {
  ClientFrame frame;
  *frame.mutable_buy() = TradeOf(npc, item, count, price);
  return frame;
}

ClientFrame Sell(NpcId npc, ItemId item, int64_t count, std::optional<int64_t> price) {
  ClientFrame frame;
  *frame.mutable_sell() = TradeOf(npc, item, count, price);
  return frame;
}

ClientFrame Discard(ItemId item, int64_t count) {
  ClientFrame frame;
  frame.mutable_discard()->set_item_id(item.value());
  frame.mutable_discard()->set_count(count);
  return frame;
}

ClientFrame ClaimMail(std::optional<ItemId> only) {
  ClientFrame frame;
  room::v1::ClaimMail& claim = *frame.mutable_claim_mail();
  if (only) claim.set_item_id(only->value());
  return frame;
}

ClientFrame Chat(absl::string_view text) {
  ClientFrame frame;
  frame.set_chat(std::string(text));
  return frame;
}

ClientFrame Ready(bool ready) {
  ClientFrame frame;
  frame.set_ready(ready);
  return frame;
}

ClientFrame PropState(absl::string_view bytes) {
  ClientFrame frame;
  frame.set_prop_state(std::string(bytes));
  return frame;
}

ClientFrame Grab(Handle prop) {
  ClientFrame frame;
  frame.set_grab(prop);
  return frame;
}

ClientFrame Release(std::optional<Cell> cell) {
  ClientFrame frame;
  room::v1::Release& release = *frame.mutable_release();
  if (cell) {
    release.set_x(cell->x);
    release.set_y(cell->y);
  }
  return frame;
}

ClientFrame UseProp() {
  ClientFrame frame;
  frame.mutable_use_prop();
  return frame;
}

ClientFrame Login(absl::string_view device_secret) {
  ClientFrame frame;
  frame.mutable_login()->set_device_secret(std::string(device_secret));
  return frame;
}

ClientFrame Join(absl::string_view token, const room::v1::JoinRoomRequest& room) {
  ClientFrame frame;
  frame.mutable_join()->set_token(std::string(token));
  *frame.mutable_join()->mutable_room() = room;
  return frame;
}

ClientFrame Leave() {
  ClientFrame frame;
  frame.mutable_leave();
  return frame;
}

}  // namespace madang::client::input
