#include "services/room/transport/upgrade.h"

#include <boost/beast/websocket/stream.hpp>

#include <chrono>
#include <memory>
#include <utility>

namespace madang::room {

namespace websocket = boost::beast::websocket;

void Upgrade(Socket socket, const RequestHead& request, Quota::Share share,
             WebSockets& websockets) {
  auto stream =
      std::make_unique<websocket::stream<Socket, /*deflateSupported=*/false>>(std::move(socket));
  stream->set_option(
      websocket::stream_base::timeout{.handshake_timeout = std::chrono::seconds(10),
                                      .idle_timeout = websocket::stream_base::none()});
  auto& answering = *stream;
  answering.async_accept(request, [stream = std::move(stream), share = std::move(share),
                                   &websockets](boost::beast::error_code error) mutable {
    if (error) return;
    process::Descriptor descriptor(stream->next_layer().release(error));
    if (!error) websockets.Add(std::move(descriptor), std::move(share));
  });
}

}  // namespace madang::room
