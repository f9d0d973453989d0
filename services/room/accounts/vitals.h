// A player's HP, MP and cooldowns between stays in the world. Blocking, for work off the loop.

#pragma once

#include <optional>
#include <string>

#include "libs/base/ids.h"
#include "libs/postgres/connection.h"
#include "services/room/sim/players.h"

namespace madang::room {

// Does nothing unless `node` has the player.
void WriteVitals(postgres::Transaction& transaction, const PlayerId& player,
                 const std::string& node, const sim::Vitals& vitals);

// Their age is by the database's clock. None for a player who has never left the world.
std::optional<sim::Vitals> ReadVitals(postgres::Transaction& transaction, const PlayerId& player);

}  // namespace madang::room
