#include "services/quest/inventory_client.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/rpc/client.h"

namespace madang::quest {
namespace {

using inventory::v1::InventoryService;
using inventory::v1::TransactResult;

// Whatever went wrong is between the two services, and not the fault of this service's caller.
absl::Status Outage(absl::string_view cause) {
  return Refuse(REASON_UNAVAILABLE, "no answer from the inventory service: ", cause);
}

template <typename T>
std::span<T> TakeChunk(std::span<T>& rest) {
  const std::span<T> chunk = rest.first(std::min(rest.size(), rpc::kMaxBatchEntries));
  rest = rest.subspan(chunk.size());
  return chunk;
}

absl::StatusOr<InventoryClient::StoredOutcome> OutcomeOf(const TransactResult& result) {
  if (result.has_applied()) return InventoryClient::StoredOutcome{};
  if (!result.has_refused()) return Outage(result.failed().message());
  return InventoryClient::StoredOutcome{
      Refuse(ReasonNamed(result.refused().reason()), result.refused().message())};
}

}  // namespace

InventoryClient::InventoryClient(const std::string& address, const auth::Tokens& tokens,
                                 absl::Duration timeout)
    : tokens_(tokens),
      timeout_(timeout),
      replicas_(address),
      reads_(kAllThatWaits, [this](size_t, std::vector<ReadJob>& jobs) { RunReads(jobs); }),
      payments_(kAllThatWaits, [this](size_t, std::vector<PayJob>& jobs) { RunPayments(jobs); }) {}

void InventoryClient::Read(std::vector<PlayerId> players, OnRead done) {
  const PlayerId first = players.front();
  ReadJob job{std::move(players), std::move(done)};
  if (!reads_.Submit(first, job)) job.done(Outage("too many reads are waiting"));
}

void InventoryClient::Pay(inventory::v1::TransactRequest request, OnPaid done) {
  const PlayerId player(request.player_id());
  PayJob job{std::move(request), std::move(done)};
  if (!payments_.Submit(player, job)) job.done(Outage("too many payments are waiting"));
}

void InventoryClient::Stop() {
  reads_.Stop();
  payments_.Stop();
}

absl::StatusOr<std::vector<Inventory>> InventoryClient::ReadNow(std::span<const PlayerId> players,
                                                                absl::Duration timeout) {
  std::vector<Inventory> inventories;
  while (!players.empty()) {
    inventory::v1::BatchGetInventoriesRequest request;
    for (const PlayerId& player : TakeChunk(players)) request.add_player_ids(player.value());
    auto response =
        rpc::Call(*replicas_.Stub<InventoryService>(), &InventoryService::Stub::BatchGetInventories,
                  request, tokens_.ForOwn(auth::OwnService::kQuest), timeout);
    if (!response.ok()) return Outage(response.status().message());
    if (response->inventories_size() != request.player_ids_size()) return Outage("a wrong count");
    std::ranges::move(*response->mutable_inventories(), std::back_inserter(inventories));
  }
  return inventories;
}

void InventoryClient::RunReads(std::span<ReadJob> jobs) {
  std::vector<PlayerId> players;
  for (const ReadJob& job : jobs) {
    players.insert(players.end(), job.players.begin(), job.players.end());
  }
  const absl::StatusOr<std::vector<Inventory>> inventories = ReadNow(players, timeout_);
  size_t offset = 0;
  for (const ReadJob& job : jobs) {
    if (inventories.ok()) {
      job.done(std::span(*inventories).subspan(offset, job.players.size()));
    } else {
      job.done(inventories.status());
    }
    offset += job.players.size();
  }
}

void InventoryClient::RunPayments(std::span<PayJob> jobs) {
  absl::Status outage;
  while (!jobs.empty()) {
    const std::span<PayJob> chunk = TakeChunk(jobs);
    if (outage.ok()) outage = PayNow(chunk);
    if (outage.ok()) continue;
    for (const PayJob& job : chunk) job.done(outage);
  }
}

// Finishes all of the jobs, or fails and finishes none.
absl::Status InventoryClient::PayNow(std::span<PayJob> jobs) {
  inventory::v1::BatchTransactRequest request;
  for (PayJob& job : jobs) *request.add_requests() = std::move(job.request);
  const auto response =
      rpc::Call(*replicas_.Stub<InventoryService>(), &InventoryService::Stub::BatchTransact,
                request, tokens_.ForOwn(auth::OwnService::kQuest), timeout_);
  if (!response.ok()) return Outage(response.status().message());
  if (response->results_size() != request.requests_size()) return Outage("a wrong count");
  auto job = jobs.begin();
  for (const TransactResult& result : response->results()) (job++)->done(OutcomeOf(result));
  return absl::OkStatus();
}

}  // namespace madang::quest
