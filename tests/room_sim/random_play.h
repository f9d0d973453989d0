// A crowded little game with every rule in it, and players who do anything at all.

#pragma once

#include <cstdint>
#include <random>

#include "tests/room_sim/scene.h"

namespace madang::sim {

// Players A to G among walls, monsters and props, in the open world. The seed also varies the
// rules.
Scene OpenPlayground(uint32_t seed);

// The same as a match, whose phases are Gather, Open, Hide, HideMore, Hunt and End. In both hiding
// phases a Ghost is concealed from every other role, and may do everything that a player can.
Scene MatchPlayground(uint32_t seed, bool check_views);

// Another version of either: its rules, size, walls, monsters and props all depend on `seed`.
content::ContentPtr OtherPlayground(uint32_t seed, bool is_match);

// One tick's worth of the player's doings, which depend only on `random` and on what it has been
// sent: inputs, a dropped connection, a snapshot, and the inventory's answers.
void PlayAtRandom(Scene& scene, char name, std::mt19937& random);

}  // namespace madang::sim
