#include "services/room/session/seat.h"

#include <utility>

#include "libs/base/prefetch.h"
#include "libs/base/refusal.h"
#include "libs/rpc/status.h"
#include "libs/telemetry/log.h"
#include "libs/telemetry/metrics.h"
#include "services/room/replication/frame_builder.h"

namespace madang::room {
namespace {

// Counted in frames, a second's worth, so that one large frame does not make a client slow.
constexpr size_t kMaxFramesBehind = 20;

// Refused inputs are a normal part of play, and too many for the default log.
void RecordRefusedInput(const PlayerId& player, const v1::Reply& reply) {
  CounterMetric("madang_input_refusals_total", "Refused inputs.", {{"reason", reply.reason()}})
      .Increment();
  Log(LogLevel::kDebug, "input refused", {{"player", player.value()}, {"reason", reply.reason()}});
}

}  // namespace

void Seat::Attach(Connection& connection, uint64_t attachment) {
  connection_ = &connection;
  attachment_ = attachment;
  unheard_since_.reset();
  replies_.clear();
}

void Seat::ResendAll() {
  state_.ResendAll();
  place->viewer.Reset();
}

void Seat::Detach(absl::Time now) {
  if (!connected()) return;
  connection_ = nullptr;
  unheard_since_ = now;
}

void Seat::Close(const absl::Status& why, absl::Time now) {
  if (!connected()) return;
  rpc::RecordRefusal("Play", player_.value(), why);
  connection_->Close(why);
  Detach(now);
}

std::weak_ptr<Connection> Seat::GiveUpConnection(absl::Time now) {
  if (!connected()) return {};
  v1::ServerFrame frame;
  for (v1::Reply& reply : std::exchange(replies_, {})) *frame.add_replies() = std::move(reply);
  if (state_.AddUnsent(frame) || !frame.replies().empty()) connection_->Send(frame);
  std::weak_ptr<Connection> connection = connection_->weak_from_this();
  Detach(now);
  return connection;
}

v1::Reply& Seat::Reply(uint32_t seq, const absl::Status& status) {
  v1::Reply& reply = replies_.emplace_back(MakeReply(seq, status));
  if (!status.ok()) RecordRefusedInput(player_, reply);
  return reply;
}

void Seat::SendFrame(const sim::World& world, const v1::RoomInfo& room, absl::Time now,
                     v1::ServerFrame& frame) {
  static auto& fell_behind =
      CounterMetric("madang_clients_behind_total", "Times that a client fell behind.");
  if (!connected()) return;
  Prefetch(connection_, 2 * sizeof(Connection));  // With the start of the transport's own state.
  place->viewer.handles.Prefetch();
  if (connection_->backlog() > (unheard_since_ ? 0 : kMaxFramesBehind)) {
    if (!unheard_since_) {
      unheard_since_ = now;
      fell_behind.Increment();
    }
    return place->viewer.Reset();
  }
  unheard_since_.reset();

  frame.Clear();
  const bool world_changed = replication::BuildFrame(world, place->viewer, frame);
  const bool state_changed = state_.AddUnsent(frame);
  if (!world_changed && !state_changed && replies_.empty()) return;
  if (frame.has_snapshot()) *frame.mutable_snapshot()->mutable_room() = room;
  for (v1::Reply& reply : replies_) *frame.add_replies() = std::move(reply);
  replies_.clear();
  connection_->Send(frame);
}

}  // namespace madang::room
