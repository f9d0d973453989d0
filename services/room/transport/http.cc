#include "services/room/transport/http.h"

#include <absl/strings/str_cat.h>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include <memory>
#include <utility>

#include "libs/telemetry/log.h"
#include "services/room/transport/websocket.h"

namespace madang::room {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using asio::ip::tcp;

constexpr absl::Duration kExchangeTimeout = absl::Seconds(10);
constexpr absl::Duration kAcceptPause = absl::Milliseconds(200);

struct Listener {
  SessionContext context;
  HttpHandler handler;
  asio::basic_socket_acceptor<tcp, asio::io_context::executor_type> acceptor;
};

// One request and its response, or its upgrade.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(std::shared_ptr<Listener> listener, Socket socket)
      : listener_(std::move(listener)), socket_(std::move(socket)) {}

  void Start() {
    listener_->context.loop.After(kExchangeTimeout, [weak = weak_from_this()] {
      beast::error_code already_closed;
      if (const auto self = weak.lock()) self->socket_.close(already_closed);
    });
    http::async_read(socket_, buffer_, request_,
                     [self = shared_from_this()](beast::error_code error, size_t) {
                       if (!error) return self->Route();
                       self->Respond({400, absl::StrCat("bad request: ", error.message(), "\n")});
                     });
  }

 private:
  void Route() {
    const std::string path(request_.target().substr(0, request_.target().find('?')));
    if (path != "/play") {
      return Respond(listener_->handler({.method = request_.method_string(),
                                         .path = path,
                                         .authorization = request_[http::field::authorization]}));
    }
    if (!beast::websocket::is_upgrade(request_)) return Respond({426, "/play is a WebSocket\n"});
    ServeWebSocket(listener_->context, std::move(socket_), request_);
  }

  void Respond(HttpResponse response) {
    response_.result(response.status);
    response_.set(http::field::content_type, "text/plain; charset=utf-8");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.keep_alive(false);
    response_.body() = std::move(response.body);
    response_.prepare_payload();
    http::async_write(socket_, response_,
                      [self = shared_from_this()](beast::error_code, size_t) {});
  }

  const std::shared_ptr<Listener> listener_;
  Socket socket_;
  beast::flat_buffer buffer_;
  RequestHead request_;
  http::response<http::string_body> response_;
};

void AcceptNext(const std::shared_ptr<Listener>& listener) {
  listener->acceptor.async_accept([listener](beast::error_code error, Socket socket) {
    if (error) {
      // Usually the limit on open files, which accepting again at once would only spin on.
      Log(LogLevel::kWarning, "cannot accept a connection", {{"cause", error.message()}});
      return listener->context.loop.After(kAcceptPause, [listener] { AcceptNext(listener); });
    }
    std::make_shared<Exchange>(listener, std::move(socket))->Start();
    AcceptNext(listener);
  });
}

}  // namespace

absl::Status ServeHttp(const SessionContext& context, const std::string& host, int port,
                       HttpHandler handler) {
  asio::io_context& io = context.loop.context();
  try {
    const tcp::endpoint endpoint = *tcp::resolver(io).resolve(host, absl::StrCat(port)).begin();
    const auto listener = std::make_shared<Listener>(
        Listener{context, std::move(handler), {io.get_executor(), endpoint}});
    AcceptNext(listener);
    return absl::OkStatus();
  } catch (const boost::system::system_error& error) {
    return absl::FailedPreconditionError(absl::StrCat("cannot listen on ", host, ":", port, " (",
                                                      error.code().message(),
                                                      "): choose another port"));
  }
}

}  // namespace madang::room
