// WebSocket's own rules, tried with frames that the client libraries never send.

#include "services/room/transport/websocket.h"

#include <cstdint>
#include <string>

#include "tests/room/yard.h"
#include "tests/stack/http.h"

namespace madang::test {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

constexpr uint8_t kFinal = 0x80;
constexpr uint8_t kContinuation = 0;
constexpr uint8_t kText = 1;
constexpr uint8_t kClose = 8;
constexpr uint8_t kPing = 9;

// Of up to 125 bytes, under a mask of zeros.
std::string Frame(uint8_t first, const std::string& payload) {
  const std::string head = {static_cast<char>(first), static_cast<char>(0x80 | payload.size())};
  return head + std::string(4, '\0') + payload;
}

std::string Code(int code) { return {static_cast<char>(code >> 8), static_cast<char>(code & 255)}; }

class WebSocket : public Yard {
 protected:
  // All that the server sends before it ends the connection.
  static std::string AnswerTo(const std::string& frames) {
    HttpClient http(stack().http_address());
    http.Send(http.Request("GET", "/play",
                           {{"Connection", "upgrade"},
                            {"Upgrade", "websocket"},
                            {"Sec-WebSocket-Version", "13"},
                            {"Sec-WebSocket-Key", "MDEyMzQ1Njc4OWFiY2RlZg=="}}));
    EXPECT_EQ(http.Receive().status, 101);
    http.Send(frames);
    return http.ReceiveRest();
  }
};

TEST(WebSocketHeader, GivesTheSizeInAsFewBytesAsItCan) {
  using namespace std::string_literals;
  const auto header = [](uint64_t size) {
    std::string bytes;
    room::AppendHeader(WSLAY_BINARY_FRAME, size, bytes);
    return bytes;
  };
  EXPECT_EQ(header(125), "\x82\x7d"s);
  EXPECT_EQ(header(126), "\x82\x7e\x00\x7e"s);
  EXPECT_EQ(header(65'535), "\x82\x7e\xff\xff"s);
  EXPECT_EQ(header(65'536), "\x82\x7f\x00\x00\x00\x00\x00\x01\x00\x00"s);
}

TEST_F(WebSocket, TakesFragmentsAnswersPingsAndEchoesAClose) {
  EXPECT_THAT(AnswerTo(Frame(kText, R"({"seq": 7, )") + Frame(kFinal | kPing, "knock") +
                       Frame(kFinal | kContinuation, R"("leave": {}})") +
                       Frame(kFinal | kClose, Code(1000))),
              AllOf(StartsWith("\x8a\x05knock"), HasSubstr(R"("seq":7)"), EndsWith(Code(1000))));
}

TEST_F(WebSocket, ClosesWithTheCodeOfWhatWasWrong) {
  EXPECT_THAT(AnswerTo("\x81\x02{}"), EndsWith(Code(1002)));
  EXPECT_THAT(AnswerTo(Frame(kFinal | kText, "\xff")), EndsWith(Code(1007)));
  const std::string one_mib = {'\x82', '\xff', 0, 0, 0, 0, 0, 0x10, 0, 0, 0, 0, 0, 0};
  EXPECT_THAT(AnswerTo(one_mib + std::string(40'000, 'x')), EndsWith(Code(1009)));
}

TEST_F(WebSocket, CutsOffEndlessFragmentsAndFloodsOfPings) {
  std::string fragments = Frame(kText, " ");
  std::string pings;
  for (int count = 0; count < 1000; ++count) {
    fragments += Frame(kContinuation, " ");
    pings += Frame(kFinal | kPing, "");
  }
  // Neither waits for the handshake's time limit, which would say goodbye.
  EXPECT_THAT(AnswerTo(fragments), IsEmpty());
  EXPECT_THAT(AnswerTo(pings), IsEmpty());
  Enter(ada_);
}

}  // namespace
}  // namespace madang::test
