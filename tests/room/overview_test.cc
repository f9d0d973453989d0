// What operators are shown of a node.

#include <optional>
#include <string>
#include <vector>

#include "libs/base/times.h"
#include "libs/rpc/client.h"
#include "madang/operations/v1/operations_service.grpc.pb.h"
#include "madang/overview/v1/overview_service.grpc.pb.h"
#include "tests/room/yard.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

namespace v1 = overview::v1;
using Stub = v1::OverviewService::Stub;

class Overview : public Yard {
 protected:
  template <typename Service, typename Request, typename Response>
  static absl::StatusOr<Response> Ask(
      grpc::Status (Service::*method)(grpc::ClientContext*, const Request&, Response*),
      const Request& request,
      const std::string& address = service(local::Service::kRoom).address()) {
    Service stub(rpc::Connect(address));
    return rpc::Call(stub, method, request, Must(stack().ServiceToken()));
  }

  static Client OpenMatch() {
    room::v1::JoinRoomRequest request;
    request.set_mode("duel");
    request.set_invite_only(true);
    Client client = Must(Client::Connect(OptionsFor(NewId("host"))));
    Must(client.Join(request));
    return client;
  }

  static std::string IdOfNodeAt(const std::string& address) {
    std::string id;
    EXPECT_TRUE(Eventually([&] {
      const auto listed = Must(Ask(&operations::v1::OperationsService::Stub::ListNodes,
                                   operations::v1::ListNodesRequest(), address));
      for (const auto& node : listed.nodes()) {
        if (node.address() == address) id = node.id();
      }
      return !id.empty();
    }));
    return id;
  }
};

TEST_F(Overview, PagesListEachRoomOnceOldestFirst) {
  std::vector<Client> hosts;
  std::vector<std::string> opened;
  for (int count = 0; count < 5; ++count) {
    opened.push_back(hosts.emplace_back(OpenMatch()).view().room().room_code());
  }
  for (int size = 1; size <= 6; ++size) {
    v1::ListRoomsRequest request;
    request.set_page_size(size);
    std::vector<std::string> listed;
    do {
      const v1::ListRoomsResponse page = Must(Ask(&Stub::ListRooms, request));
      EXPECT_THAT(page.rooms_size(), testing::AllOf(testing::Ge(1), testing::Le(size)));
      for (const v1::RoomSummary& room : page.rooms()) listed.push_back(room.info().room_code());
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    EXPECT_EQ(listed, opened) << "in pages of " << size;
  }
}

TEST_F(Overview, RefusesWhatNamesNoPageRoomOrNode) {
  v1::ListRoomsRequest list;
  list.set_page_size(1001);
  EXPECT_THAT(Ask(&Stub::ListRooms, list), IsRefused(REASON_LIMIT_EXCEEDED));
  list.set_page_size(0);
  list.set_page_token("x");
  EXPECT_THAT(Ask(&Stub::ListRooms, list), IsRefused(REASON_INVALID_ARGUMENT));
  v1::GetRoomRequest get;
  get.set_room_id(99);
  EXPECT_THAT(Ask(&Stub::GetRoom, get), IsRefused(REASON_UNKNOWN_ROOM));
  get.set_node_id(IdOfNodeAt(service(Service::kQuest).address()));
  EXPECT_THAT(Ask(&Stub::GetRoom, get), IsRefused(REASON_UNKNOWN_NODE));
}

TEST_F(Overview, ShowsAPlayerWhereItStandsAndWhenItIsAway) {
  std::optional<Client> ada = Enter(ada_);
  Sighted(*ada, ENTITY_KIND_MONSTER);
  v1::GetRoomRequest request;
  request.set_room_id(Must(Ask(&Stub::ListRooms, v1::ListRoomsRequest())).rooms(0).id());
  const v1::GetRoomResponse room = Must(Ask(&Stub::GetRoom, request));
  EXPECT_EQ(room.room().players(), 1);
  const v1::Occupant& first = room.occupants(0);
  EXPECT_EQ(first.player_id(), ada_);
  EXPECT_EQ(first.entity().x(), ada->view().me().x());
  EXPECT_EQ(first.entity().y(), ada->view().me().y());
  EXPECT_FALSE(first.away());
  std::vector<room::v1::EntityKind> kinds;
  for (const v1::Occupant& occupant : room.occupants()) kinds.push_back(occupant.entity().kind());
  EXPECT_THAT(kinds, testing::IsSupersetOf({ENTITY_KIND_MONSTER, ENTITY_KIND_NPC}));

  ada.reset();
  EXPECT_TRUE(Eventually([&] { return Must(Ask(&Stub::GetRoom, request)).occupants(0).away(); }));
}

TEST_F(Overview, AnotherNodePassesTheCallOn) {
  const Client host = OpenMatch();
  local::ServiceProcess& other = *Must(stack().AddReplica(Service::kRoom));
  v1::ListRoomsRequest request;
  EXPECT_EQ(Must(Ask(&Stub::ListRooms, request, other.address())).rooms_size(), 0);

  request.set_node_id(IdOfNodeAt(service(Service::kRoom).address()));
  EXPECT_TRUE(Eventually([&] {
    const auto page = Ask(&Stub::ListRooms, request, other.address());
    return page.ok() && page->rooms_size() == 1 &&
           page->rooms(0).info().room_code() == host.view().room().room_code();
  }));
  other.Stop();
}

TEST_F(Overview, FiguresCountTicksAndAreReadFromWhereTheCallerLeftOff) {
  v1::GetFiguresRequest request;
  v1::GetFiguresResponse figures;
  const auto read_some = [&] {
    figures = Must(Ask(&Stub::GetFigures, request));
    return figures.samples_size() > 0;
  };
  ASSERT_TRUE(Eventually(read_some));
  *request.mutable_after_time() = figures.samples().rbegin()->time();
  ASSERT_TRUE(Eventually(read_some));
  const v1::Sample& sample = figures.samples(0);
  EXPECT_GT(FromTimestamp(sample.time()), FromTimestamp(request.after_time()));
  EXPECT_GT(sample.ticks_per_second(), 0);
  EXPECT_GT(sample.mean_tick_ms(), 0);
  EXPECT_GE(sample.tick_bound_ms(), sample.mean_tick_ms());
  EXPECT_EQ(sample.bytes_per_second(), 0);
}

}  // namespace
}  // namespace madang::test
