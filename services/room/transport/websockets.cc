#include "services/room/transport/websockets.h"

#include <sys/epoll.h>

#include <utility>
#include <vector>

#include "libs/base/check.h"
#include "libs/base/prefetch.h"

namespace madang::room {

WebSockets::WebSockets(const SessionContext& context)
    : context_(context), epoll_(epoll_create1(EPOLL_CLOEXEC)) {
  CHECK(epoll_.valid());
}

void WebSockets::Add(process::Descriptor socket, Quota::Share share) {
  auto websocket = std::make_shared<WebSocket>(context_.loop, std::move(socket), epoll_, sluice_,
                                               std::move(share));
  if (websocket->Open(context_)) open_.emplace(websocket.get(), std::move(websocket));
}

void WebSockets::ReadAndHold(absl::Time tick) {
  if (!open_.empty()) Poll(tick);
  sluice_.shut = true;
}

void WebSockets::Release() {
  sluice_.shut = false;
  std::vector<WebSocket*>& waiting = sluice_.waiting;
  for (size_t at = 0; at < waiting.size(); ++at) {
    if (at + 1 < waiting.size()) Prefetch(waiting[at + 1], sizeof(WebSocket));
    waiting[at]->Flush();
  }
  waiting.clear();
}

// Also goes on with the writes that had to wait.
void WebSockets::Poll(absl::Time tick) {
  thread_local std::vector<epoll_event> events;
  events.resize(open_.size());
  const int ready = epoll_wait(epoll_.get(), events.data(), static_cast<int>(events.size()), 0);
  for (int at = 0; at < ready; ++at) {
    if (at + 1 < ready) Prefetch(events[at + 1].data.ptr, sizeof(WebSocket));
    auto* websocket = static_cast<WebSocket*>(events[at].data.ptr);
    if (!websocket->Serve(events[at].events, tick)) open_.erase(websocket);
  }
  if (tick < next_idle_check_) return;
  next_idle_check_ = tick + absl::Seconds(1);
  for (const auto& [websocket, owner] : open_) websocket->CheckIdle(tick);
}

}  // namespace madang::room
