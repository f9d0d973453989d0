// The files of clients/web, as the HTTP port serves them. They are public: whatever needs a token
// is fetched through the gateway.

#pragma once

#include <absl/strings/string_view.h>

#include <optional>

#include "services/room/transport/http.h"

namespace madang::room {

// A folder's path leads to its index.html, and "/" to the game's.
std::optional<HttpResponse> FindPage(absl::string_view path);

}  // namespace madang::room
