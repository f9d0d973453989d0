#include "libs/content/visit.h"

#include "libs/base/refusal.h"

namespace madang::content {
namespace {

bool InReach(const Content& content, NpcId npc, const Location& position) {
  const Location* place = content.FindNpcLocation(npc);
  // An NPC on none of the maps stands in the caller's own world, as the player then must.
  if (place == nullptr) return content.FindMap(position.map) == nullptr;
  return place->map == position.map &&
         Distance(place->cell, position.cell) <= content.rules().reach();
}

}  // namespace

absl::StatusOr<const Npc*> Meet(const Content& content, const Visit& visit) {
  const Npc* npc = content.FindNpc(visit.npc);
  if (npc == nullptr) return Refuse(REASON_UNKNOWN_NPC, "there is no NPC ", visit.npc.value());
  if (visit.position && !InReach(content, visit.npc, *visit.position)) {
    return Refuse(REASON_OUT_OF_REACH, "the player is not within ", content.rules().reach(),
                  " cells of NPC ", npc->id());
  }
  return npc;
}

}  // namespace madang::content
