#include "services/room/session/connection.h"

#include <absl/strings/escaping.h>
#include <google/protobuf/util/json_util.h>

#include <utility>

#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/telemetry/metrics.h"
#include "services/room/session/json.h"

namespace madang::room {
namespace {

// Seats stop sending long before this. It bounds the replies to a client that only writes.
constexpr size_t kMaxBacklog = 1024;
constexpr absl::Duration kTimeToSayGoodbye = absl::Seconds(5);

void CountSent(const std::string& frame) {
  static auto& frames = CounterMetric("madang_sent_frames_total", "Frames queued for clients.");
  static auto& bytes = CounterMetric("madang_sent_bytes_total", "The bytes of those frames.");
  frames.Increment();
  bytes.Increment(static_cast<double>(frame.size()));
}

}  // namespace

absl::StatusOr<v1::ClientFrame> DecodeFrame(absl::string_view bytes, Encoding encoding) {
  if (bytes.size() > kMaxClientFrameBytes) {
    return Refuse(REASON_LIMIT_EXCEEDED, "a frame holds at most ", kMaxClientFrameBytes, " bytes");
  }
  v1::ClientFrame frame;
  if (encoding == Encoding::kJson) {
    const auto parsed = google::protobuf::util::JsonStringToMessage(std::string(bytes), &frame);
    if (!parsed.ok()) {
      // The parser quotes the input, and may cut it in the middle of a character.
      return Refuse(REASON_MALFORMED_FRAME, "the frame is not a ClientFrame in JSON: ",
                    absl::CHexEscape(std::string(parsed.message())));
    }
  } else if (!frame.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    return Refuse(REASON_MALFORMED_FRAME, "the frame is not a ClientFrame in binary protobuf");
  }
  // They take several times their size in memory while the input waits.
  frame.DiscardUnknownFields();
  return frame;
}

v1::Reply MakeReply(uint32_t seq, const absl::Status& status) {
  v1::Reply reply;
  reply.set_seq(seq);
  if (status.ok()) return reply;
  const Reason reason = ReasonOf(status);
  reply.set_reason(
      std::string(ReasonName(reason == REASON_UNSPECIFIED ? REASON_INTERNAL : reason)));
  reply.set_message(std::string(status.message()));
  return reply;
}

void Connection::Send(const v1::ServerFrame& frame) {
  if (closing()) return;
  Queue(frame);
  if (backlog() > kMaxBacklog)
    Close(Refuse(REASON_TOO_SLOW, "the client does not read its replies"));
}

void Connection::Close(const absl::Status& why) { Close(why, {}); }

void Connection::Redirect(const v1::Redirect& redirect) {
  v1::ServerFrame frame;
  *frame.mutable_redirect() = redirect;
  Close(Refuse(REASON_REDIRECTED, "the room is on another node"), std::move(frame));
}

void Connection::Close(const absl::Status& why, v1::ServerFrame last_frame) {
  CHECK(!why.ok());
  if (closing()) return;
  why_closing_ = why;
  const v1::Reply refusal = MakeReply(0, why);
  last_frame.mutable_goodbye()->set_reason(refusal.reason());
  last_frame.mutable_goodbye()->set_message(refusal.message());
  Queue(last_frame);
  loop_.After(kTimeToSayGoodbye, [weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->Abort();
  });
}

void Connection::Queue(const v1::ServerFrame& frame) {
  thread_local std::string bytes;
  bytes.clear();
  if (encoding_ == Encoding::kJson) {
    AppendJson(frame, bytes);
  } else {
    frame.AppendToString(&bytes);
  }
  CountSent(bytes);
  if (backlog_++ == 0) return Write(bytes);
  waiting_.push_back(bytes);
}

void Connection::Written() {
  if (--backlog_ > 0) {
    const std::string bytes = std::move(waiting_.front());
    waiting_.pop_front();
    Write(bytes);
  } else if (closing()) {
    End(why_closing_);
  }
}

}  // namespace madang::room
