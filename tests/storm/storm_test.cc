// Random, racing and repeated calls, through every kind of failure. docs/testing.md says how to
// run a larger one.

#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <gmock/gmock.h>

#include <iostream>
#include <thread>

#include "tests/storm/requests.h"
#include "tests/support/wait.h"

namespace madang::storm {
namespace {

using test::Eventually;
using test::Must;

constexpr int kCallers = 12;
constexpr absl::Duration kPatience = absl::Minutes(2);

int64_t Setting(const char* variable, int64_t otherwise) {
  const char* text = std::getenv(variable);
  if (text != nullptr && (!absl::SimpleAtoi(text, &otherwise) || otherwise < 0)) {
    throw std::runtime_error(absl::StrCat(variable, " must be a whole number"));
  }
  return otherwise;
}

void KeepCalling(const std::stop_token& stop, const Cluster& cluster, Model& model, int64_t seed) {
  std::mt19937 random(seed);
  for (int64_t count = 0; !stop.stop_requested(); ++count) {
    size_t number = model.size();
    if (number > 0 && random() % 4 == 0) {
      // One of the latest is likely still in flight, from another caller.
      number -= 1 + random() % std::min<size_t>(number, random() % 2 == 0 ? kCallers : 500);
    } else {
      number = model.Add(NewRequest(model, absl::StrCat(seed, "-", count), random));
    }
    // A caller gives up after a few tries, and leaves the outcome unknown.
    while (!model.Send(number, cluster.site(random())) && random() % 4 != 0) {
      absl::SleepFor(absl::Milliseconds(20));
    }
  }
}

// Follows every player at one site, opening a new stream whenever one breaks.
class Watcher {
 public:
  Watcher(const Site& site, Model& model)
      : thread_([&](const std::stop_token& stop) {
          while (!stop.stop_requested()) Follow(stop, site, model);
        }) {}

  int64_t VersionOf(const std::string& player) {
    const std::lock_guard lock(mutex_);
    return versions_[player];
  }

 private:
  void Follow(const std::stop_token& stop, const Site& site, Model& model) {
    const auto watch = site.inventory.StartWatch({});
    const std::stop_callback on_stop(stop, [&] { watch->Cancel(); });
    for (size_t watched = 0;;) {
      // Some that are still to come, so that there is always one to hear of.
      if (const auto players = PlayersUpTo(model.size() + 1000); players.size() > watched) {
        watch->Change({players.begin() + std::exchange(watched, players.size()), players.end()});
      }
      const auto state = watch->Next();
      if (!state.ok()) return absl::SleepFor(absl::Milliseconds(100));
      model.Saw(state->player_id(), state->inventory());
      const std::lock_guard lock(mutex_);
      versions_[state->player_id()] = state->inventory().version();
    }
  }

  std::mutex mutex_;
  std::map<std::string, int64_t> versions_;
  std::jthread thread_;
};

TEST(Storm, WhatCallersWereToldIsWhatTheDatabaseHolds) {
  const int64_t seed = Setting("MADANG_STORM_SEED", std::random_device()());
  const int64_t calls = Setting("MADANG_STORM_CALLS", 5000);
  const int64_t faults = Setting("MADANG_STORM_FAULTS", 22);
  std::cout << "MADANG_STORM_SEED=" << seed << std::endl;

  Cluster cluster;
  Model model;
  Watcher watcher(cluster.site(0), model);
  std::map<std::string, int> struck;
  const auto has_pending_claims = [&] {
    return cluster.Sql("SELECT count(*) FROM quest.claims WHERE outcome = 'pending'") != "0";
  };
  {
    std::vector<std::jthread> callers;
    for (int caller = 1; caller <= kCallers; ++caller) {
      callers.emplace_back(KeepCalling, std::cref(cluster), std::ref(model), seed + caller);
    }
    const auto let_them_call = [&](int64_t count) {
      const int64_t goal = model.figures().answered + count;
      for (int64_t answered = 0; (answered = model.figures().answered) < goal;) {
        if (!Eventually([&] { return model.figures().answered > answered; }, kPatience))
          return false;
        absl::SleepFor(absl::Milliseconds(5));
      }
      return true;
    };
    std::mt19937 random(seed);
    for (int fault = 0; fault < std::max<int64_t>(faults, 1); ++fault) {
      ASSERT_TRUE(let_them_call(calls / std::max<int64_t>(faults, 1) + 1)) << "calls have stalled";
      if (fault < faults) ++struck[cluster.Strike(fault, random)];
    }
    cluster.StrandClaims();
    ASSERT_TRUE(let_them_call(300) && Eventually(has_pending_claims, kPatience));
  }
  cluster.Calm();

  // No caller is left to finish a claim, so the sweep must.
  EXPECT_TRUE(Eventually(std::not_fn(has_pending_claims), kPatience)) << "a claim is stuck";
  const std::vector<size_t> abandoned = model.Unsettled();
  for (const size_t number : abandoned) {
    ASSERT_TRUE(Eventually([&] { return model.Send(number, cluster.site(number)); }, kPatience));
  }

  const Site& site = cluster.site(1);
  ASSERT_TRUE(Eventually([&] { return site.IsReachable(); }, kPatience));
  const std::vector<std::string> players = PlayersUpTo(model.size());
  for (const std::string& player : players) {
    model.Verify(player, site);
    const int64_t version = Must(site.inventory.Get(player)).version();
    ASSERT_TRUE(Eventually([&] { return watcher.VersionOf(player) == version; }, kPatience))
        << "the watcher missed a change of " << player;
  }
  EXPECT_THAT(model.violations(), ::testing::IsEmpty());
  const process::Finished audit = cluster.Audit();
  EXPECT_EQ(audit.exit_code, 0) << audit.out << audit.err;

  Model::Figures figures = model.figures();
  for (const std::string& method : Methods()) {
    EXPECT_GT(figures.applied[method], 0) << "the storm is too small to try " << method;
  }
  std::cout << "calls: " << figures.answered << " answered, " << figures.unanswered
            << " left open\n"
            << "requests: " << model.size() << " of " << players.size() << " players, "
            << figures.refused << " refused, " << abandoned.size() << " given up until the end\n"
            << "transactions whose reply was lost after the commit: " << figures.lost_after_commit
            << "\napplied: " << absl::StrJoin(figures.applied, ", ", absl::PairFormatter(" "))
            << "\nfaults: " << absl::StrJoin(struck, ", ", absl::PairFormatter(" ")) << "\nclaims: "
            << cluster.Sql(
                   "SELECT string_agg(outcome || ' ' || count, ', ') FROM (SELECT outcome, "
                   "count(*) FROM quest.claims GROUP BY 1 ORDER BY 1) AS counts")
            << '\n';
}

}  // namespace
}  // namespace madang::storm
