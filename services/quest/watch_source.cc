#include "services/quest/watch_source.h"

#include <absl/time/clock.h>

#include <memory>
#include <utility>
#include <vector>

#include "libs/base/status_macros.h"
#include "madang/quest/v1/quest_service.pb.h"
#include "services/quest/rules/progress.h"
#include "services/quest/tables.h"

namespace madang::quest {
namespace {

// The hub has one thread for all watchers, so a silent inventory service gets little of its time.
constexpr absl::Duration kInventoryTimeout = absl::Seconds(1);
constexpr absl::Duration kPauseAfterFailure = absl::Seconds(2);

// The hub's version is the log's, with the bag's in the low bits while a hold goal shows it. A sum
// would fall when the last hold goal ends.
constexpr int kBagVersionBits = 32;

// What has changed after version `since`, and the quests that the bag may have changed.
std::shared_ptr<v1::WatchResponse> NewsOf(const Content& content, const QuestLog& log,
                                          int64_t since) {
  auto news = std::make_shared<v1::WatchResponse>();
  news->set_player_id(log.player.value());
  news->set_version(log.version);
  news->set_whole(since < 0 || log.erasure.has_value());
  for (const auto& [id, entry] : log.entries) {
    const Quest* quest = entry.state == QUEST_STATE_ACTIVE ? content.FindQuest(id) : nullptr;
    if (entry.version > since || (quest != nullptr && HasHoldGoal(*quest))) {
      *news->add_quests() = Describe(content, id, entry);
    }
  }
  return news;
}

class Reader {
 public:
  Reader(const content::Live& content, const std::string& database_url, InventoryClient& inventory)
      : content_(content), connection_(database_url), inventory_(inventory) {}

  absl::StatusOr<std::vector<int64_t>> ReadVersions(const std::vector<PlayerId>& players) {
    std::vector<Wanted> wanted;
    for (const PlayerId& player : players) wanted.push_back({.player = player});
    ASSIGN_OR_RETURN(const std::vector<watch::State> states, Read(wanted));
    std::vector<int64_t> versions;
    for (const watch::State& state : states) versions.push_back(state.version);
    return versions;
  }

  absl::StatusOr<std::vector<watch::State>> ReadStates(const std::vector<PlayerId>& players,
                                                       const std::vector<int64_t>& since) {
    std::vector<Wanted> wanted;
    for (size_t index = 0; index < players.size(); ++index) {
      // The shift leaves -1 as it is.
      wanted.push_back({.player = players[index], .closed_since = since[index] >> kBagVersionBits});
    }
    return Read(wanted);
  }

 private:
  absl::StatusOr<std::vector<watch::State>> Read(const std::vector<Wanted>& wanted) {
    ASSIGN_OR_RETURN(const QuestLogs logs, Load(wanted));
    const content::ContentPtr content = content_.Get();
    std::vector<std::shared_ptr<v1::WatchResponse>> responses;
    std::vector<PlayerId> holders;
    for (const Wanted& part : wanted) {
      const QuestLog& log = logs.at(part.player);
      responses.push_back(NewsOf(*content, log, part.closed_since.value_or(log.version)));
      if (NeedsHoldings(responses.back()->quests())) holders.push_back(part.player);
    }

    const std::vector<Inventory> bags = ReadBags(holders);
    auto bag = bags.begin();
    std::vector<watch::State> states;
    for (const auto& response : responses) {
      const int64_t version = response->version() << kBagVersionBits;
      if (!NeedsHoldings(response->quests())) {
        states.push_back({version, response});
      } else if (bag == bags.end()) {
        states.push_back({.version = -1});
      } else {
        CountHoldings(*bag, *response->mutable_quests());
        states.push_back({version + (bag++)->version(), response});
      }
    }
    return states;
  }

  absl::StatusOr<QuestLogs> Load(const std::vector<Wanted>& wanted) {
    QuestLogs logs;
    const auto load = [&](postgres::Transaction& transaction) -> absl::Status {
      ASSIGN_OR_RETURN(logs, LoadLogs(transaction, wanted));
      return absl::OkStatus();
    };
    RETURN_IF_ERROR(connection_.InTransaction(load, postgres::Access::kSnapshot));
    return logs;
  }

  // Empty while the inventory service is out.
  std::vector<Inventory> ReadBags(const std::vector<PlayerId>& players) {
    if (absl::Now() < paused_until_) return {};
    absl::StatusOr<std::vector<Inventory>> bags = inventory_.ReadNow(players, kInventoryTimeout);
    if (bags.ok()) return *std::move(bags);
    paused_until_ = absl::Now() + kPauseAfterFailure;
    return {};
  }

  const content::Live& content_;
  postgres::Connection connection_;
  InventoryClient& inventory_;
  absl::Time paused_until_;
};

}  // namespace

watch::Source WatchSource(const content::Live& content, const std::string& database_url,
                          InventoryClient& inventory) {
  const auto reader = std::make_shared<Reader>(content, database_url, inventory);
  return {.read_versions = std::bind_front(&Reader::ReadVersions, reader),
          .read_states = std::bind_front(&Reader::ReadStates, reader)};
}

}  // namespace madang::quest
