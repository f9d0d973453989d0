#include "services/room/accounts/devices.h"

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/crypto/crypto.h"
#include "services/room/accounts/standing.h"

namespace madang::room {
namespace {

using postgres::Rows;
using postgres::Transaction;

constexpr size_t kMinSecretBytes = 16;
// For the whole node, since a proxy or a carrier puts many players behind one address.
constexpr int kLoginsPerSecond = 500;
constexpr int kLoginBurst = 5000;

constexpr absl::string_view kLogIn = R"(
  INSERT INTO room.devices (secret_hash, player_id) VALUES ($1, $2)
  ON CONFLICT (secret_hash) DO UPDATE SET last_login_at = now()
  RETURNING player_id, created_at)";

}  // namespace

postgres::Bytes HashOfSecret(const std::string& secret) { return {crypto::Sha256(secret)}; }

Devices::Devices(Database& database)
    : database_(database), logins_(kLoginsPerSecond, kLoginBurst) {}

void Devices::LogIn(const std::string& device_secret,
                    Done<absl::StatusOr<auth::ProvenPlayer>> done) {
  if (absl::Status text = CheckIdText("device_secret", device_secret); !text.ok())
    return done(text);
  if (device_secret.size() < kMinSecretBytes) {
    return done(Refuse(REASON_INVALID_ARGUMENT, "device_secret must be at least ", kMinSecretBytes,
                       " bytes of random text"));
  }
  if (!logins_.Allow(SteadyNow())) {
    return done(Refuse(REASON_RATE_LIMITED, "more than ", kLoginsPerSecond,
                       " logins a second; try again shortly"));
  }
  const std::string new_id = "p" + crypto::RandomId();
  const postgres::Bytes hash = HashOfSecret(device_secret);
  database_.Run(
      {.devices = {hash}},
      [hash, new_id](Transaction& transaction) -> absl::StatusOr<auth::ProvenPlayer> {
        ASSIGN_OR_RETURN(const Rows rows, transaction.Query(kLogIn, {hash, new_id}));
        const auto [player, created] = rows[0].As<PlayerId, absl::Time>();
        ASSIGN_OR_RETURN(const Standing standing, LockArrival(transaction, player));
        RETURN_IF_ERROR(standing.CheckMayPlay(created));
        return auth::ProvenPlayer{player, standing.now};
      },
      std::move(done));
}

}  // namespace madang::room
