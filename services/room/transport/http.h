// The HTTP port: WebSocket play at /play, and plain requests for everything else.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/any_invocable.h>
#include <absl/status/status.h>
#include <absl/strings/string_view.h>

#include <cstddef>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace madang::room {

class Loop;
class WebSockets;

// A larger body is refused unread.
inline constexpr size_t kMaxHttpBodyBytes = 1 << 20;

struct HttpRequest {
  // Empty where the request has none. `name` is in lower case.
  absl::string_view Header(absl::string_view name) const;

  std::string method;  // HEAD arrives as GET, and its answer is sent without the body.
  std::string path;    // Without the query, and not percent-decoded.
  absl::flat_hash_map<std::string, std::string> headers;
  std::string body;
};

struct HttpResponse {
  unsigned status = 200;
  std::string body;
  std::string content_type = "text/plain; charset=utf-8";
  std::vector<std::pair<std::string, std::string>> headers;
};

// {"reason": …, "message": …}, under the HTTP status that suits the refusal.
HttpResponse HttpRefusal(const absl::Status& refusal);
HttpResponse HttpRefusal(const absl::Status& refusal, unsigned status);

// Must be called exactly once, on any thread. The connection's next request waits for it.
using HttpRespond = absl::AnyInvocable<void(HttpResponse)>;

// Runs on the loop, so it must not block.
using HttpHandler = std::function<void(HttpRequest, HttpRespond)>;

// Serves for as long as the loop runs.
absl::Status ServeHttp(Loop& loop, WebSockets& websockets, const std::string& host, int port,
                       HttpHandler handler);

}  // namespace madang::room
