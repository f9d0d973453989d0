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

class Reader {
 public:
  Reader(content::ContentPtr content, const std::string& database_url, InventoryClient& inventory)
      : content_(std::move(content)), connection_(database_url), inventory_(inventory) {}

  absl::StatusOr<std::vector<int64_t>> ReadVersions(const std::vector<PlayerId>& players) {
    ASSIGN_OR_RETURN(const std::vector<watch::State> states, Read(/*all_quests=*/false, players));
    std::vector<int64_t> versions;
    for (const watch::State& state : states) versions.push_back(state.version);
    return versions;
  }

  absl::StatusOr<std::vector<watch::State>> Read(bool all_quests,
                                                 const std::vector<PlayerId>& players) {
    ASSIGN_OR_RETURN(const QuestLogs logs, Load(all_quests, players));
    std::vector<std::shared_ptr<v1::WatchResponse>> responses;
    std::vector<PlayerId> holders;
    for (const PlayerId& player : players) {
      v1::WatchResponse& response = *responses.emplace_back(std::make_shared<v1::WatchResponse>());
      response.set_player_id(player.value());
      response.set_version(logs.at(player).version);
      *response.mutable_quests() = DescribeAll(*content_, logs.at(player));
      if (NeedsHoldings(response.quests())) holders.push_back(player);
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

 private:
  absl::StatusOr<QuestLogs> Load(bool all_quests, const std::vector<PlayerId>& players) {
    std::vector<Wanted> wanted;
    for (const PlayerId& player : players) wanted.push_back({player, all_quests});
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

  const content::ContentPtr content_;
  postgres::Connection connection_;
  InventoryClient& inventory_;
  absl::Time paused_until_;
};

}  // namespace

watch::Source WatchSource(content::ContentPtr content, const std::string& database_url,
                          InventoryClient& inventory) {
  const auto reader = std::make_shared<Reader>(std::move(content), database_url, inventory);
  return {.read_versions = std::bind_front(&Reader::ReadVersions, reader),
          .read_states = std::bind_front(&Reader::Read, reader, /*all_quests=*/true)};
}

}  // namespace madang::quest
