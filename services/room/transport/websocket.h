// Play over one WebSocket: a frame a message, binary protobuf or protobuf JSON. The server answers
// in the encoding of the client's first message. wslay parses what comes in, and makes the control
// frames. Used on the loop only.

#pragma once

#include <absl/strings/string_view.h>
#include <absl/time/time.h>
#include <sys/types.h>
#include <wslay/wslay.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "libs/limits/quota.h"
#include "libs/process/descriptor.h"
#include "services/room/session/connection.h"
#include "services/room/session/session.h"

namespace madang::room {

// What goes before a whole message from a server, by RFC 6455, 5.2.
void AppendHeader(wslay_opcode opcode, uint64_t size, std::string& out);

class WebSocket;

// While it is shut, messages are framed and not yet sent.
struct Sluice {
  bool shut = false;
  std::vector<WebSocket*> waiting;
};

class WebSocket final : public Connection {
 public:
  WebSocket(Loop& loop, process::Descriptor socket, const process::Descriptor& epoll,
            Sluice& sluice, Quota::Share share);

  // Enters the epoll set, with this as the event's data, and starts the session.
  [[nodiscard]] bool Open(const SessionContext& context);

  // Acts on epoll's `events`, reading at most once for each `tick`. Returns false once the
  // connection has ended.
  [[nodiscard]] bool Serve(uint32_t events, absl::Time tick);

  // Sends as much as the socket takes.
  void Flush();

  // Pings a client that has been silent, and cuts off one that stays so.
  void CheckIdle(absl::Time now);

 private:
  static ssize_t OnWantsBytes(wslay_event_context_ptr, uint8_t* into, size_t size, int, void* self);
  static ssize_t OnHasBytes(wslay_event_context_ptr, const uint8_t* bytes, size_t size, int,
                            void* self);
  static void OnFrame(wslay_event_context_ptr, const wslay_event_on_frame_recv_start_arg* frame,
                      void* self);
  static void OnMessage(wslay_event_context_ptr, const wslay_event_on_msg_recv_arg* message,
                        void* self);

  void Write(const std::string& bytes) override;
  void End(const absl::Status& why) override;
  void Abort() override;

  bool Read(absl::Time now);
  void FlushControlFrames();
  bool WatchFor(int operation, uint32_t events);
  void EndSession();

  // What sending needs comes first, and leaves wslay's 8 KiB out of the cache.
  const process::Descriptor socket_;
  bool writing_ = false;
  bool blocked_ = false;
  bool control_frames_wait_ = false;
  // The client has closed, or has broken the protocol.
  bool over_ = false;
  Sluice& sluice_;
  // Framed bytes, of which the socket has taken `sent_`.
  std::string framed_;
  size_t sent_ = 0;

  const process::Descriptor& epoll_;
  const Quota::Share share_;
  std::unique_ptr<wslay_event_context, void (*)(wslay_event_context_ptr)> framing_;
  std::shared_ptr<Session> session_;

  // What wslay has yet to take of the last read.
  absl::string_view unparsed_;
  // Of the message that is arriving.
  size_t fragments_ = 0;
  bool heard_ = false;
  bool pinged_ = false;
  absl::Time heard_at_ = SteadyNow();
};

}  // namespace madang::room
