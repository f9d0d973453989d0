#include "services/inventory/reader.h"

#include <memory>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/inventory/rules/bag.h"
#include "services/inventory/tables.h"

namespace madang::inventory {
namespace {

// Each may ask for a whole batch of players.
constexpr size_t kCallsPerQuery = 64;

Belongings AsShown(const content::Content& content, const Belongings& stored) {
  return stored.exists || stored.erasure ? stored : Newcomer(content);
}

absl::StatusOr<std::vector<watch::State>> ReadStates(const content::Content& content,
                                                     postgres::Connection& connection,
                                                     const std::vector<PlayerId>& players) {
  ASSIGN_OR_RETURN(BelongingsByPlayer belongings, LoadBelongings(connection, players));
  std::vector<watch::State> states;
  for (const PlayerId& player : players) {
    const auto response = std::make_shared<v1::WatchResponse>();
    response->set_player_id(player.value());
    *response->mutable_inventory() = Show(content, AsShown(content, belongings[player]));
    states.push_back({response->inventory().version(), response});
  }
  return states;
}

}  // namespace

Reader::Reader(const content::Live& content, std::string database_url)
    : content_(content),
      connection_(std::move(database_url)),
      batcher_({.max_batch = kCallsPerQuery},
               [this](size_t /*lane*/, const std::vector<Job>& jobs) { ReadAll(jobs); }) {}

void Reader::Read(std::vector<PlayerId> players, Done done) {
  Job job{std::move(players), std::move(done)};
  if (!batcher_.Submit(PlayerId(), job)) {
    job.done(*content_.Get(), Refuse(REASON_BUSY, "too many reads are waiting for the database"));
  }
}

void Reader::ReadAll(const std::vector<Job>& jobs) {
  std::vector<PlayerId> players;
  for (const Job& job : jobs) players.insert(players.end(), job.players.begin(), job.players.end());
  absl::StatusOr<BelongingsByPlayer> belongings = LoadBelongings(connection_, players);
  const content::ContentPtr content = content_.Get();
  for (const Job& job : jobs) {
    if (!belongings.ok()) {
      job.done(*content, belongings.status());
      continue;
    }
    std::vector<Belongings> found;
    for (const PlayerId& player : job.players) {
      found.push_back(AsShown(*content, (*belongings)[player]));
    }
    job.done(*content, std::move(found));
  }
}

watch::Source WatchSource(const content::Live& content, std::string database_url) {
  using Players = std::vector<PlayerId>;
  const auto connection = std::make_shared<postgres::Connection>(std::move(database_url));
  return {
      .read_versions = [=](const Players& players) { return LoadVersions(*connection, players); },
      .read_states =
          [=, &content](const Players& players, const std::vector<int64_t>& /*since*/) {
            return ReadStates(*content.Get(), *connection, players);
          },
  };
}

}  // namespace madang::inventory
