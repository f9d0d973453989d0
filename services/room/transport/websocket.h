// Play over WebSocket: one frame a message, binary protobuf or protobuf JSON. The server answers
// in the encoding of the client's first message.

#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

#include "libs/limits/quota.h"
#include "services/room/session/session.h"

namespace madang::room {

// Naming the executor's type saves an indirect call and an allocation on every read and write.
using Socket =
    boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;
using RequestHead = boost::beast::http::request<boost::beast::http::empty_body>;

// Answers the upgrade request, and runs a session until the connection ends.
void ServeWebSocket(const SessionContext& context, Socket socket, const RequestHead& upgrade,
                    Quota::Share share);

}  // namespace madang::room
