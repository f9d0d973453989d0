#include "services/room/backend/courier.h"

#include <absl/container/flat_hash_map.h>

#include <utility>

#include "libs/base/refusal.h"
#include "libs/rpc/client.h"
#include "libs/rpc/status.h"
#include "libs/telemetry/metrics.h"

namespace madang::room {
namespace {

namespace iv = inventory::v1;
namespace qv = quest::v1;

constexpr absl::Duration kTimeout = absl::Seconds(4);

template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

// A service that does not accept the room's own token is as good as down, and says nothing about
// what an earlier attempt did.
absl::Status AsOutage(const absl::Status& status) {
  if (absl::IsUnavailable(status)) return status;
  return Refuse(REASON_UNAVAILABLE, "a service refused the room: ", status.message());
}

bool IsAboutTheRequest(const absl::Status& status) {
  return !absl::IsUnavailable(status) && !absl::IsUnauthenticated(status) &&
         !absl::IsInternal(status);
}

template <typename Response>
Outcome OutcomeOf(PlayerId player, Response& response) {
  Outcome outcome{.player = std::move(player)};
  if constexpr (requires { response.inventory(); }) {
    outcome.inventory = std::move(*response.mutable_inventory());
  } else if constexpr (requires { response.shop(); }) {
    outcome.shop = std::move(*response.mutable_shop());
  } else if constexpr (requires { response.dialogue(); }) {
    outcome.dialogue = std::move(*response.mutable_dialogue());
  } else {
    *outcome.quests.emplace().mutable_quests() = std::move(*response.mutable_quests());
    outcome.quests->set_version(response.version());
  }
  return outcome;
}

Outcome OutcomeOf(PlayerId player, iv::TransactResult& result) {
  if (result.has_applied()) return OutcomeOf(std::move(player), *result.mutable_applied());
  const iv::Refusal& refusal = result.has_refused() ? result.refused() : result.failed();
  const absl::Status status = Refuse(ReasonNamed(refusal.reason()), refusal.message());
  return {.player = std::move(player),
          .status = result.has_refused() || IsAboutTheRequest(status) ? status : AsOutage(status)};
}

}  // namespace

Courier::Courier(Loop& loop, const Services& services, std::function<void(Outcome)> deliver)
    : loop_(loop),
      services_(services),
      deliver_(std::move(deliver)),
      transactions_({}, [this](size_t, auto& requests) { Transact(requests); }),
      events_({}, [this](size_t, auto& events) { Report(events); }) {}

Courier::~Courier() {
  const absl::MutexLock lock(&mutex_);
  mutex_.Await(absl::Condition(+[](int* calls) { return *calls == 0; }, &lone_calls_));
}

template <typename Request>
void Courier::Enqueue(Batcher<Request>& batcher, const PlayerId& player, Request request) {
  if (batcher.Submit(player, request)) return;
  Deliver({{.player = player, .status = Refuse(REASON_BUSY, "too many requests are waiting")}});
}

template <typename Response, typename Request, typename Start>
void Courier::CallAlone(const PlayerId& player, const Request& request, Start start) {
  struct Call {
    std::unique_ptr<grpc::ClientContext> context;
    Request request;
    Response response;
  };
  const auto call = std::make_shared<Call>(rpc::NewContext(services_.Token(), kTimeout), request);
  {
    const absl::MutexLock lock(&mutex_);
    ++lone_calls_;
  }
  start(call->context.get(), &call->request, &call->response,
        [this, call, player](const grpc::Status& status) {
          Deliver({status.ok() ? OutcomeOf(player, call->response)
                               : Outcome{.player = player, .status = rpc::FromGrpc(status)}});
          const absl::MutexLock lock(&mutex_);
          --lone_calls_;
        });
}

void Courier::Send(const PlayerId& player, const BackendRequest& request) {
  const auto bags = [this] { return services_.InventoryStub(); };
  const auto quests = [this] { return services_.QuestStub(); };
  std::visit(
      Overloaded{
          [&](const iv::TransactRequest& transact) { Enqueue(transactions_, player, transact); },
          [&](const qv::Event& event) { Enqueue(events_, player, event); },
          [&](const iv::EquipRequest& equip) {
            CallAlone<iv::EquipResponse>(player, equip,
                                         [&](auto... call) { bags()->async()->Equip(call...); });
          },
          [&](const iv::UnequipRequest& unequip) {
            CallAlone<iv::UnequipResponse>(
                player, unequip, [&](auto... call) { bags()->async()->Unequip(call...); });
          },
          [&](const iv::BuyRequest& buy) {
            CallAlone<iv::BuyResponse>(player, buy,
                                       [&](auto... call) { bags()->async()->Buy(call...); });
          },
          [&](const iv::SellRequest& sell) {
            CallAlone<iv::SellResponse>(player, sell,
                                        [&](auto... call) { bags()->async()->Sell(call...); });
          },
          [&](const iv::DiscardRequest& discard) {
            CallAlone<iv::DiscardResponse>(
                player, discard, [&](auto... call) { bags()->async()->Discard(call...); });
          },
          [&](const iv::ClaimMailRequest& claim) {
            CallAlone<iv::ClaimMailResponse>(
                player, claim, [&](auto... call) { bags()->async()->ClaimMail(call...); });
          },
          [&](const iv::GetShopRequest& look) {
            CallAlone<iv::GetShopResponse>(
                player, look, [&](auto... call) { bags()->async()->GetShop(call...); });
          },
          [&](const iv::CreatePlayerRequest& create) {
            CallAlone<iv::CreatePlayerResponse>(
                player, create, [&](auto... call) { bags()->async()->CreatePlayer(call...); });
          },
          [&](const qv::TalkToNpcRequest& talk) {
            CallAlone<qv::TalkToNpcResponse>(
                player, talk, [&](auto... call) { quests()->async()->TalkToNpc(call...); });
          },
          [&](const qv::AcceptQuestRequest& accept) {
            CallAlone<qv::AcceptQuestResponse>(
                player, accept, [&](auto... call) { quests()->async()->AcceptQuest(call...); });
          },
          [&](const qv::TurnInQuestRequest& turn_in) {
            CallAlone<qv::TurnInQuestResponse>(
                player, turn_in, [&](auto... call) { quests()->async()->TurnInQuest(call...); });
          },
          [&](const qv::AbandonQuestRequest& abandon) {
            CallAlone<qv::AbandonQuestResponse>(
                player, abandon, [&](auto... call) { quests()->async()->AbandonQuest(call...); });
          }},
      request);
}

void Courier::Transact(const std::vector<iv::TransactRequest>& requests) {
  static auto& sizes = BatchSizeMetric("transactions");
  sizes.Observe(static_cast<double>(requests.size()));
  iv::BatchTransactRequest batch;
  batch.mutable_requests()->Add(requests.begin(), requests.end());
  auto response = rpc::Call(*services_.InventoryStub(), &iv::InventoryService::Stub::BatchTransact,
                            batch, services_.Token(), kTimeout);
  if (response.ok() && response->results_size() != batch.requests_size()) {
    response = Refuse(REASON_INTERNAL, "the results do not match the batch");
  }
  std::vector<Outcome> outcomes;
  for (int index = 0; index < batch.requests_size(); ++index) {
    const PlayerId player(batch.requests(index).player_id());
    outcomes.push_back(response.ok()
                           ? OutcomeOf(player, *response->mutable_results(index))
                           : Outcome{.player = player, .status = AsOutage(response.status())});
  }
  Deliver(std::move(outcomes));
}

void Courier::Report(std::span<const qv::Event> events) {
  static auto& sizes = BatchSizeMetric("events");
  sizes.Observe(static_cast<double>(events.size()));
  qv::ReportEventsRequest batch;
  batch.mutable_events()->Add(events.begin(), events.end());
  auto response = rpc::Call(*services_.QuestStub(), &qv::QuestService::Stub::ReportEvents, batch,
                            services_.Token(), kTimeout);
  absl::Status status = response.status();
  if (!status.ok() && !IsAboutTheRequest(status)) {
    status = AsOutage(status);
  } else if (!status.ok() && events.size() > 1) {
    // One bad event refuses the whole call, and must not cost other players their progress.
    for (const qv::Event& event : events) Report({&event, 1});
    return;
  }
  absl::flat_hash_map<std::string, qv::PlayerChanges*> changes;
  if (response.ok()) {
    for (qv::PlayerChanges& each : *response->mutable_changes()) changes[each.player_id()] = &each;
  }
  std::vector<Outcome> outcomes;
  for (const qv::Event& event : events) {
    Outcome& outcome = outcomes.emplace_back(PlayerId(event.player_id()), status);
    if (const auto found = changes.find(event.player_id()); found != changes.end()) {
      outcome.quests = std::move(*found->second);
    }
  }
  Deliver(std::move(outcomes));
}

void Courier::Deliver(std::vector<Outcome> outcomes) {
  loop_.Post([this, outcomes = std::move(outcomes)]() mutable {
    for (Outcome& outcome : outcomes) deliver_(std::move(outcome));
  });
}

}  // namespace madang::room
