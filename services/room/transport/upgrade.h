// The handshake that turns an HTTP connection into a WebSocket.

#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "libs/limits/quota.h"
#include "services/room/transport/websockets.h"

namespace madang::room {

// Naming the executor's type saves an indirect call and an allocation on every read and write.
using Socket =
    boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;
using RequestHead = boost::beast::http::request<boost::beast::http::empty_body>;

// Answers `request`, and hands the socket to `websockets`.
void Upgrade(Socket socket, const RequestHead& request, Quota::Share share, WebSockets& websockets);

}  // namespace madang::room
