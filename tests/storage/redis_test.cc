#include <gmock/gmock.h>

#include <atomic>
#include <csignal>

#include "libs/redis/connection.h"
#include "libs/redis/pubsub.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::redis {
namespace {

using test::Eventually;
using test::IsRefused;
using test::Must;
using test::SharedRedis;
using ::testing::FieldsAre;

Address SharedAddress() { return Must(ParseAddress(SharedRedis().address())); }

TEST(RedisAddress, HasTwoForms) {
  EXPECT_THAT(Must(ParseAddress("unix:/run/r.sock")), FieldsAre("/run/r.sock", "", 0, ""));
  EXPECT_THAT(Must(ParseAddress("redis://cache")), FieldsAre("", "cache", 6379, ""));
  EXPECT_THAT(Must(ParseAddress("redis://:p@s:s@cache:7")), FieldsAre("", "cache", 7, "p@s:s"));
  EXPECT_THAT(Must(ParseAddress("redis://[::1]:7")), FieldsAre("", "::1", 7, ""));
  EXPECT_THAT(Must(ParseAddress("redis://[::1]")), FieldsAre("", "::1", 6379, ""));
  EXPECT_THAT(ParseAddress("unix:/" + std::string(107, 'x')), IsRefused(REASON_INVALID_ARGUMENT));
  for (const char* url : {"", "unix:", "cache:6379", "redis://", "redis://c:0", "redis://c:65536",
                          "redis://c:x", "redis://c/1", "redis://user:pw@c", "redis://@c"}) {
    EXPECT_THAT(ParseAddress(url), IsRefused(REASON_INVALID_ARGUMENT)) << url;
  }
}

TEST(Redis, ArgumentsStayAsTheyAre) {
  Connection connection(SharedAddress());
  const std::string value("%s \r\n\0FLUSHALL", 14);
  ASSERT_OK(connection.Command({"SET", "a key", value}));
  const Reply reply = Must(connection.Command({"MGET", "a key", "no key"}));
  EXPECT_EQ(reply.elements.at(0).text, value);
  EXPECT_EQ(reply.elements.at(1).text, std::nullopt);
  EXPECT_THAT(connection.Command({"INCR", "a key"}), IsRefused(REASON_INTERNAL));
  EXPECT_EQ(Must(connection.Command({"DEL", "a key"})).integer, 1);
}

TEST(Redis, ThePasswordIsSentOnEveryConnect) {
  Connection admin(SharedAddress());
  ASSERT_OK(admin.Command({"CONFIG", "SET", "requirepass", "sesame"}));
  Address address = SharedAddress();
  EXPECT_THAT(Connection(address).Command({"PING"}), IsRefused(REASON_INTERNAL));
  address.password = "sesame";
  Connection connection(address);
  EXPECT_OK(connection.Command({"PING"}));
  EXPECT_OK(admin.Command({"CLIENT", "KILL", "TYPE", "normal"}));
  EXPECT_OK(connection.Command({"PING"}));
  ASSERT_OK(admin.Command({"CONFIG", "SET", "requirepass", ""}));
}

TEST(Redis, AServerThatTakesNoWritesIsAnOutageAndIsDialledAgain) {
  Connection admin(SharedAddress());
  Connection connection(SharedAddress());
  const std::optional<int64_t> first = Must(connection.Command({"CLIENT", "ID"})).integer;
  ASSERT_OK(admin.Command({"CONFIG", "SET", "min-replicas-to-write", "1"}));
  EXPECT_THAT(connection.Command({"EVAL", "redis.call('SET', 'key', 1)", "0"}),
              IsRefused(REASON_UNAVAILABLE));
  ASSERT_OK(admin.Command({"CONFIG", "SET", "min-replicas-to-write", "0"}));
  EXPECT_NE(Must(connection.Command({"CLIENT", "ID"})).integer, first);
}

TEST(Redis, AFrozenServerTimesOutAndHoldsUpNoPublisher) {
  Connection connection(SharedAddress());
  Publisher publisher(SharedAddress(), "frozen");
  ASSERT_OK(connection.Command({"PING"}));
  SharedRedis().Signal(SIGSTOP);
  // Waiting for even a few of these would outlast the test's time limit.
  for (int count = 0; count < 5000; ++count) publisher.Publish("hello");
  EXPECT_THAT(connection.Command({"PING"}), IsRefused(REASON_UNAVAILABLE));
  SharedRedis().Signal(SIGCONT);
  EXPECT_EQ(Must(connection.Command({"ECHO", "late"})).text, "late");
}

TEST(Redis, NoticesFlowOnceTheServerIsThereAndAfterItRestarts) {
  SharedRedis().Kill();
  std::atomic<int> subscriptions = 0;
  std::atomic<int> heard = 0;
  Publisher publisher(SharedAddress(), "news");
  const Subscriber subscriber(
      SharedAddress(), "news",
      {.on_message = [&](absl::string_view message) { heard += message == "hello" ? 1 : 0; },
       .on_subscribed = [&] { ++subscriptions; }});
  for (int life = 1; life <= 2; ++life) {
    SharedRedis().Kill();
    ASSERT_OK(SharedRedis().Start());
    ASSERT_TRUE(Eventually([&] { return subscriptions >= life; }));
    for (int count = 0; count < 50; ++count) publisher.Publish("hello");
    EXPECT_TRUE(Eventually([&] { return heard == 50 * life; })) << heard;
  }
}

}  // namespace
}  // namespace madang::redis
