// The HTTP port: WebSocket play at /play, and plain requests for everything else.

#pragma once

#include <absl/status/status.h>

#include <functional>
#include <string>

#include "services/room/session/session.h"

namespace madang::room {

struct HttpRequest {
  std::string method;
  std::string path;  // Without the query.
  std::string authorization;
};

struct HttpResponse {
  unsigned status = 200;
  std::string body;  // Plain text.
};

// Runs on the loop, so it must not block.
using HttpHandler = std::function<HttpResponse(const HttpRequest&)>;

// Serves for as long as the loop runs.
absl::Status ServeHttp(const SessionContext& context, const std::string& host, int port,
                       HttpHandler handler);

}  // namespace madang::room
