// A bot's hands and feet. It runs errands one move at a time, and between moves looks after itself:
// it waits out a death, drinks, wears better gear and picks up loot. Every move is chosen afresh
// from the view, so an errand survives whatever happens on the way.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>

#include <optional>
#include <random>

#include "clients/cpp/bot/choices.h"
#include "clients/cpp/bot/narrator.h"
#include "clients/cpp/bot/scouting.h"
#include "clients/cpp/client.h"
#include "clients/cpp/walk/headway.h"
#include "clients/cpp/walk/walker.h"

namespace madang::bot {

class Adventurer {
 public:
  // The client must be in a room. It is observed for as long as this lives.
  Adventurer(client::Client& client, const content::Content& content, Narrator& narrator,
             absl::Duration patience);
  Adventurer(const Adventurer&) = delete;
  Adventurer& operator=(const Adventurer&) = delete;
  ~Adventurer();

  // Repeats `move` until `done`. Refusals that pass by themselves, such as DEAD, are waited out.
  // After `patience` without headway it fails, saying that it got stuck trying to do `errand`.
  absl::Status Pursue(absl::string_view errand, absl::FunctionRef<bool()> done,
                      absl::FunctionRef<absl::Status()> move);

  // Walks to the NPC and calls `deal` there, until `done`.
  absl::Status Visit(NpcId npc, absl::string_view purpose, absl::FunctionRef<bool()> done,
                     absl::FunctionRef<absl::Status()> deal);

  // Moves, for Pursue.

  // Fights a monster that bars the way. At the destination, lingers.
  absl::Status GoTo(const client::Destination& to);
  absl::Status Hunt(const content::Monster& monster);
  absl::Status SetOff(const Means& means);
  // Waits a moment, and hits back if attacked.
  absl::Status Linger();

  absl::Status PutDownProp();

  const client::Walker& walker() const { return walker_; }
  int64_t KillsOf(MonsterId monster) { return kills_[monster]; }
  Needs& needs() { return needs_; }
  // The part of them that the quest at hand asks for.
  Needs& wants() { return wants_; }

 private:
  using Entity = room::v1::Entity;

  const client::Replica& view() const { return client_.view(); }
  void Notice(const room::v1::ServerFrame& frame);

  // Returns whether it made a move.
  absl::StatusOr<bool> LookAfterItself();
  bool IsAtHand(const Entity& thing) const;
  absl::Status Take(const Entity& loot);

  absl::Status Attack(const Entity& monster);
  const content::Skill* ChooseSkill(const Entity& monster) const;
  absl::Status Cast(const content::Skill& skill);
  bool IsReady(const content::Skill& skill) const;

  absl::Status Fetch(const content::v1::Prop& prop);
  absl::Status Approach(Cell cell);
  absl::Status ClearTheWay();
  const Entity* Spot(const Sought& sought);
  // A step toward where it is found, for when none is in view.
  absl::Status Search(const Sought& sought);

  client::Client& client_;
  const content::Content& content_;
  Narrator& narrator_;
  const absl::Duration patience_;
  client::Walker walker_;
  client::Headway headway_;
  std::minstd_rand random_{std::random_device()()};
  Needs needs_;
  Needs wants_;
  absl::flat_hash_map<MonsterId, int64_t> kills_;
  absl::flat_hash_map<SkillId, absl::Time> ready_at_;
  absl::Time next_potion_;
  absl::Time prop_ready_at_;
  std::optional<client::Destination> searching_;
  Sought searching_for_;
  // Handles in view; 0 is nobody.
  client::Handle foe_ = 0;
  client::Handle attacker_ = 0;
  // Another monster, on the cell where the one that is sought should appear.
  client::Handle squatter_ = 0;
  absl::flat_hash_set<client::Handle> loot_tried_;
  // The fewest hit points that a foe has had in this errand.
  uint32_t least_hp_ = 0;
};

}  // namespace madang::bot
