#include "services/room/backend/courier.h"

#include <absl/container/flat_hash_map.h>

#include <utility>

#include "libs/base/overloaded.h"
#include "libs/base/refusal.h"
#include "libs/rpc/client.h"
#include "libs/telemetry/metrics.h"

namespace madang::room {
namespace {

namespace iv = inventory::v1;
namespace qv = quest::v1;

constexpr absl::Duration kTimeout = absl::Seconds(4);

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

Outcome FailureOf(PlayerId player, const absl::Status& status) {
  return {.player = std::move(player),
          .status = absl::IsUnauthenticated(status) ? AsOutage(status) : status};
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
      transactions_({.max_batch = rpc::kMaxBatchEntries},
                    [this](size_t, auto& requests) { Transact(requests); }),
      events_({}, [this](size_t, auto& events) { Report(events); }) {}

Courier::~Courier() {
  const absl::MutexLock lock(&mutex_);
  mutex_.Await(absl::Condition(+[](int* calls) { return *calls == 0; }, &lone_calls_));
}

template <typename Request>
void Courier::Enqueue(Batcher<Request>& batcher, Request request) {
  const PlayerId player(request.player_id());
  if (batcher.Submit(player, request)) return;
  Deliver({{.player = player, .status = Refuse(REASON_BUSY, "too many requests are waiting")}});
}

template <typename Stub, typename Async, typename Request, typename Response>
void Courier::CallAlone(Stub stub, rpc::AsyncMethod<Async, Request, Response> method,
                        const Request& request) {
  {
    const absl::MutexLock lock(&mutex_);
    ++lone_calls_;
  }
  rpc::StartCall(
      *stub, method, rpc::NewContext(services_.Token(), kTimeout), request,
      [this, player = PlayerId(request.player_id())](absl::StatusOr<Response> answer) {
        Deliver({answer.ok() ? OutcomeOf(player, *answer) : FailureOf(player, answer.status())});
        const absl::MutexLock lock(&mutex_);
        --lone_calls_;
      });
}

void Courier::Send(const BackendRequest& request) {
  using Bags = class iv::InventoryService::Stub::async;
  using Quests = class qv::QuestService::Stub::async;
  const auto bags = [this] { return services_.InventoryStub(); };
  const auto quests = [this] { return services_.QuestStub(); };
  const Overloaded send{
      [&](const iv::TransactRequest& it) { Enqueue(transactions_, it); },
      [&](const iv::EquipRequest& it) { CallAlone(bags(), &Bags::Equip, it); },
      [&](const iv::UnequipRequest& it) { CallAlone(bags(), &Bags::Unequip, it); },
      [&](const iv::BuyRequest& it) { CallAlone(bags(), &Bags::Buy, it); },
      [&](const iv::SellRequest& it) { CallAlone(bags(), &Bags::Sell, it); },
      [&](const iv::DiscardRequest& it) { CallAlone(bags(), &Bags::Discard, it); },
      [&](const iv::ClaimMailRequest& it) { CallAlone(bags(), &Bags::ClaimMail, it); },
      [&](const iv::GetShopRequest& it) { CallAlone(bags(), &Bags::GetShop, it); },
      [&](const iv::CreatePlayerRequest& it) { CallAlone(bags(), &Bags::CreatePlayer, it); },
      [&](const qv::Event& it) { Enqueue(events_, it); },
      [&](const qv::TalkToNpcRequest& it) { CallAlone(quests(), &Quests::TalkToNpc, it); },
      [&](const qv::AcceptQuestRequest& it) { CallAlone(quests(), &Quests::AcceptQuest, it); },
      [&](const qv::TurnInQuestRequest& it) { CallAlone(quests(), &Quests::TurnInQuest, it); },
      [&](const qv::AbandonQuestRequest& it) { CallAlone(quests(), &Quests::AbandonQuest, it); },
  };
  std::visit(send, request);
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
