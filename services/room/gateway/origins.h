// Which web pages may call the gateway: those that its own port serves, and those configured.

#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <string>

#include "services/room/transport/http.h"

namespace madang::room {

class Origins {
 public:
  // "https://game.example,http://localhost:5173". Refuses what no browser would ever send.
  static absl::StatusOr<Origins> Parse(absl::string_view list);

  // Refuses with ORIGIN_NOT_ALLOWED. A request that names no origin is not from a page.
  absl::Status Check(const HttpRequest& request) const;

 private:
  absl::flat_hash_set<std::string> allowed_;
};

}  // namespace madang::room
