// The way out to one client: send, backlog, close. Each transport supplies the writing.
// Used on the loop only.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <cstdint>
#include <list>
#include <memory>
#include <string>

#include "madang/room/v1/room.pb.h"
#include "services/room/loop/loop.h"

namespace madang::room {

enum class Encoding : uint8_t { kBinary, kJson };

inline constexpr size_t kMaxClientFrameBytes = 8192;

// Refuses with MALFORMED_FRAME or LIMIT_EXCEEDED.
absl::StatusOr<v1::ClientFrame> DecodeFrame(absl::string_view bytes, Encoding encoding);

v1::Reply MakeReply(uint32_t seq, const absl::Status& status);

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  explicit Connection(Loop& loop) : loop_(loop) {}
  virtual ~Connection() = default;

  // Queues a frame, and never blocks. Does nothing once the connection is closing.
  void Send(const v1::ServerFrame& frame);

  // The frames that the network has not taken yet.
  size_t backlog() const { return backlog_; }

  // Sends what is queued, then a goodbye with `why`. A client that does not read them is cut off.
  void Close(const absl::Status& why);

  // Closes with the goodbye REDIRECTED, and where to go on.
  void Redirect(const v1::Redirect& redirect);

  bool closing() const { return !why_closing_.ok(); }

 protected:
  Loop& loop() { return loop_; }
  Encoding encoding() const { return encoding_; }
  void set_encoding(Encoding encoding) { encoding_ = encoding; }

  // The transport calls this when a Write has ended, which may be before it returns.
  void Written();

 private:
  // Copies one message and starts writing it. The next comes after Written.
  virtual void Write(const std::string& bytes) = 0;
  // Ends the connection politely. No Write is under way, and none follows.
  virtual void End(const absl::Status& why) = 0;
  // Ends it at once, if it has not ended yet.
  virtual void Abort() = 0;

  void Close(const absl::Status& why, v1::ServerFrame last_frame);
  void Queue(const v1::ServerFrame& frame);

  Loop& loop_;
  Encoding encoding_ = Encoding::kBinary;
  absl::Status why_closing_;
  size_t backlog_ = 0;
  // Those behind the frame that is being written. Nearly always there are none.
  std::list<std::string> waiting_;
};

}  // namespace madang::room
