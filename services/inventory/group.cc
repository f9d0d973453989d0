#include "services/inventory/group.h"

#include <absl/time/clock.h>

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"

namespace madang::inventory {

absl::Status Group::Load(postgres::Transaction& transaction, const std::vector<PlayerId>& players,
                         const std::vector<RequestKey>& requests) {
  ASSIGN_OR_RETURN(locked_, LockAndLoad(transaction, players, requests));
  return absl::OkStatus();
}

Result Group::Run(const Command& command) {
  if (std::holds_alternative<v1::ErasePlayerRequest>(command.request)) return Erase(command);
  // The outcomes are gone, so a repeat would be paid again. The erasure answers for all of them.
  if (locked_.belongings[command.player].erasure) {
    return {Refuse(REASON_UNKNOWN_PLAYER, "the player has been erased"), /*stored=*/true};
  }
  const RequestKey key{command.player, command.request_id};
  std::string fingerprint = Fingerprint(command.request);
  if (const auto earlier = locked_.outcomes.find(key); earlier != locked_.outcomes.end()) {
    if (earlier->second.fingerprint != fingerprint) {
      return {Refuse(REASON_REQUEST_ID_REUSED, "the request id was used for another request")};
    }
    return Answer(command, earlier->second, /*replayed=*/true);
  }
  Outcome outcome = Apply(command);
  Result result = Answer(command, outcome, /*replayed=*/false);
  if (result.stored) {
    outcome.fingerprint = std::move(fingerprint);
    outcome.kept = IsKept(command);
    locked_.outcomes.emplace(key, std::move(outcome));
    locked_.new_outcomes.push_back(key);
  }
  return result;
}

void Group::Save(postgres::Transaction& transaction) const {
  inventory::Save(transaction, locked_);
}

Outcome Group::Apply(const Command& command) {
  Belongings& belongings = locked_.belongings[command.player];
  std::optional<Belongings> newcomer;
  if (!belongings.exists) newcomer = Newcomer(content_);
  absl::StatusOr<Entries> entries = Decide(content_, newcomer ? *newcomer : belongings, command);
  if (!entries.ok()) return {.refusal = entries.status()};
  if (newcomer) Create(command, *newcomer);
  if (entries->empty()) return {};

  belongings.PostChange(*entries);
  locked_.postings.push_back({.request = {command.player, command.request_id},
                              .version = belongings.version,
                              .reason = LedgerReason(command.request),
                              .actor = command.actor,
                              .entries = *entries});
  return {.version = belongings.version, .entries = *std::move(entries)};
}

// The kit is a change of its own, so that the command's entries are only what it asked for.
void Group::Create(const Command& command, const Belongings& newcomer) {
  Entries kit;
  for (const auto& [key, count] : newcomer.balances) kit.push_back({key, count});
  Belongings& belongings = locked_.belongings[command.player];
  belongings.exists = true;
  belongings.PostChange(kit);
  locked_.postings.push_back({.request = {command.player, ""},
                              .version = belongings.version,
                              .reason = LedgerReason(v1::CreatePlayerRequest()),
                              .actor = command.actor,
                              .entries = std::move(kit)});
}

Result Group::Erase(const Command& command) {
  Belongings& belongings = locked_.belongings[command.player];
  if (!belongings.erasure) {
    v1::Erasure erasure;
    erasure.set_actor(command.actor);
    *erasure.mutable_time() = ToTimestamp(absl::Now());
    // The version still rises, so that watchers take the empty inventory.
    belongings = {.version = belongings.version + 1, .erasure = std::move(erasure)};
    locked_.erased.push_back(command.player);
  }
  return {Receipt{.erasure = belongings.erasure}, /*stored=*/true};
}

Result Group::Answer(const Command& command, const Outcome& outcome, bool replayed) {
  const bool stored = !command.request_id.empty();
  if (!outcome.refusal.ok()) return {outcome.refusal, stored};
  return {Receipt{.inventory = Show(content_, locked_.belongings[command.player]),
                  .entries = outcome.entries,
                  .replayed = replayed},
          stored};
}

}  // namespace madang::inventory
