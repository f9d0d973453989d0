#include "services/room/accounts/vitals.h"

#include <absl/time/time.h>

#include <cstdint>
#include <vector>

namespace madang::room {
namespace {

constexpr absl::string_view kWrite = R"(
  UPDATE room.players
  SET left_at = clock_timestamp(), hp = $3, mp = $4, step_wait_us = $5, cooling_skills = $6,
      cooling_us = $7
  WHERE player_id = $1 AND node = $2)";

constexpr absl::string_view kRead = R"(
  SELECT clock_timestamp(), left_at, hp, mp, step_wait_us, cooling.skill, cooling.us
  FROM room.players LEFT JOIN unnest(cooling_skills, cooling_us) AS cooling (skill, us) ON true
  WHERE player_id = $1 AND left_at IS NOT NULL)";

}  // namespace

void WriteVitals(postgres::Transaction& transaction, const PlayerId& player,
                 const std::string& node, const sim::Vitals& vitals) {
  std::vector<SkillId> skills;
  std::vector<int64_t> waits_us;
  for (const sim::Cooldown& cooldown : vitals.cooldowns) {
    skills.push_back(cooldown.skill);
    waits_us.push_back(cooldown.ready_at.count());
  }
  const int64_t step_wait_us = vitals.next_step_at.count();
  transaction.Execute(kWrite, {player, node, vitals.hp, vitals.mp, step_wait_us, skills, waits_us});
}

std::optional<sim::Vitals> ReadVitals(postgres::Transaction& transaction, const PlayerId& player) {
  std::optional<sim::Vitals> vitals;
  transaction.ForEach(kRead, {player}, [&](const postgres::Row& row) {
    const auto [now, left_at, hp, mp, step_wait_us, skill, wait_us] =
        row.As<absl::Time, absl::Time, int32_t, int32_t, int64_t, std::optional<SkillId>,
               std::optional<int64_t>>();
    if (!vitals) {
      vitals = {.hp = hp,
                .mp = mp,
                .next_step_at = sim::Time(step_wait_us),
                .age = absl::ToChronoMicroseconds(now - left_at)};
    }
    if (skill && wait_us) vitals->cooldowns.push_back({*skill, sim::Time(*wait_us)});
  });
  return vitals;
}

}  // namespace madang::room
