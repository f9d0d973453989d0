#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <future>
#include <thread>

#include "clients/cpp/link.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::client {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
using asio::ip::tcp;

constexpr int kSmallBufferBytes = 2048;

class WebSocketLink final : public Link {
 public:
  ~WebSocketLink() override {
    io_.stop();
    if (thread_.joinable()) thread_.join();
  }

  absl::Status Open(const LinkOptions& options) {
    beast::error_code error;
    const auto addresses = tcp::resolver(io_).resolve(options.endpoint.host,
                                                      absl::StrCat(options.endpoint.port), error);
    for (const auto& address : addresses) {
      error = Handshake(address.endpoint(), options);
      if (!error || error == asio::error::timed_out) break;
    }
    if (error) {
      return Refuse(REASON_UNAVAILABLE, "no server answers at ws://", options.endpoint.Address(),
                    options.endpoint.path, ": ", error.message());
    }
    stream_.text(options.endpoint.transport == Transport::kJsonWebSocket);
    StartReading();
    io_.restart();
    thread_ = std::thread([this] {
      const auto keep_running = asio::make_work_guard(io_);
      io_.run();
    });
    return absl::OkStatus();
  }

  bool Write(std::string message, absl::Time deadline) override {
    if (!writable_) return false;
    outgoing_ = std::move(message);
    written_ = {};
    std::future<bool> written = written_.get_future();
    asio::post(io_, [this] {
      stream_.async_write(asio::buffer(outgoing_),
                          [this](beast::error_code error, size_t) { written_.set_value(!error); });
    });
    writable_ = written.wait_until(absl::ToChronoTime(deadline)) == std::future_status::ready &&
                written.get();
    return writable_;
  }

 private:
  beast::error_code Handshake(const tcp::endpoint& address, const LinkOptions& options) {
    tcp::socket& socket = stream_.next_layer();
    beast::error_code error;
    socket.close(error);
    socket.open(address.protocol(), error);
    if (!error) socket.set_option(tcp::no_delay(true), error);
    if (!error && options.small_buffers) {
      socket.set_option(tcp::socket::receive_buffer_size(kSmallBufferBytes), error);
    }
    if (error) return error;

    // Where the time runs out the link is thrown away, so these handlers never run late.
    error = asio::error::timed_out;
    const std::string host = options.endpoint.Address();
    socket.async_connect(address, [&](beast::error_code connect_error) {
      if (connect_error) {
        error = connect_error;
        return;
      }
      stream_.async_handshake(host, options.endpoint.path,
                              [&](beast::error_code result) { error = result; });
    });
    io_.restart();
    io_.run_for(absl::ToChronoMilliseconds(options.patience));
    return error;
  }

  void StartReading() override {
    asio::post(io_, [this] {
      stream_.async_read(incoming_, [this](beast::error_code error, size_t bytes) {
        if (error) {
          Ended(
              Refuse(REASON_UNAVAILABLE, "the connection to the server ended: ", error.message()));
          return;
        }
        std::string message = beast::buffers_to_string(incoming_.data());
        incoming_.consume(bytes);
        Received(std::move(message));
      });
    });
  }

  asio::io_context io_;
  beast::websocket::stream<tcp::socket, /*deflateSupported=*/false> stream_{io_};
  beast::flat_buffer incoming_;
  std::string outgoing_;
  std::promise<bool> written_;
  // False also while a write that timed out still uses the two members above.
  bool writable_ = true;
  std::thread thread_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Link>> OpenWebSocket(const LinkOptions& options) {
  auto link = std::make_unique<WebSocketLink>();
  RETURN_IF_ERROR(link->Open(options));
  return link;
}

}  // namespace madang::client
