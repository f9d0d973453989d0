#include "services/room/dispatch/payouts.h"

#include <absl/strings/str_cat.h>

#include "services/room/dispatch/requests.h"
#include "services/room/sim/match.h"

namespace madang::room {
namespace {

constexpr absl::Duration kRetryPause = absl::Milliseconds(500);
// The node that stored a debt has this long to pay it before others try too.
constexpr absl::Duration kHeadStart = absl::Seconds(3);

Debt DebtFor(const std::string& round_id, const std::string& mode, const sim::Placing& placing) {
  Debt debt{round_id, placing.player};
  auto pay = PayReward(*placing.reward, absl::StrCat(placing.won ? "won " : "lost ", mode));
  if (pay.exp() > 0 || !pay.give().empty()) {
    pay.set_request_id(round_id);
    // The debt's row may outlast the inventory's retention, as when no room runs for a month.
    pay.set_keep_outcome(true);
    *debt.transactions.add_requests() = std::move(pay);
  }
  for (const std::string& name : placing.events) {
    quest::v1::Event event = NamedEvent(name);
    event.set_request_id(absl::StrCat(round_id, ":", debt.events.events_size()));
    *debt.events.add_events() = std::move(event);
  }
  return debt;
}

}  // namespace

Payouts::Payouts(Loop& loop, Database& database, Outbox& outbox, Lobby& lobby, std::string node_id)
    : loop_(loop),
      database_(database),
      outbox_(outbox),
      lobby_(lobby),
      node_id_(std::move(node_id)) {}

void Payouts::Settle(const Room& room, const sim::RoundResult& result) {
  const std::string round_id =
      absl::StrCat("round:", node_id_, ":", room.id().value(), ":", result.round);
  std::vector<Debt> debts;
  debts.reserve(result.placings.size());
  for (const sim::Placing& placing : result.placings) {
    debts.push_back(DebtFor(round_id, room.info().mode(), placing));
  }
  ++storing_;
  Store(room.id(), result.round, std::move(debts));
}

void Payouts::Store(RoomId room, uint32_t round, std::vector<Debt> debts) {
  StoreDebts(database_, debts, [this, room, round, debts](const absl::Status& stored) {
    if (!stored.ok()) {
      return loop_.After(kRetryPause, [this, room, round, debts] { Store(room, round, debts); });
    }
    --storing_;
    if (Room* open = lobby_.Find(room)) sim::FinishRound(open->world(), round);
    for (const Debt& debt : debts) Pay(debt);
  });
}

void Payouts::Sweep() {
  FindDebts(database_, kHeadStart, [this](absl::StatusOr<std::vector<Debt>> debts) {
    if (!debts.ok()) return;
    for (Debt& debt : *debts) {
      if (outbox_.HasSpace(debt.player)) Pay(std::move(debt));
    }
  });
}

void Payouts::Pay(Debt debt) {
  if (!paying_.emplace(debt.round_id, debt.player).second) return;
  for (const auto& transaction : debt.transactions.requests()) {
    outbox_.Record(debt.player, transaction);
  }
  for (const auto& event : debt.events.events()) outbox_.Record(debt.player, event);
  outbox_.AfterDrain(debt.player, absl::InfiniteDuration(), [this, debt](const Outcome&) {
    // If this fails, a sweep repeats the requests under the same ids.
    DeleteDebt(database_, debt, [this, debt](const absl::Status&) {
      paying_.erase(std::pair(debt.round_id, debt.player));
    });
  });
}

}  // namespace madang::room
