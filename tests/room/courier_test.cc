#include "services/room/backend/courier.h"

#include <future>

#include "tests/room/yard.h"
#include "tests/support/files.h"

namespace madang::test {
namespace {

class Couriers : public Yard {
 protected:
  template <typename Request>
  absl::Status SendAsStranger(Request request) {
    request.set_player_id(ada_);
    const room::Services services{
        std::make_shared<rpc::Replicas>(service(Service::kQuest).address()),
        std::make_shared<rpc::Replicas>(service(Service::kInventory).address()), other_tokens_};
    std::promise<absl::Status> ended;
    room::Loop loop;
    room::Courier courier(loop, services,
                          [&](const room::Outcome& outcome) { ended.set_value(outcome.status); });
    loop.Start();
    courier.Send(request);
    absl::Status status = ended.get_future().get();
    loop.Stop();
    return status;
  }

  TempDir other_keys_;
  std::shared_ptr<const auth::Tokens> other_tokens_ = Must(auth::Tokens::Open(other_keys_.path()));
};

// Otherwise a trade that an earlier attempt made would be told as refused, and the player's client
// would take its own token for bad.
TEST_F(Couriers, AServiceThatRefusesTheRoomsTokenCountsAsDown) {
  for (const absl::Status& status :
       {SendAsStranger(inventory::v1::TransactRequest()), SendAsStranger(quest::v1::Event()),
        SendAsStranger(inventory::v1::BuyRequest()),
        SendAsStranger(quest::v1::TurnInQuestRequest())}) {
    EXPECT_THAT(status, IsRefused(REASON_UNAVAILABLE));
    EXPECT_THAT(std::string(status.message()), testing::HasSubstr("refused the room"));
  }
}

}  // namespace
}  // namespace madang::test
