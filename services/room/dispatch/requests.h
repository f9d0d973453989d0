// Puts what happens in a room into the services' words. The outbox adds the player and the id.

#pragma once

#include <cstdint>
#include <string>

#include "libs/base/ids.h"
#include "libs/content/content.h"
#include "services/room/backend/courier.h"
#include "services/room/sim/request.h"

namespace madang::room {

// `reason` is for the ledger.
inventory::v1::TransactRequest GainExp(int64_t exp, std::string reason);
inventory::v1::TransactRequest GiveItem(ItemId item, int64_t count, std::string reason);
inventory::v1::TransactRequest TakeItem(ItemId item, int64_t count, std::string reason);
inventory::v1::TransactRequest PayReward(const content::v1::Reward& reward, std::string reason);

quest::v1::Event KillEvent(MonsterId monster, bool assist = false);
quest::v1::Event EnterEvent(PlaceId place);
quest::v1::Event TalkEvent(NpcId npc);
quest::v1::Event NamedEvent(std::string name);

// With the position that the room simulates, so that the quest service checks the reach.
BackendRequest RequestFor(const sim::Errand& errand, PlaceId map);

}  // namespace madang::room
