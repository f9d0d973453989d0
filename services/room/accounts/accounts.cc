#include "services/room/accounts/accounts.h"

#include <absl/strings/str_cat.h>
#include <openssl/sha.h>

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::room {
namespace {

using postgres::Rows;
using postgres::Transaction;

constexpr size_t kMinSecretBytes = 16;

constexpr absl::string_view kLogIn = R"(
  INSERT INTO room.devices (secret_hash, player_id) VALUES ($1, $2)
  ON CONFLICT (secret_hash) DO UPDATE SET last_login_at = now()
  RETURNING player_id)";

constexpr absl::string_view kClaim = R"(
  INSERT INTO room.players AS p (player_id, name, node) VALUES ($1, $2, $3)
  ON CONFLICT (player_id) DO UPDATE
    SET node = $3, previous_node = p.node,
        name = coalesce(nullif($2, ''), p.name)
  RETURNING previous_node NOT IN ('', node), name, map_id, x, y)";

constexpr absl::string_view kSave = R"(
  UPDATE room.players p SET map_id = saved.map_id, x = saved.x, y = saved.y
  FROM unnest($1, $2, $3, $4) AS saved (player_id, map_id, x, y)
  WHERE p.player_id = ANY($1) AND p.player_id = saved.player_id AND p.node = $5
  RETURNING true)";

constexpr absl::string_view kFindClaimedElsewhere = R"(
  SELECT player_id FROM room.players WHERE player_id = ANY($1) AND node <> $2)";

// Hashed here, so that the secret reaches neither the database nor its log.
postgres::Bytes HashOf(const std::string& secret) {
  postgres::Bytes hash{std::string(SHA256_DIGEST_LENGTH, '\0')};
  SHA256(reinterpret_cast<const unsigned char*>(secret.data()), secret.size(),
         reinterpret_cast<unsigned char*>(hash.value.data()));
  return hash;
}

Account AccountOf(const PlayerId& player, const postgres::Row& row) {
  auto [taken_over, name, map, x, y] = row.As<bool, std::string, std::optional<PlaceId>,
                                              std::optional<int32_t>, std::optional<int32_t>>();
  Account account{taken_over, name.empty() ? player.value() : name};
  if (map) account.whereabouts = Whereabouts{*map};
  if (map && x && y) account.whereabouts->cell = Cell{*x, *y};
  return account;
}

}  // namespace

Accounts::Accounts(Database& database, std::string node_id)
    : database_(database), node_id_(std::move(node_id)) {}

void Accounts::LogIn(const std::string& device_secret, Done<absl::StatusOr<PlayerId>> done) {
  if (absl::Status text = CheckIdText("device_secret", device_secret); !text.ok())
    return done(text);
  if (device_secret.size() < kMinSecretBytes) {
    return done(Refuse(REASON_INVALID_ARGUMENT, "device_secret must be at least ", kMinSecretBytes,
                       " bytes of random text"));
  }
  const std::string new_id = absl::StrCat("p", absl::Hex(random_(), absl::kZeroPad16));
  database_.Run(
      [hash = HashOf(device_secret), new_id](Transaction& transaction) -> absl::StatusOr<PlayerId> {
        ASSIGN_OR_RETURN(const Rows rows, transaction.Query(kLogIn, {hash, new_id}));
        return rows[0].Get<PlayerId>(0);
      },
      std::move(done));
}

void Accounts::Claim(const PlayerId& player, const std::string& name,
                     Done<absl::StatusOr<Account>> done) {
  database_.Run(
      [player, name, node = node_id_](Transaction& transaction) -> absl::StatusOr<Account> {
        ASSIGN_OR_RETURN(const Rows rows, transaction.Query(kClaim, {player, name, node}));
        return AccountOf(player, rows[0]);
      },
      std::move(done));
}

void Accounts::Save(const std::vector<std::pair<PlayerId, Whereabouts>>& players,
                    Done<absl::Status> done) {
  if (players.empty()) return done(absl::OkStatus());
  database_.Run(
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

void Accounts::FindClaimedElsewhere(std::vector<PlayerId> players,
                                    Done<absl::StatusOr<std::vector<PlayerId>>> done) {
  database_.Run(
      [players = std::move(players),
       node = node_id_](Transaction& transaction) -> absl::StatusOr<std::vector<PlayerId>> {
        std::vector<PlayerId> claimed;
        transaction.ForEach(kFindClaimedElsewhere, {players, node}, [&](const postgres::Row& row) {
          claimed.push_back(row.Get<PlayerId>(0));
        });
        return claimed;
      },
      std::move(done));
}

}  // namespace madang::room
