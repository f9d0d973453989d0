#include "services/room/transport/websocket.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <netinet/tcp.h>

#include <chrono>
#include <memory>
#include <utility>

#include "libs/base/refusal.h"

namespace madang::room {
namespace {

namespace beast = boost::beast;
namespace websocket = beast::websocket;

// A frame that is a little too large gets a refusal; past this the connection ends unread.
constexpr size_t kMaxMessageBytes = 8 * kMaxClientFrameBytes;
// The kernel would otherwise hide megabytes of a slow client's backlog.
constexpr int kMaxUnsentInKernelBytes = 16 << 10;

class WebSocketConnection : public Connection {
 public:
  WebSocketConnection(const SessionContext& context, Socket socket, Quota::Share share)
      : Connection(context.loop),
        context_(context),
        share_(std::move(share)),
        stream_(std::move(socket)) {
    const int descriptor = stream_.next_layer().native_handle();
    const int on = 1;
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kMaxUnsentInKernelBytes, sizeof(int));
    // A client that is silent for half the idle time is pinged.
    stream_.set_option(
        websocket::stream_base::timeout{.handshake_timeout = std::chrono::seconds(10),
                                        .idle_timeout = std::chrono::seconds(30),
                                        .keep_alive_pings = true});
    stream_.read_message_max(kMaxMessageBytes);
    stream_.auto_fragment(false);
  }

  void Accept(const RequestHead& upgrade) {
    stream_.async_accept(upgrade, [self = Self()](beast::error_code error) {
      if (error) return;
      self->session_ = Session::Open(self->context_, *self, std::nullopt);
      self->Read();
    });
  }

 private:
  std::shared_ptr<WebSocketConnection> Self() {
    return std::static_pointer_cast<WebSocketConnection>(shared_from_this());
  }

  void Read() {
    stream_.async_read(received_, [self = Self()](beast::error_code error, size_t) {
      if (error) return std::exchange(self->session_, nullptr)->Ended();
      self->Deliver();
      self->Read();
    });
  }

  void Deliver() {
    const Encoding encoding = stream_.got_text() ? Encoding::kJson : Encoding::kBinary;
    if (!std::exchange(heard_, true)) set_encoding(encoding);
    const auto bytes = received_.cdata();
    session_->Receive(
        DecodeFrame({static_cast<const char*>(bytes.data()), bytes.size()}, encoding));
    received_.clear();
  }

  void Write(const std::string& bytes) override {
    stream_.text(encoding() == Encoding::kJson);
    stream_.async_write(boost::asio::buffer(bytes),
                        [self = Self()](beast::error_code error, size_t) {
                          if (error) self->Abort();
                          self->Written();
                        });
  }

  void End(const absl::Status& why) override {
    const std::string reason(ReasonName(ReasonOf(why)));
    const auto code = absl::IsUnavailable(why) ? websocket::close_code::try_again_later
                                               : websocket::close_code::policy_error;
    stream_.async_close({code, reason}, [self = Self()](beast::error_code) {});
  }

  void Abort() override {
    beast::error_code already_closed;
    stream_.next_layer().close(already_closed);
  }

  const SessionContext context_;
  const Quota::Share share_;
  websocket::stream<Socket, /*deflateSupported=*/false> stream_;
  beast::flat_buffer received_;
  std::shared_ptr<Session> session_;
  bool heard_ = false;
};

}  // namespace

void ServeWebSocket(const SessionContext& context, Socket socket, const RequestHead& upgrade,
                    Quota::Share share) {
  std::make_shared<WebSocketConnection>(context, std::move(socket), std::move(share))
      ->Accept(upgrade);
}

}  // namespace madang::room
