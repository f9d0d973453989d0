#include "services/room/accounts/accounts.h"

#include <absl/strings/str_cat.h>

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/room/accounts/standing.h"
#include "services/room/accounts/vitals.h"

namespace madang::room {
namespace {

using postgres::Rows;
using postgres::Transaction;

constexpr absl::string_view kClaim = R"(
  UPDATE room.players
  SET node = $3, previous_node = node, seated = true, name = coalesce(nullif($2, ''), name)
  WHERE player_id = $1 AND NOT (seated AND node = ANY($4))
  RETURNING previous_node NOT IN ('', node), name, map_id, x, y, left_at IS NOT NULL)";

constexpr absl::string_view kFindNode = "SELECT node FROM room.players WHERE player_id = $1";

constexpr absl::string_view kRelease =
    "UPDATE room.players SET seated = false WHERE player_id = $1 AND node = $2";

constexpr absl::string_view kSave = R"(
  UPDATE room.players p SET map_id = saved.map_id, x = saved.x, y = saved.y, seated = true
  FROM unnest($1, $2, $3, $4) AS saved (player_id, map_id, x, y)
  WHERE p.player_id = ANY($1) AND p.player_id = saved.player_id AND p.node = $5
  RETURNING true)";

// Follows the columns of a Standing.
constexpr absl::string_view kFindClaimedElsewhere =
    ", player_id, node FROM room.players WHERE player_id = ANY($1) AND node <> $2";

Loss LossOf(const postgres::Row& row) {
  const Standing standing = StandingOf(row);
  Loss loss{row.Get<PlayerId>(kStandingColumnCount), standing.CheckMayPlay(absl::InfiniteFuture())};
  const bool by_support = row.Get<std::string>(kStandingColumnCount + 1) == kSupportNode;
  loss.why.Update(Refuse(REASON_SESSION_REPLACED, by_support
                                                      ? "support has ended the session"
                                                      : "the player has joined somewhere else"));
  return loss;
}

Account AccountOf(Transaction& transaction, const PlayerId& player, const postgres::Row& row) {
  auto [taken_over, name, map, x, y, has_vitals] =
      row.As<bool, std::string, std::optional<PlaceId>, std::optional<int32_t>,
             std::optional<int32_t>, bool>();
  Account account{.taken_over = taken_over, .name = name.empty() ? player.value() : name};
  if (has_vitals) account.vitals = ReadVitals(transaction, player);
  if (map) account.whereabouts = Whereabouts{*map};
  if (map && x && y) account.whereabouts->cell = Cell{*x, *y};
  return account;
}

}  // namespace

Accounts::Accounts(Database& database, std::string node_id)
    : database_(database), node_id_(std::move(node_id)) {}

void Accounts::Claim(const auth::ProvenPlayer& player, const std::string& name,
                     std::vector<std::string> peers, Done<absl::StatusOr<Account>> done) {
  OpenClaims& open = open_claims_[player.id];
  ++open.count;
  Done<absl::StatusOr<Account>> answer =
      [this, player, name, peers, releases = open.releases,
       done = std::move(done)](absl::StatusOr<Account> account) mutable {
        const auto claims = open_claims_.find(player.id);
        const bool overtaken = claims->second.releases != releases;
        if (--claims->second.count == 0) open_claims_.erase(claims);
        // The seat has ended since, and has stored a newer position and newer vitals than these.
        if (overtaken && account.ok())
          return Claim(player, name, std::move(peers), std::move(done));
        done(std::move(account));
      };
  database_.Run(
      {.players = {player.id}},
      [player, name, peers = std::move(peers),
       node = node_id_](Transaction& transaction) -> absl::StatusOr<Account> {
        ASSIGN_OR_RETURN(const Standing standing, LockArrival(transaction, player.id));
        RETURN_IF_ERROR(standing.CheckMayPlay(player.issued));
        ASSIGN_OR_RETURN(const Rows claimed,
                         transaction.Query(kClaim, {player.id, name, node, peers}));
        if (!claimed.empty()) return AccountOf(transaction, player.id, claimed[0]);
        ASSIGN_OR_RETURN(const Rows held, transaction.Query(kFindNode, {player.id}));
        return Account{.seated_at = held[0].Get<std::string>(0)};
      },
      std::move(answer));
}

void Accounts::Release(const PlayerId& player, Done<absl::Status> done) {
  if (const auto open = open_claims_.find(player); open != open_claims_.end()) {
    ++open->second.releases;
  }
  database_.Run(
      {.players = {player}},
      [player, node = node_id_](Transaction& transaction) {
        transaction.Execute(kRelease, {player, node});
        return absl::OkStatus();
      },
      std::move(done));
}

void Accounts::SaveVitals(const PlayerId& player, sim::Vitals vitals) {
  database_.Run<absl::Status>(
      {.players = {player}},
      [player, vitals = std::move(vitals), node = node_id_](Transaction& transaction) {
        WriteVitals(transaction, player, node, vitals);
        return absl::OkStatus();
      },
      [](const absl::Status&) {});
}

void Accounts::Save(const std::vector<std::pair<PlayerId, Whereabouts>>& players,
                    Done<absl::Status> done) {
  if (players.empty()) return done(absl::OkStatus());
  Locks locks;
  for (const auto& [player, where] : players) locks.players.push_back(player);
  database_.Run(
      std::move(locks),
      [players, node = node_id_](Transaction& transaction) -> absl::Status {
        postgres::Columns columns;
        for (const auto& [player, where] : players) {
          columns.Add({player, where.map, where.cell ? std::optional(where.cell->x) : std::nullopt,
                       where.cell ? std::optional(where.cell->y) : std::nullopt});
        }
        postgres::Params params = std::move(columns).ToParams();
        params.emplace_back(node);
        ASSIGN_OR_RETURN(const Rows saved, transaction.Query(kSave, params));
        if (saved.size() == players.size()) return absl::OkStatus();
        return Refuse(REASON_SESSION_REPLACED, "the player has joined somewhere else");
      },
      std::move(done));
}

void Accounts::FindClaimedElsewhere(std::vector<PlayerId> players, Done<Losses> done) {
  database_.Run(
      Locks(),
      [players = std::move(players), node = node_id_](Transaction& transaction) -> Losses {
        static const std::string sql =
            absl::StrCat("SELECT ", kStandingColumns, kFindClaimedElsewhere);
        std::vector<Loss> claimed;
        transaction.ForEach(sql, {players, node},
                            [&](const postgres::Row& row) { claimed.push_back(LossOf(row)); });
        return claimed;
      },
      std::move(done));
}

}  // namespace madang::room
