// How calls follow the replicas behind one name.

#include "libs/rpc/replicas.h"

#include <atomic>
#include <csignal>
#include <list>

#include "libs/process/system.h"
#include "tests/inventory/client.h"
#include "tests/limits/name_server.h"
#include "tests/limits/served.h"
#include "tests/stack/must.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using inventory::v1::InventoryService;

constexpr char kHostA[] = "127.0.0.1";
constexpr char kHostB[] = "127.0.0.2";

class Replicas : public testing::Test {
 protected:
  Served Start(const std::string& host) const {
    return Served(Service::kInventory, {}, host, first_port_);
  }

  absl::Status Pay(absl::Duration timeout = rpc::kCallTimeout) {
    return rpc::Call(*replicas_.Stub<InventoryService>(), &InventoryService::Stub::Transact,
                     Ask(absl::StrCat("paid", first_port_),
                         {.id = absl::StrCat(++calls_), .give = {{kGold, 1}}}),
                     token_, timeout)
        .status();
  }

  bool GetsAShare(const Served& replica) {
    return Eventually([&] {
      Pay().IgnoreError();
      return replica.Metric(R"(madang_call_seconds_count{method="Transact"})") >= 5;
    });
  }

  bool AllCallsPass() {
    int in_a_row = 0;
    return Eventually(
        [&] { return (in_a_row = Pay(absl::Seconds(1)).ok() ? in_a_row + 1 : 0) == 20; });
  }

  const std::string token_ = Must(Stores().ServiceToken());
  const int first_port_ = Must(process::FindFreePorts(local::kPortCount));
  std::atomic<int> calls_ = 0;
  NameServer names_;
  rpc::Replicas replicas_{names_.Target(local::GrpcPort(first_port_, Service::kInventory))};
};

TEST_F(Replicas, ANewOneGetsAShareAndOneThatStopsFailsNoCall) {
  Served a = Start(kHostA);
  names_.List({kHostA});
  ASSERT_TRUE(GetsAShare(a));
  const Served b = Start(kHostB);
  names_.List({kHostA, kHostB});
  ASSERT_TRUE(GetsAShare(b));

  std::list<std::jthread> callers;
  while (callers.size() < 8) {
    callers.emplace_back([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) ASSERT_OK(Pay());
    });
  }
  EXPECT_EQ(a.process().Stop(SIGTERM), 0);
  const int until = calls_ + 50;
  EXPECT_TRUE(Eventually([&] { return calls_ > until; }));
}

TEST_F(Replicas, CallsLeaveOneThatFallsSilent) {
  Served a = Start(kHostA);
  const Served b = Start(kHostB);
  names_.List({kHostA, kHostB});
  ASSERT_TRUE(GetsAShare(a) && GetsAShare(b));
  a.process().Signal(SIGSTOP);
  EXPECT_TRUE(AllCallsPass());
}

TEST_F(Replicas, CallsFindOneAtAnotherAddressAfterTheNameHasBeenGone) {
  {
    const Served a = Start(kHostA);
    names_.List({kHostA});
    ASSERT_TRUE(GetsAShare(a));
    names_.List({});
  }
  EXPECT_THAT(Pay(), IsRefused(REASON_UNAVAILABLE));
  const Served b = Start(kHostB);
  names_.List({kHostB});
  EXPECT_TRUE(AllCallsPass());
}

}  // namespace
}  // namespace madang::test
