// Queues each player's inputs, and applies them strictly in order.

#pragma once

#include <absl/status/status.h>

#include <cstddef>

#include "madang/room/v1/room.pb.h"
#include "services/room/sim/world.h"

namespace madang::sim {

inline constexpr size_t kMaxWaitingInputs = 64;
inline constexpr size_t kMaxChatBytes = 256;

// `target` is what the input's handle meant on arrival: Viewer::TargetOf(input). Refuses with
// REASON_RATE_LIMITED when the queue is full; every other refusal is a Reply of a later tick.
absl::Status QueueInput(World& world, EntityId player, const v1::ClientFrame& input,
                        EntityId target);

// Applies the player's inputs, up to the first move that its speed does not yet allow.
void ApplyInputs(World& world, Player& player);

}  // namespace madang::sim
