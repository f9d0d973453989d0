#include "services/room/transport/websocket.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "libs/base/check.h"
#include "libs/base/refusal.h"

namespace madang::room {
namespace {

// A frame that is a little too large gets a refusal; past this the connection ends unread.
constexpr size_t kMaxMessageBytes = 8 * kMaxClientFrameBytes;
// This much a tick, so that no client can make one long.
constexpr size_t kMaxReadBytes = 2 * kMaxClientFrameBytes;
// The kernel would otherwise hide megabytes of a slow client's backlog.
constexpr int kMaxUnsentInKernelBytes = 16 << 10;
// Room for an ordinary frame is kept, and not that of a snapshot.
constexpr size_t kKeptBytes = 2048;
// wslay keeps each in memory of its own.
constexpr size_t kMaxFragments = 256;
constexpr size_t kMaxWaitingPongs = 64;
constexpr absl::Duration kMaxSilence = absl::Seconds(30);

bool WouldBlock() { return errno == EAGAIN || errno == EINTR; }

const uint8_t* BytesOf(absl::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

}  // namespace

void AppendHeader(wslay_opcode opcode, uint64_t size, std::string& out) {
  const int size_bytes = size < 126 ? 0 : size <= 0xFFFF ? 2 : 8;
  out += static_cast<char>(0x80 | opcode);
  out += static_cast<char>(size_bytes == 0 ? size : size_bytes == 2 ? 126 : 127);
  for (int byte = size_bytes - 1; byte >= 0; --byte) out += static_cast<char>(size >> (8 * byte));
}

WebSocket::WebSocket(Loop& loop, process::Descriptor socket, const process::Descriptor& epoll,
                     Sluice& sluice, Quota::Share share)
    : Connection(loop),
      socket_(std::move(socket)),
      sluice_(sluice),
      epoll_(epoll),
      share_(std::move(share)),
      framing_(nullptr, wslay_event_context_free) {
  const int on = 1;
  setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  setsockopt(socket_.get(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kMaxUnsentInKernelBytes, sizeof(int));
  const wslay_event_callbacks callbacks = {.recv_callback = OnWantsBytes,
                                           .send_callback = OnHasBytes,
                                           .on_frame_recv_start_callback = OnFrame,
                                           .on_msg_recv_callback = OnMessage};
  wslay_event_context_ptr framing = nullptr;
  CHECK(wslay_event_context_server_init(&framing, &callbacks, this) == 0);
  framing_.reset(framing);
  wslay_event_config_set_max_recv_msg_length(framing, kMaxMessageBytes);
}

bool WebSocket::Open(const SessionContext& context) {
  if (!WatchFor(EPOLL_CTL_ADD, EPOLLIN)) return false;
  session_ = Session::Open(context, *this, std::nullopt);
  return true;
}

bool WebSocket::Serve(uint32_t events, absl::Time tick) {
  if ((events & EPOLLOUT) != 0) Flush();
  if ((events & (EPOLLHUP | EPOLLERR | EPOLLIN)) == 0 || heard_at_ == tick || Read(tick))
    return true;
  EndSession();
  return false;
}

void WebSocket::CheckIdle(absl::Time now) {
  if (now - heard_at_ > kMaxSilence) return Abort();
  if (now - heard_at_ <= kMaxSilence / 2 || std::exchange(pinged_, true)) return;
  const wslay_event_msg ping = {WSLAY_PING, BytesOf(""), 0};
  // This fails only after a close frame, when nothing more may be sent.
  wslay_event_queue_msg(framing_.get(), &ping);
  FlushControlFrames();
}

bool WebSocket::Read(absl::Time now) {
  std::array<char, kMaxReadBytes> buffer;
  const ssize_t size = recv(socket_.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (size <= 0) return size < 0 && WouldBlock();
  // After the last message, the rest is read only so that closing does not reset the connection.
  if (over_) return true;
  heard_at_ = now;
  pinged_ = false;
  unparsed_ = {buffer.data(), static_cast<size_t>(size)};
  const bool parsed = wslay_event_recv(framing_.get()) == 0;
  unparsed_ = {};
  if (!parsed || fragments_ > kMaxFragments ||
      wslay_event_get_queued_msg_count(framing_.get()) > kMaxWaitingPongs) {
    return false;
  }
  over_ = wslay_event_want_read(framing_.get()) == 0;
  if (over_) EndSession();
  if (over_ || wslay_event_get_queued_msg_count(framing_.get()) > 0) FlushControlFrames();
  return true;
}

ssize_t WebSocket::OnWantsBytes(wslay_event_context_ptr framing, uint8_t* into, size_t size, int,
                                void* self) {
  absl::string_view& unparsed = static_cast<WebSocket*>(self)->unparsed_;
  if (unparsed.empty()) {
    wslay_event_set_error(framing, WSLAY_ERR_WOULDBLOCK);
    return -1;
  }
  const size_t taken = unparsed.copy(reinterpret_cast<char*>(into), size);
  unparsed.remove_prefix(taken);
  return static_cast<ssize_t>(taken);
}

void WebSocket::OnFrame(wslay_event_context_ptr, const wslay_event_on_frame_recv_start_arg* frame,
                        void* self) {
  if (wslay_is_ctrl_frame(frame->opcode)) return;
  size_t& fragments = static_cast<WebSocket*>(self)->fragments_;
  fragments = frame->fin != 0 ? 0 : fragments + 1;
}

void WebSocket::OnMessage(wslay_event_context_ptr framing,
                          const wslay_event_on_msg_recv_arg* message, void* self) {
  WebSocket& socket = *static_cast<WebSocket*>(self);
  if (wslay_is_ctrl_frame(message->opcode) || socket.closing()) return;
  // The pong for an earlier ping goes before the answer to this.
  if (wslay_event_get_queued_msg_count(framing) > 0) socket.FlushControlFrames();
  const Encoding encoding =
      message->opcode == WSLAY_TEXT_FRAME ? Encoding::kJson : Encoding::kBinary;
  if (!std::exchange(socket.heard_, true)) socket.set_encoding(encoding);
  socket.session_->Receive(
      DecodeFrame({reinterpret_cast<const char*>(message->msg), message->msg_length}, encoding));
}

ssize_t WebSocket::OnHasBytes(wslay_event_context_ptr, const uint8_t* bytes, size_t size, int,
                              void* self) {
  static_cast<WebSocket*>(self)->framed_.append(reinterpret_cast<const char*>(bytes), size);
  return static_cast<ssize_t>(size);
}

void WebSocket::Write(const std::string& bytes) {
  writing_ = true;
  if (!over_) {
    const bool is_text = encoding() == Encoding::kJson;
    AppendHeader(is_text ? WSLAY_TEXT_FRAME : WSLAY_BINARY_FRAME, bytes.size(), framed_);
    framed_ += bytes;
  }
  if (blocked_) return;
  if (sluice_.shut) return sluice_.waiting.push_back(this);
  Flush();
}

void WebSocket::End(const absl::Status& why) {
  const absl::string_view reason = ReasonName(ReasonOf(why));
  constexpr uint16_t kTryAgainLater = 1013;
  const uint16_t code = absl::IsUnavailable(why) ? kTryAgainLater : WSLAY_CODE_POLICY_VIOLATION;
  wslay_event_queue_close(framing_.get(), code, BytesOf(reason), reason.size());
  FlushControlFrames();
}

// The next poll finds it ended. Ending the session here would change a room in the midst of a tick.
void WebSocket::Abort() { shutdown(socket_.get(), SHUT_RDWR); }

void WebSocket::FlushControlFrames() {
  control_frames_wait_ = true;
  Flush();
}

void WebSocket::Flush() {
  while (!framed_.empty() || std::exchange(control_frames_wait_, false)) {
    if (framed_.empty() && wslay_event_send(framing_.get()) != 0) return Abort();
    if (framed_.empty()) break;
    const ssize_t size =
        send(socket_.get(), &framed_[sent_], framed_.size() - sent_, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (size < 0 && !WouldBlock()) return Abort();
    sent_ += std::max<ssize_t>(size, 0);
    if (sent_ < framed_.size()) {
      if (!std::exchange(blocked_, true)) WatchFor(EPOLL_CTL_MOD, EPOLLIN | EPOLLOUT);
      return;
    }
    sent_ = 0;
    framed_.clear();
    if (framed_.capacity() > kKeptBytes) framed_.shrink_to_fit();
  }
  if (std::exchange(blocked_, false)) WatchFor(EPOLL_CTL_MOD, EPOLLIN);
  if (over_) shutdown(socket_.get(), SHUT_WR);
  if (std::exchange(writing_, false)) Written();
}

bool WebSocket::WatchFor(int operation, uint32_t events) {
  epoll_event event = {.events = events, .data = {.ptr = this}};
  return epoll_ctl(epoll_.get(), operation, socket_.get(), &event) == 0;
}

void WebSocket::EndSession() {
  if (session_ != nullptr) std::exchange(session_, nullptr)->Ended();
}

}  // namespace madang::room
