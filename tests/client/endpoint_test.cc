#include "clients/cpp/endpoint.h"

#include <absl/strings/str_cat.h>
#include <gtest/gtest.h>

namespace madang::client {
namespace {

std::string Follow(const std::string& target, Transport transport) {
  room::v1::Redirect redirect;
  *(transport == Transport::kGrpc ? redirect.mutable_grpc_address()
                                  : redirect.mutable_websocket_url()) = target;
  const absl::StatusOr<Endpoint> endpoint = Endpoint::Of(redirect, transport);
  return endpoint.ok() ? absl::StrCat(endpoint->Address(), " ", endpoint->path) : "refused";
}

TEST(Endpoint, ComesFromTheRedirectsAddressForItsTransport) {
  EXPECT_EQ(Follow("room-2:7400", Transport::kGrpc), "room-2:7400 /play");
  EXPECT_EQ(Follow("ws://10.0.0.2:7403/play", Transport::kJsonWebSocket), "10.0.0.2:7403 /play");
  EXPECT_EQ(Follow("ws://game.test/2/play", Transport::kBinaryWebSocket), "game.test:80 /2/play");
}

TEST(Endpoint, RefusesARedirectThatItCannotFollow) {
  for (const char* address : {"", "room-2", ":7400", "room-2:x", "room-2:70000"}) {
    EXPECT_EQ(Follow(address, Transport::kGrpc), "refused") << address;
  }
  for (const char* url : {"", "wss://game.test/play", "ws://game.test", "ws:///play"}) {
    EXPECT_EQ(Follow(url, Transport::kBinaryWebSocket), "refused") << url;
  }
}

}  // namespace
}  // namespace madang::client
