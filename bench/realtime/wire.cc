#include "bench/realtime/wire.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>

#include <deque>

#include "bench/realtime/tcp_counts.h"
#include "libs/base/refusal.h"

namespace madang::bench {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;
using Stream = beast::websocket::stream<tcp::socket, /*deflateSupported=*/false>;

constexpr absl::Duration kPatience = absl::Seconds(30);

tcp::endpoint Loopback(int port) {
  return {asio::ip::address_v4::loopback(), static_cast<uint16_t>(port)};
}

absl::Status Failure(absl::string_view action, const beast::error_code& error) {
  if (!error) return absl::OkStatus();
  return Refuse(REASON_UNAVAILABLE, "cannot ", action, ": ", error.message());
}

beast::error_code Connect(tcp::socket& socket, int port) {
  beast::error_code error;
  socket.connect(Loopback(port), error);
  if (!error) socket.set_option(tcp::no_delay(true), error);
  return error;
}

class WebSockets final : public Wires {
 public:
  WebSockets(Receiver receiver, bool binary) : receiver_(std::move(receiver)), binary_(binary) {}

  absl::Status Open(int port) override {
    Stream& stream = sockets_.emplace_back(Stream(io_)).stream;
    beast::error_code error = Connect(stream.next_layer(), port);
    if (!error) stream.handshake("localhost", "/play", error);
    if (error) return Failure("connect a bot", error);
    stream.binary(binary_);
    Read(sockets_.size() - 1);
    return absl::OkStatus();
  }

  void Send(size_t wire, std::string message) override {
    Socket& socket = sockets_[wire];
    socket.outgoing.push_back(std::move(message));
    if (socket.outgoing.size() == 1) Write(socket);
  }

  absl::Status Poll() override {
    // Bounded, so that a flood of frames cannot keep the bots from sending.
    for (size_t left = 4 * sockets_.size(); left > 0 && io_.poll_one() > 0;) --left;
    return status_;
  }

  int64_t BytesReceived() override {
    int64_t bytes = 0;
    for (Socket& socket : sockets_) {
      bytes += TcpBytesReceived(socket.stream.next_layer().native_handle());
    }
    return bytes;
  }

 private:
  struct Socket {
    Stream stream;
    beast::flat_buffer incoming;
    std::deque<std::string> outgoing;
  };

  void Read(size_t index) {
    Socket& socket = sockets_[index];
    socket.stream.async_read(
        socket.incoming, [this, index, &socket](beast::error_code error, size_t bytes) {
          if (error) return status_.Update(Failure("read a bot's frames", error));
          receiver_(index, {static_cast<const char*>(socket.incoming.data().data()), bytes});
          socket.incoming.consume(bytes);
          Read(index);
        });
  }

  void Write(Socket& socket) {
    socket.stream.async_write(asio::buffer(socket.outgoing.front()),
                              [this, &socket](beast::error_code error, size_t) {
                                if (error) return status_.Update(Failure("send an input", error));
                                socket.outgoing.pop_front();
                                if (!socket.outgoing.empty()) Write(socket);
                              });
  }

  const Receiver receiver_;
  const bool binary_;
  asio::io_context io_{BOOST_ASIO_CONCURRENCY_HINT_1};
  std::deque<Socket> sockets_;
  absl::Status status_;
};

}  // namespace

std::unique_ptr<Wires> NewWebSockets(Wires::Receiver receiver, bool binary) {
  return std::make_unique<WebSockets>(std::move(receiver), binary);
}

absl::StatusOr<process::Descriptor> Dial(int port) {
  asio::io_context io;
  tcp::socket socket(io);
  if (const auto error = Connect(socket, port)) return Failure("connect a bot", error);
  return process::Descriptor(socket.release());
}

absl::Status AcceptWebSocket(const process::Descriptor& socket) {
  asio::io_context io;
  Stream stream(io, tcp::v4(), dup(socket.get()));
  beast::error_code error;
  stream.next_layer().set_option(tcp::no_delay(true), error);
  if (!error) stream.accept(error);
  return Failure("accept a WebSocket", error);
}

struct HttpClient::State {
  absl::StatusOr<std::string> Send(http::verb verb, const std::string& path,
                                   const std::string& token, std::string body) {
    http::request<http::string_body> request(verb, path, 11, std::move(body));
    request.set(http::field::host, "localhost");
    request.set(http::field::authorization, "Bearer " + token);
    request.prepare_payload();

    http::response<http::string_body> response;
    beast::error_code error;
    if (!socket.is_open()) socket.connect(Loopback(port), error);
    if (!error) http::write(socket, request, error);
    if (!error) {
      error = asio::error::timed_out;
      http::async_read(socket, buffer, response,
                       [&](beast::error_code read, size_t) { error = read; });
      io.restart();
      io.run_for(absl::ToChronoSeconds(kPatience));
    }
    if (error) return Failure("ask for " + path, error);
    if (response.result() != http::status::ok) {
      return Refuse(REASON_UNAVAILABLE, path, " answered ", response.result_int(), ": ",
                    response.body());
    }
    return std::move(response.body());
  }

  int port = 0;
  asio::io_context io;
  tcp::socket socket{io};
  beast::flat_buffer buffer;
};

HttpClient::HttpClient(int port) : state_(new State{port}) {
  // Beast reads no more at a time than the buffer has room for.
  state_->buffer.reserve(64 << 10);
}
HttpClient::~HttpClient() = default;

absl::StatusOr<std::string> HttpClient::Get(const std::string& path, const std::string& token) {
  return state_->Send(http::verb::get, path, token, "");
}

absl::StatusOr<std::string> HttpClient::Post(const std::string& path, const std::string& token,
                                             std::string body) {
  return state_->Send(http::verb::post, path, token, std::move(body));
}

}  // namespace madang::bench
