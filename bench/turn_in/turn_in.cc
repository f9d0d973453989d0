#include "bench/turn_in/turn_in.h"

#include <absl/strings/str_cat.h>
#include <absl/time/clock.h>
#include <grpcpp/completion_queue.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "bench/frame/game.h"
#include "bench/turn_in/pgbench.h"
#include "libs/base/check.h"
#include "libs/base/status_macros.h"
#include "libs/rpc/client.h"
#include "madang/inventory/v1/inventory_service.grpc.pb.h"
#include "madang/quest/v1/quest_service.grpc.pb.h"

namespace madang::bench {
namespace {

using inventory::v1::InventoryService;
using local::Service;
using quest::v1::QuestService;

constexpr int kPlayersPerBatch = 250;
constexpr int64_t kRewardMoney = 10;

ContentFiles Content() {
  return {{"ItemData.json", R"({"materials": [{"id": 1, "maxCount": 1000000}]})"},
          {"MonsterData.json", R"({"monsters": [{"id": 1, "stat": {"maxHp": 1}}]})"},
          {"NpcData.json", R"({"npcs": [{"id": 1, "quests": [1]}]})"},
          {"QuestData.json", absl::StrCat(R"({"battles": [{"id": 1, "isRepeated": true,
             "goals": [{"enemyId": 1, "count": 1}], "reward": {"itemId": 1, "money": )",
                                          kRewardMoney, "}}]}")}};
}

std::string PlayerName(int index) { return absl::StrCat("player-", index); }

struct Timing {
  absl::Duration elapsed;
  std::vector<double> latencies_ms;
};

// In each round every player takes the quest and meets its goal, and then all of them turn it in.
class Rounds {
 public:
  Rounds(local::Stack& stack, std::string token, int players)
      : quests_(QuestService::NewStub(rpc::Connect(stack.service(Service::kQuest).address()))),
        inventory_(
            InventoryService::NewStub(rpc::Connect(stack.service(Service::kInventory).address()))),
        token_(std::move(token)),
        players_(players) {}

  // Plays until the turn-ins alone have taken `length`.
  absl::StatusOr<Timing> PlayFor(absl::Duration length) {
    Timing timing;
    while (timing.elapsed < length) {
      Timing accepts;
      RETURN_IF_ERROR(CallForEachPlayer(&QuestService::Stub::AsyncAcceptQuest, accepts));
      RETURN_IF_ERROR(ReportKills());
      RETURN_IF_ERROR(CallForEachPlayer(&QuestService::Stub::AsyncTurnInQuest, timing));
      ++played_;
    }
    return timing;
  }

  absl::Status CheckEveryRoundWasPaid() const {
    for (int first = 0; first < players_; first += kPlayersPerBatch) {
      inventory::v1::BatchGetInventoriesRequest request;
      for (int player = first; player < std::min(first + kPlayersPerBatch, players_); ++player) {
        request.add_player_ids(PlayerName(player));
      }
      ASSIGN_OR_RETURN(
          const auto response,
          rpc::Call(*inventory_, &InventoryService::Stub::BatchGetInventories, request, token_));
      for (const auto& bag : response.inventories()) {
        if (bag.money() == played_ * kRewardMoney && bag.items_size() == 1 &&
            bag.items(0).count() == played_) {
          continue;
        }
        return absl::InternalError(
            absl::StrCat("after ", played_, " rounds a player has ", bag.ShortDebugString()));
      }
    }
    return absl::OkStatus();
  }

 private:
  template <typename Request, typename Response>
  using AsyncMethod = std::unique_ptr<grpc::ClientAsyncResponseReader<Response>> (
      QuestService::Stub::*)(grpc::ClientContext*, const Request&, grpc::CompletionQueue*);

  // Each caller takes the next player once its own call is answered. One thread drives them all.
  template <typename Request, typename Response>
  absl::Status CallForEachPlayer(AsyncMethod<Request, Response> method, Timing& timing) {
    struct Call {
      std::unique_ptr<grpc::ClientContext> context;
      absl::Time started = absl::Now();
      Response response;
      grpc::Status status;
    };
    grpc::CompletionQueue queue;
    Request request;
    request.set_npc_id(1);
    request.set_quest_id(1);
    absl::Status failure;
    const absl::Time start = absl::Now();
    for (int next = 0, waiting = 0; waiting > 0 || (failure.ok() && next < players_); --waiting) {
      for (; failure.ok() && next < players_ && waiting < kTurnInCallers; ++waiting) {
        request.set_player_id(PlayerName(next++));
        auto* call = new Call{rpc::NewContext(token_)};
        ((*quests_).*method)(call->context.get(), request, &queue)
            ->Finish(&call->response, &call->status, call);
      }
      void* tag = nullptr;
      bool ok = false;
      CHECK(queue.Next(&tag, &ok));
      const std::unique_ptr<Call> call(static_cast<Call*>(tag));
      timing.latencies_ms.push_back(absl::ToDoubleMilliseconds(absl::Now() - call->started));
      failure.Update(rpc::FromGrpc(call->status));
    }
    timing.elapsed += absl::Now() - start;
    return failure;
  }

  absl::Status ReportKills() const {
    for (int first = 0; first < players_; first += kPlayersPerBatch) {
      quest::v1::ReportEventsRequest request;
      for (int player = first; player < std::min(first + kPlayersPerBatch, players_); ++player) {
        quest::v1::Event& event = *request.add_events();
        event.set_player_id(PlayerName(player));
        event.set_request_id(absl::StrCat("kill-", played_));
        event.mutable_kill()->set_monster_id(1);
        event.mutable_kill()->set_count(1);
      }
      RETURN_IF_ERROR(
          rpc::Call(*quests_, &QuestService::Stub::ReportEvents, request, token_).status());
    }
    return absl::OkStatus();
  }

  const std::unique_ptr<QuestService::Stub> quests_;
  const std::unique_ptr<InventoryService::Stub> inventory_;
  const std::string token_;
  const int players_;
  int64_t played_ = 0;
};

absl::StatusOr<Figures> MeasureTurnIns(const Options& options) {
  ASSIGN_OR_RETURN(
      const auto game,
      Game::Start(options, Content(), {.services = {Service::kQuest, Service::kInventory}}));
  ASSIGN_OR_RETURN(std::string token, game->stack().ServiceToken());
  Rounds rounds(game->stack(), std::move(token), options.players.value_or(kTurnInPlayers));
  RETURN_IF_ERROR(rounds.PlayFor(options.warm_up).status());
  ASSIGN_OR_RETURN(const Timing timing, rounds.PlayFor(options.measured));
  RETURN_IF_ERROR(rounds.CheckEveryRoundWasPaid());
  RETURN_IF_ERROR(game->Audit());
  const auto turn_ins = static_cast<double>(timing.latencies_ms.size());
  return Figures{{"per_s", turn_ins / absl::ToDoubleSeconds(timing.elapsed)},
                 {"p99_ms", Percentile(timing.latencies_ms, 0.99)}};
}

}  // namespace

Workload TurnIn() {
  return {.name = "turn-in",
          .summary = "10,000 players turn in a quest, 64 at a time, beside pgbench",
          .product = MeasureTurnIns,
          .baseline = MeasurePgbench,
          .ratio = {"times_pgbench", "per_s", "pgbench_per_s"}};
}

}  // namespace madang::bench
