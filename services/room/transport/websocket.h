// Play over one WebSocket: a frame a message, binary protobuf or protobuf JSON. The server answers
// in the encoding of the client's first message. wslay does the framing. Used on the loop only.

#pragma once

#include <absl/strings/string_view.h>
#include <absl/time/time.h>
#include <sys/types.h>
#include <wslay/wslay.h>

#include <cstdint>
#include <memory>
#include <string>

#include "libs/limits/quota.h"
#include "libs/process/descriptor.h"
#include "services/room/session/connection.h"
#include "services/room/session/session.h"

namespace madang::room {

class WebSocket final : public Connection {
 public:
  WebSocket(Loop& loop, process::Descriptor socket, const process::Descriptor& epoll,
            Quota::Share share);

  // Enters the epoll set, with this as the event's data, and starts the session.
  [[nodiscard]] bool Open(const SessionContext& context);

  // Acts on epoll's `events`. Returns false once the connection has ended.
  [[nodiscard]] bool Serve(uint32_t events, absl::Time now);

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
  void Queue(wslay_opcode opcode, absl::string_view bytes);
  void Flush();
  bool WatchFor(int operation, uint32_t events);
  void EndSession();

  const process::Descriptor socket_;
  const process::Descriptor& epoll_;
  const Quota::Share share_;
  std::unique_ptr<wslay_event_context, void (*)(wslay_event_context_ptr)> framing_;
  std::shared_ptr<Session> session_;

  // What wslay has yet to take of the last read.
  absl::string_view unparsed_;
  // Of the message that is arriving.
  size_t fragments_ = 0;
  // Framed bytes, of which the socket has taken `sent_`.
  std::string framed_;
  size_t sent_ = 0;
  bool writing_ = false;
  bool blocked_ = false;

  bool heard_ = false;
  bool pinged_ = false;
  absl::Time heard_at_ = SteadyNow();
};

}  // namespace madang::room
