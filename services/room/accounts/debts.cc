#include "services/room/accounts/debts.h"

#include <utility>

#include "libs/base/check.h"

namespace madang::room {
namespace {

using postgres::Bytes;
using postgres::Transaction;

constexpr absl::string_view kStore = R"(
  INSERT INTO room.debts (round_id, player_id, transactions, events)
  SELECT * FROM unnest($1, $2, $3, $4) ON CONFLICT DO NOTHING)";

constexpr absl::string_view kFind = R"(
  SELECT round_id, player_id, transactions, events FROM room.debts
  WHERE created_at <= now() - $1 * interval '1 millisecond' ORDER BY created_at LIMIT 1000)";

// Two nodes may have paid the same debts, in any order, and must not wait for each other.
constexpr absl::string_view kDelete = R"(
  DELETE FROM room.debts WHERE (round_id, player_id) = (
    SELECT round_id, player_id FROM room.debts WHERE round_id = $1 AND player_id = $2
    FOR UPDATE SKIP LOCKED))";

Debt DebtOf(const postgres::Row& row) {
  Debt debt{row.Get<std::string>(0), row.Get<PlayerId>(1)};
  CHECK(debt.transactions.ParseFromString(row.Get<std::string>(2)));
  CHECK(debt.events.ParseFromString(row.Get<std::string>(3)));
  return debt;
}

}  // namespace

void StoreDebts(Database& database, std::vector<Debt> debts, Done<absl::Status> done) {
  database.Run(
      Locks(),
      [debts = std::move(debts)](Transaction& transaction) {
        postgres::Columns rows;
        for (const Debt& debt : debts) {
          rows.Add({debt.round_id, debt.player, Bytes{debt.transactions.SerializeAsString()},
                    Bytes{debt.events.SerializeAsString()}});
        }
        transaction.ExecuteIfAny(kStore, std::move(rows));
        return absl::OkStatus();
      },
      std::move(done));
}

void FindDebts(Database& database, absl::Duration age,
               Done<absl::StatusOr<std::vector<Debt>>> done) {
  database.Run(
      Locks(),
      [age](Transaction& transaction) {
        std::vector<Debt> debts;
        transaction.ForEach(kFind, {absl::ToInt64Milliseconds(age)},
                            [&](const postgres::Row& row) { debts.push_back(DebtOf(row)); });
        return debts;
      },
      std::move(done));
}

void DeleteDebt(Database& database, const Debt& debt, Done<absl::Status> done) {
  database.Run(
      Locks(),
      [round = debt.round_id, player = debt.player](Transaction& transaction) {
        transaction.Execute(kDelete, {round, player});
        return absl::OkStatus();
      },
      std::move(done));
}

}  // namespace madang::room
