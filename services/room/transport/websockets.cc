#include "services/room/transport/websockets.h"

#include <sys/epoll.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "libs/base/check.h"
#include "services/room/transport/websocket.h"

namespace madang::room {

WebSockets::WebSockets(const SessionContext& context)
    : context_(context), epoll_(epoll_create1(EPOLL_CLOEXEC)) {
  CHECK(epoll_.valid());
}

WebSockets::~WebSockets() = default;

void WebSockets::Add(process::Descriptor socket, Quota::Share share) {
  auto websocket =
      std::make_shared<WebSocket>(context_.loop, std::move(socket), epoll_, std::move(share));
  if (websocket->Open(context_)) open_.emplace(websocket.get(), std::move(websocket));
}

void WebSockets::Poll() {
  if (open_.empty()) return;
  const absl::Time now = SteadyNow();
  thread_local std::vector<epoll_event> events;
  events.resize(open_.size());
  const int ready = epoll_wait(epoll_.get(), events.data(), static_cast<int>(events.size()), 0);
  for (const epoll_event& event : std::span(events.data(), std::max(ready, 0))) {
    auto* websocket = static_cast<WebSocket*>(event.data.ptr);
    if (!websocket->Serve(event.events, now)) open_.erase(websocket);
  }
  if (now < next_idle_check_) return;
  next_idle_check_ = now + absl::Seconds(1);
  for (const auto& [websocket, owner] : open_) websocket->CheckIdle(now);
}

}  // namespace madang::room
