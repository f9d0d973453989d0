#include "services/room/pages/pages.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <string>

namespace madang::room {
namespace {

struct File {
  absl::string_view path;
  absl::string_view text;
};

constexpr File kFiles[] = {
#include "pages/pages.inc"
};

// Only the page's own files, and no string as HTML. WebSockets may go anywhere, because a room may
// be on any node.
constexpr char kPolicy[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

absl::string_view TypeOf(absl::string_view path) {
  if (absl::EndsWith(path, ".html")) return "text/html";
  if (absl::EndsWith(path, ".css")) return "text/css";
  if (absl::EndsWith(path, ".svg")) return "image/svg+xml";
  return "text/javascript";
}

}  // namespace

std::optional<HttpResponse> FindPage(absl::string_view path) {
  const std::string index =
      absl::StrCat(path == "/" ? "/game" : absl::StripSuffix(path, "/"), "/index.html");
  for (const File& file : kFiles) {
    if (file.path != path && file.path != index) continue;
    return HttpResponse{.body = std::string(file.text),
                        .content_type = absl::StrCat(TypeOf(file.path), "; charset=utf-8"),
                        .headers = {{"Content-Security-Policy", kPolicy}}};
  }
  return std::nullopt;
}

}  // namespace madang::room
