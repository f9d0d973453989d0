#include "services/room/session/session.h"

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/rpc/status.h"

namespace madang::room {
namespace {

constexpr int kInputsPerSecond = 100;
// A stalled network delivers several seconds of honest inputs at once.
constexpr int kInputBurst = 400;
constexpr int kChatLinesPerSecond = 5;
constexpr int kChatBurst = 20;
constexpr size_t kMaxDeferred = 128;

constexpr absl::Duration kTimeToIdentify = absl::Seconds(10);
// A player may look at a menu between rooms.
constexpr absl::Duration kTimeToJoin = absl::Minutes(10);

}  // namespace

std::shared_ptr<Session> Session::Open(const SessionContext& context, Connection& connection,
                                       std::optional<auth::ProvenPlayer> player) {
  auto session = std::make_shared<Session>(context, connection, std::move(player));
  session->CloseUnlessSeatedIn(session->player_ ? kTimeToJoin : kTimeToIdentify);
  session->KeepCheckingDeadline();
  return session;
}

Session::Session(const SessionContext& context, Connection& connection,
                 std::optional<auth::ProvenPlayer> player)
    : context_(context),
      connection_(connection),
      player_(std::move(player)),
      inputs_(kInputsPerSecond, kInputBurst),
      chat_(kChatLinesPerSecond, kChatBurst) {}

void Session::Receive(absl::StatusOr<v1::ClientFrame> frame) {
  if (connection_.closing()) return;
  if (!inputs_.Allow(SteadyNow())) {
    return Close(Refuse(REASON_RATE_LIMITED, "more than ", kInputsPerSecond, " inputs a second"));
  }
  if (!frame.ok()) return Reply(0, frame.status());
  Handle(*std::move(frame));
}

void Session::Ended() {
  if (seated_) context_.host.Detach(player_->id, connection_);
  seated_ = false;
}

void Session::Handle(v1::ClientFrame frame) {
  if (connection_.closing()) return;
  if (waiting_ && deferred_.size() >= kMaxDeferred) {
    return Close(Refuse(REASON_RATE_LIMITED, kMaxDeferred, " inputs already wait for a join"));
  }
  if (waiting_) return deferred_.push_back(std::move(frame));
  if (frame.input_case() == v1::ClientFrame::INPUT_NOT_SET) {
    return Reply(frame.seq(), Refuse(REASON_MALFORMED_FRAME, "the frame holds no known input"));
  }
  if (frame.has_login()) return Login(frame);
  if (frame.has_join()) return Join(frame);
  if (!seated_) return Reply(frame.seq(), Refuse(REASON_MALFORMED_FRAME, "join a room first"));
  if (frame.has_leave()) return Leave(frame.seq());
  if (frame.has_chat() && !chat_.Allow(SteadyNow())) {
    return Reply(frame.seq(), Refuse(REASON_RATE_LIMITED, "more than ", kChatLinesPerSecond,
                                     " chat lines a second"));
  }
  context_.host.Input(player_->id, connection_, frame);
}

void Session::Login(const v1::ClientFrame& frame) {
  if (player_) return Reply(frame.seq(), Refuse(REASON_MALFORMED_FRAME, "already logged in"));
  waiting_ = true;
  context_.host.Login(frame.login(), [weak = weak_from_this(),
                                      seq = frame.seq()](absl::StatusOr<v1::LoginResponse> login) {
    const auto self = weak.lock();
    if (!self) return;
    const absl::Status status = login.ok() ? self->Identify(login->token()) : login.status();
    if (status.ok()) {
      v1::ServerFrame answer;
      v1::Reply& reply = *answer.add_replies() = MakeReply(seq, absl::OkStatus());
      *reply.mutable_login() = *std::move(login);
      self->connection_.Send(answer);
    } else {
      self->Reply(seq, status);
    }
    self->Resume();
  });
}

void Session::Join(const v1::ClientFrame& frame) {
  if (const absl::Status identified = Identify(frame.join().token()); !identified.ok()) {
    return Reply(frame.seq(), identified);
  }
  waiting_ = true;
  context_.host.Join(*player_, frame.join().room(),
                     [weak = weak_from_this(), seq = frame.seq()](const Admission& admission) {
                       const auto self = weak.lock();
                       if (!self || self->connection_.closing()) return;
                       if (!admission.ok()) {
                         self->Reply(seq, admission.status());
                       } else if (const auto* elsewhere = std::get_if<Elsewhere>(&*admission)) {
                         self->connection_.Redirect(elsewhere->redirect);
                       } else {
                         self->seated_ = true;
                         self->context_.host.Attach(self->player_->id, self->connection_, seq);
                       }
                       self->Resume();
                     });
}

void Session::Leave(uint32_t seq) {
  context_.host.Leave(player_->id, connection_);
  seated_ = false;
  CloseUnlessSeatedIn(kTimeToJoin);
  Reply(seq, absl::OkStatus());
}

absl::Status Session::Identify(const std::string& token) {
  if (player_ && token.empty()) return absl::OkStatus();
  ASSIGN_OR_RETURN(const auth::Caller caller, context_.tokens.Verify(token));
  ASSIGN_OR_RETURN(auth::ProvenPlayer player, caller.AsPlayer());
  if (player_ && player.id != player_->id) {
    return Refuse(REASON_NOT_YOUR_PLAYER, "this connection belongs to another player");
  }
  if (!player_) CloseUnlessSeatedIn(kTimeToJoin);
  player_ = std::move(player);
  return absl::OkStatus();
}

void Session::Resume() {
  waiting_ = false;
  for (v1::ClientFrame& frame : std::exchange(deferred_, {})) Handle(std::move(frame));
}

void Session::Reply(uint32_t seq, const absl::Status& status) {
  rpc::RecordRefusal("Play", player_ ? player_->id.value() : "", status);
  v1::ServerFrame frame;
  *frame.add_replies() = MakeReply(seq, status);
  connection_.Send(frame);
}

void Session::Close(const absl::Status& why) {
  rpc::RecordRefusal("Play", player_ ? player_->id.value() : "", why);
  connection_.Close(why);
  Ended();
}

void Session::CloseUnlessSeatedIn(absl::Duration limit) {
  unseated_deadline_ = SteadyNow() + limit;
}

// A timer cannot be cancelled, so one short timer repeats: long ones would pile up as clients come
// and go.
void Session::KeepCheckingDeadline() {
  context_.loop.After(kTimeToIdentify, [weak = weak_from_this()] {
    const auto self = weak.lock();
    if (!self || self->connection_.closing()) return;
    if (self->seated_ || SteadyNow() < self->unseated_deadline_)
      return self->KeepCheckingDeadline();
    self->Close(Refuse(REASON_HANDSHAKE_TIMEOUT, "the connection joined no room in time"));
  });
}

}  // namespace madang::room
