// One function for each input of the realtime protocol: client.Call(input::Talk(npc)).

#pragma once

#include <absl/strings/string_view.h>

#include <optional>

#include "clients/cpp/replica/replica.h"
#include "libs/base/cell.h"
#include "libs/base/ids.h"
#include "madang/room/v1/room.pb.h"

namespace madang::client::input {

using room::v1::ClientFrame;

ClientFrame Move(room::v1::Direction direction);
ClientFrame Turn(room::v1::Direction direction);
ClientFrame Cast(SkillId skill);
ClientFrame PickUp(Handle loot);
ClientFrame Talk(NpcId npc);
ClientFrame Accept(NpcId npc, QuestId quest);
ClientFrame TurnIn(NpcId npc, QuestId quest, std::optional<ItemId> choice = {});
ClientFrame Abandon(QuestId quest);
ClientFrame Equip(ItemId item);
ClientFrame Unequip(ItemId item);
ClientFrame UseItem(ItemId item);
ClientFrame Buy(NpcId npc, ItemId item, int64_t count = 1, std::optional<int64_t> price = {});
ClientFrame Sell(NpcId npc, ItemId item, int64_t count = 1, std::optional<int64_t> price = {});
ClientFrame Discard(ItemId item, int64_t count = 1);
ClientFrame ClaimMail(std::optional<ItemId> only = {});
ClientFrame Chat(absl::string_view text);
ClientFrame Ready(bool ready = true);
ClientFrame PropState(absl::string_view bytes);
ClientFrame Grab(Handle prop);
ClientFrame Release(std::optional<Cell> cell = {});
ClientFrame UseProp();
ClientFrame Login(absl::string_view device_secret);
ClientFrame Join(absl::string_view token, const room::v1::JoinRoomRequest& room = {});
ClientFrame Leave();

}  // namespace madang::client::input
