#include <absl/synchronization/notification.h>
#include <gmock/gmock.h>

#include <map>
#include <mutex>
#include <numeric>
#include <string>
#include <vector>

#include "libs/base/batcher.h"
#include "libs/base/cell.h"
#include "libs/base/ids.h"
#include "libs/base/refusal.h"
#include "libs/base/times.h"
#include "tests/support/matchers.h"

namespace madang {
namespace {

using test::IsRefused;
using testing::ElementsAre;

TEST(Refusal, EveryReasonHasAStatusCodeAndSurvivesTheRoundTrip) {
  const auto* reasons = refusal::v1::Reason_descriptor();
  for (int index = 1; index < reasons->value_count(); ++index) {
    const auto reason = static_cast<Reason>(reasons->value(index)->number());
    const absl::Status status = Refuse(reason, "no");
    EXPECT_NE(status.code(), absl::StatusCode::kUnknown) << ReasonName(reason);
    EXPECT_EQ(ReasonOf(status), reason);
  }
  EXPECT_EQ(Refuse(REASON_BAG_FULL, "no").code(), absl::StatusCode::kFailedPrecondition);
  EXPECT_EQ(ReasonName(REASON_BAG_FULL), "BAG_FULL");
}

TEST(PlayerId, IsAnyShortPrintableText) {
  EXPECT_OK(ParsePlayerId("다람쥐'; --"));
  EXPECT_THAT(ParsePlayerId(""), IsRefused(REASON_INVALID_ARGUMENT));
  EXPECT_THAT(ParsePlayerId(std::string("a\0b", 3)), IsRefused(REASON_INVALID_ARGUMENT));
  EXPECT_THAT(ParsePlayerId("\xb4\xd9"), IsRefused(REASON_INVALID_ARGUMENT));
  EXPECT_THAT(ParsePlayerId(std::string(129, 'a')), IsRefused(REASON_LIMIT_EXCEEDED));
}

TEST(Distance, DoesNotWrap) { EXPECT_EQ(Distance({INT32_MAX, 0}, {INT32_MIN, 0}), UINT32_MAX); }

TEST(Batcher, KeepsEachPlayersOrder) {
  using Job = std::pair<int, int>;
  std::mutex mutex;
  std::map<int, std::vector<int>> seen;
  Batcher<Job> batcher({.lanes = 4, .max_batch = 7}, [&](size_t, std::vector<Job>& jobs) {
    const std::lock_guard lock(mutex);
    for (const auto& [player, number] : jobs) seen[player].push_back(number);
  });
  std::vector<int> numbers(200);
  std::iota(numbers.begin(), numbers.end(), 0);
  for (const int number : numbers) {
    for (int player = 0; player < 10; ++player) {
      Job job(player, number);
      ASSERT_TRUE(batcher.Submit(PlayerId(std::to_string(player)), job));
    }
  }
  batcher.Stop();
  for (int player = 0; player < 10; ++player) EXPECT_EQ(seen[player], numbers);
}

TEST(Batcher, GathersWhatWaitsAndRefusesPastItsBound) {
  absl::Notification started;
  absl::Notification resume;
  std::vector<size_t> sizes;
  Batcher<int> batcher({.max_waiting_per_lane = 3}, [&](size_t, std::vector<int>& jobs) {
    sizes.push_back(jobs.size());
    if (!started.HasBeenNotified()) started.Notify();
    resume.WaitForNotification();
  });
  const PlayerId ada("ada");
  int job = 0;
  EXPECT_TRUE(batcher.Submit(ada, job));
  started.WaitForNotification();
  for (int waiting = 0; waiting < 3; ++waiting) EXPECT_TRUE(batcher.Submit(ada, job));
  EXPECT_FALSE(batcher.Submit(ada, job));
  resume.Notify();
  batcher.Stop();
  EXPECT_THAT(sizes, ElementsAre(1, 3));
  EXPECT_FALSE(batcher.Submit(ada, job));
}

TEST(Times, ATimestampIsNoFinerThanWhatIsStored) {
  EXPECT_EQ(ToTimestamp(absl::FromUnixNanos(1'058'000'553)).nanos(), 58'000'000);
}

}  // namespace
}  // namespace madang
