// Which player each device is. Used on the loop only.

#pragma once

#include <absl/status/statusor.h>

#include <string>

#include "libs/auth/caller.h"
#include "libs/limits/rate_limit.h"
#include "services/room/accounts/database.h"

namespace madang::room {

// Hashed here, so that the secret reaches neither the database nor its log.
postgres::Bytes HashOfSecret(const std::string& secret);

class Devices {
 public:
  explicit Devices(Database& database);

  // The device's player, who is new if the secret is. The server chooses the id, so that no device
  // can claim a player whom a studio's own server already uses. Refuses as Standing::CheckMayPlay
  // does.
  void LogIn(const std::string& device_secret, Done<absl::StatusOr<auth::ProvenPlayer>> done);

 private:
  Database& database_;
  RateLimit logins_;
};

}  // namespace madang::room
