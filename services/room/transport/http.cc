#include "services/room/transport/http.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include <chrono>
#include <memory>
#include <optional>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/limits/quota.h"
#include "libs/rpc/status.h"
#include "libs/telemetry/log.h"
#include "services/room/loop/loop.h"
#include "services/room/transport/play_quota.h"
#include "services/room/transport/upgrade.h"

namespace madang::room {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;

// For a whole request to arrive, the wait before it included, and for an answer to be taken.
constexpr std::chrono::seconds kPatience{30};
constexpr absl::Duration kAcceptPause = absl::Milliseconds(200);
constexpr size_t kDiscardBytes = 16 << 10;
// Bodies up to this size are bounded by the connections alone, so large ones cannot crowd them out.
constexpr int64_t kSmallBodyBytes = 16 << 10;

Quota& Connections() {
  static Quota quota("http_connections", 8192);
  return quota;
}

Quota& LargeBodies() {
  static Quota quota("http_body_bytes", 64 << 20);
  return quota;
}

HttpResponse Overloaded(const absl::Status& why) {
  rpc::RecordRefusal("HTTP", "", why);
  return HttpRefusal(why);
}

struct Listener {
  Loop& loop;
  WebSockets& websockets;
  HttpHandler handler;
  asio::basic_socket_acceptor<tcp, asio::io_context::executor_type> acceptor;
};

// One connection's requests, one at a time, until it ends or becomes a WebSocket.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(std::shared_ptr<Listener> listener, Socket socket, Quota::Share share)
      : listener_(std::move(listener)),
        share_(std::move(share)),
        socket_(std::move(socket)),
        timer_(socket_.get_executor()) {}

  void ReadHead() {
    StartTimer();
    response_ = {};
    parser_.emplace().body_limit(kMaxHttpBodyBytes);
    http::async_read_header(socket_, buffer_, *parser_, Then(&HttpConnection::InviteBody));
  }

 private:
  using Step = void (HttpConnection::*)();

  struct Completion {
    void operator()(beast::error_code error, size_t) const {
      error ? self->Fail(error) : (*self.*next)();
    }

    std::shared_ptr<HttpConnection> self;
    Step next;
  };

  Completion Then(Step next) { return {shared_from_this(), next}; }

  void StartTimer() {
    timer_.expires_after(kPatience);
    timer_.async_wait([weak = weak_from_this()](beast::error_code error) {
      if (const auto self = weak.lock(); self && !error) self->socket_.close(error);
    });
  }

  void InviteBody() {
    if (!beast::iequals(parser_->get()[http::field::expect], "100-continue")) return ReadBody();
    response_ = {http::status::continue_, 11};
    Write(&HttpConnection::ReadBody);
  }

  void ReadBody() {
    if (const int64_t size = std::ssize(parser_->get().body()); size > kSmallBodyBytes) {
      body_share_.reset();
      absl::StatusOr<Quota::Share> share = LargeBodies().Take(size);
      if (!share.ok()) return Respond(Overloaded(share.status()));
      body_share_ = *std::move(share);
    }
    if (parser_->is_done()) return Route();
    http::async_read_some(socket_, buffer_, *parser_, Then(&HttpConnection::ReadBody));
  }

  void Route() {
    timer_.cancel();
    auto& message = parser_->get();
    HttpRequest request{
        .method = message.method() == http::verb::head ? "GET" : message.method_string(),
        .path = message.target().substr(0, message.target().find('?')),
        .body = std::move(message.body())};
    if (request.path == "/play") {
      if (!beast::websocket::is_upgrade(message)) return Respond({426, "/play is a WebSocket\n"});
      absl::StatusOr<Quota::Share> share = PlayConnections().Take();
      if (!share.ok()) return Respond(Overloaded(share.status()));
      return Upgrade(std::move(socket_), RequestHead(message.base()), *std::move(share),
                     listener_->websockets);
    }
    for (const auto& field : message) {
      request.headers.emplace(absl::AsciiStrToLower(std::string(field.name_string())),
                              std::string(field.value()));
    }
    // The connection is handed back whole, so that it is never destroyed off the loop.
    listener_->handler(
        std::move(request), [self = shared_from_this()](HttpResponse response) mutable {
          Loop& loop = self->listener_->loop;
          loop.Post([self = std::move(self), response = std::move(response)]() mutable {
            self->Respond(std::move(response));
          });
        });
  }

  void Fail(beast::error_code error) {
    const bool malformed = error.category() == make_error_code(http::error::bad_method).category();
    if (!malformed || error == http::error::end_of_stream) return;
    if (error == http::error::body_limit) {
      return Respond(HttpRefusal(
          Refuse(REASON_LIMIT_EXCEEDED, "a body may have ", kMaxHttpBodyBytes, " bytes"), 413));
    }
    if (error == http::error::header_limit || error == http::error::buffer_overflow) {
      return Respond(HttpRefusal(Refuse(REASON_LIMIT_EXCEEDED, "the headers are too long"), 431));
    }
    Respond(HttpRefusal(Refuse(REASON_INVALID_ARGUMENT, "bad HTTP request: ", error.message())));
  }

  void Respond(HttpResponse response) {
    auto& request = parser_->get();
    std::string().swap(request.body());
    body_share_.reset();
    response_.result(response.status);
    response_.keep_alive(parser_->is_done() && request.keep_alive() && request.version() == 11);
    response_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) response_.set(name, value);
    if (response.status != 204 && response.status != 304) {
      response_.set(http::field::content_type, response.content_type);
      response_.content_length(response.body.size());
      if (request.method() != http::verb::head) response_.body() = std::move(response.body);
    }
    StartTimer();
    Write(response_.keep_alive() ? &HttpConnection::ReadHead : &HttpConnection::Close);
  }

  void Write(Step next) { http::async_write(socket_, response_, Then(next)); }

  // Closing over unread bytes would reset the connection, and the client might lose its answer.
  void Close() {
    beast::error_code already_closed;
    socket_.shutdown(Socket::shutdown_send, already_closed);
    buffer_.clear();
    Discard();
  }

  void Discard() {
    socket_.async_read_some(buffer_.prepare(kDiscardBytes), Then(&HttpConnection::Discard));
  }

  const std::shared_ptr<Listener> listener_;
  const Quota::Share share_;
  Quota::Share body_share_;
  Socket socket_;
  asio::steady_timer timer_;
  beast::flat_buffer buffer_{4 * kDiscardBytes};
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
};

// Answers without reading or waiting, so that a flood of connections holds nothing.
void TurnAway(Socket& socket, const absl::Status& why) {
  const HttpResponse refusal = Overloaded(why);
  http::response<http::string_body> response;
  response.result(refusal.status);
  response.keep_alive(false);
  response.set(http::field::content_type, refusal.content_type);
  response.body() = refusal.body;
  response.prepare_payload();
  beast::error_code ignored;
  socket.non_blocking(true, ignored);
  http::write(socket, response, ignored);
}

void AcceptNext(const std::shared_ptr<Listener>& listener) {
  listener->acceptor.async_accept([listener](beast::error_code error, Socket socket) {
    if (error) {
      // Usually the limit on open files, which accepting again at once would only spin on.
      Log(LogLevel::kWarning, "cannot accept a connection", {{"cause", error.message()}});
      return listener->loop.After(kAcceptPause, [listener] { AcceptNext(listener); });
    }
    if (absl::StatusOr<Quota::Share> share = Connections().Take(); share.ok()) {
      std::make_shared<HttpConnection>(listener, std::move(socket), *std::move(share))->ReadHead();
    } else {
      TurnAway(socket, share.status());
    }
    AcceptNext(listener);
  });
}

}  // namespace

absl::Status ServeHttp(Loop& loop, WebSockets& websockets, const std::string& host, int port,
                       HttpHandler handler) {
  asio::io_context& io = loop.context();
  try {
    const tcp::endpoint endpoint = *tcp::resolver(io).resolve(host, absl::StrCat(port)).begin();
    const auto listener = std::make_shared<Listener>(
        Listener{loop, websockets, std::move(handler), {io.get_executor(), endpoint}});
    AcceptNext(listener);
    return absl::OkStatus();
  } catch (const boost::system::system_error& error) {
    return absl::FailedPreconditionError(absl::StrCat("cannot listen on ", host, ":", port, " (",
                                                      error.code().message(),
                                                      "): choose another --port or --host"));
  }
}

}  // namespace madang::room
