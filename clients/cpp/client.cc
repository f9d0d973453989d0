#include "clients/cpp/client.h"

#include <absl/time/clock.h>
#include <google/protobuf/util/json_util.h>

#include <utility>

#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/crypto/crypto.h"

namespace madang::client {

using room::v1::ClientFrame;
using room::v1::Reply;

std::string NewDeviceSecret() { return crypto::RandomSecret(); }

absl::Status StatusOf(const Reply& reply) {
  return reply.reason().empty() ? absl::OkStatus()
                                : MakeRefusal(ReasonNamed(reply.reason()), reply.message());
}

absl::StatusOr<Client> Client::Connect(ClientOptions options) {
  Client client(std::move(options));
  RETURN_IF_ERROR(client.Open());
  return client;
}

LinkOptions Client::link_options() const {
  return {options_.endpoint, options_.token, options_.small_buffers,
          options_.connect_patience.value_or(options_.patience)};
}

absl::Status Client::Open() {
  ASSIGN_OR_RETURN(link_, Uses(Transport::kGrpc) ? OpenGrpcStream(link_options())
                                                 : OpenWebSocket(link_options()));
  return absl::OkStatus();
}

absl::StatusOr<room::v1::LoginResponse> Client::Login(absl::string_view device_secret) {
  const ClientFrame request = input::Login(device_secret);
  if (Uses(Transport::kGrpc)) {
    ASSIGN_OR_RETURN(auto login, LoginByGrpc(link_options(), request.login()));
    options_.token = login.token();
    // A stream's metadata is fixed when it opens.
    RETURN_IF_ERROR(Open());
    return login;
  }
  ASSIGN_OR_RETURN(const Reply reply, Call(request));
  options_.token = reply.login().token();
  return reply.login();
}

absl::Status Client::Join(const room::v1::JoinRoomRequest& room) {
  const int snapshots = view_.snapshots();
  RETURN_IF_ERROR(Call(JoinInput(room)).status());
  return WaitUntil([&] { return view_.snapshots() > snapshots; });
}

ClientFrame Client::JoinInput(const room::v1::JoinRoomRequest& room) const {
  return input::Join(Uses(Transport::kGrpc) ? "" : options_.token, room);
}

uint32_t Client::Send(ClientFrame input) {
  input.set_seq(++last_seq_);
  if (input.has_join()) join_seq_ = last_seq_;
  Write(input);
  return last_seq_;
}

void Client::Write(const ClientFrame& input) {
  std::string message;
  if (Uses(Transport::kJsonWebSocket)) {
    CHECK(google::protobuf::util::MessageToJsonString(input, &message).ok());
  } else {
    message = input.SerializeAsString();
  }
  SendRaw(std::move(message));
}

void Client::SendRaw(std::string bytes) {
  // A failed write is not the cause: the frames still to be read may end with a goodbye.
  if (link_ != nullptr) link_->Write(std::move(bytes), absl::Now() + options_.patience);
}

absl::StatusOr<Reply> Client::Call(ClientFrame input) {
  return WaitForReply(Send(std::move(input)));
}

absl::Status Client::Act(ClientFrame input) {
  const uint32_t seq = Send(std::move(input));
  const auto taken = [&] {
    const uint32_t ack = seq <= left_behind_seq_ ? left_behind_ack_ : view_.ack();
    return ack >= seq && !replies_.contains(seq);
  };
  RETURN_IF_ERROR(WaitUntil([&] { return taken() || IsSettled(seq); }));
  return taken() ? absl::OkStatus() : WaitForReply(seq).status();
}

absl::StatusOr<Reply> Client::WaitForReply(uint32_t seq) {
  RETURN_IF_ERROR(WaitUntil([&] { return IsSettled(seq); }));
  if (!replies_.contains(seq)) {
    return Refuse(REASON_REDIRECTED, "the player moved to another node before the answer came");
  }
  Reply reply = std::move(replies_.extract(seq).mapped());
  RETURN_IF_ERROR(StatusOf(reply));
  return reply;
}

absl::Status Client::WaitUntil(absl::FunctionRef<bool()> condition,
                               std::optional<absl::Duration> limit) {
  const absl::Duration patience = limit.value_or(options_.patience);
  const absl::Time deadline = absl::Now() + patience;
  while (!condition()) {
    ASSIGN_OR_RETURN(const bool applied, ApplyNext(deadline));
    if (!applied || (absl::Now() > deadline && !condition())) {
      return absl::DeadlineExceededError(
          absl::StrCat("waited ", absl::FormatDuration(patience), " for the server in vain"));
    }
  }
  return absl::OkStatus();
}

absl::Status Client::Poll(absl::Duration limit) {
  for (absl::Time deadline = absl::Now() + limit;; deadline = absl::InfinitePast()) {
    ASSIGN_OR_RETURN(const bool applied, ApplyNext(deadline));
    if (!applied) return absl::OkStatus();
  }
}

absl::Status Client::WaitForEnd() {
  return WaitUntil([] { return false; });
}

absl::StatusOr<bool> Client::ApplyNext(absl::Time deadline) {
  ASSIGN_OR_RETURN(const bool applied, ApplyFromLink(deadline));
  if (redirect_ && options_.max_redirects > 0) ended_ = FollowRedirects();
  RETURN_IF_ERROR(ended_);
  return applied;
}

absl::Status Client::FollowRedirects() {
  // A join that was redirected goes on under its own number, so that its caller gets the reply.
  const bool asked_by_caller = join_seq_ != 0;
  left_behind_seq_ = last_seq_;
  left_behind_ack_ = view_.ack();
  const uint32_t seq = asked_by_caller ? join_seq_ : ++last_seq_;
  for (int hops = 0; redirect_; ++hops) {
    if (hops == options_.max_redirects) {
      return Refuse(REASON_REDIRECTED, "redirected more than ", hops, " times in a row");
    }
    RETURN_IF_ERROR(Rejoin(*std::exchange(redirect_, std::nullopt), seq));
  }
  return asked_by_caller ? absl::OkStatus() : StatusOf(replies_.extract(seq).mapped());
}

// Returns once the join has its reply, which comes with the snapshot, or another redirect.
absl::Status Client::Rejoin(const room::v1::Redirect& redirect, uint32_t seq) {
  ASSIGN_OR_RETURN(options_.endpoint, Endpoint::Of(redirect, options_.endpoint.transport));
  ++redirects_;
  goodbye_.reset();
  RETURN_IF_ERROR(Open());
  ClientFrame join = JoinInput(redirect.room());
  join.set_seq(seq);
  Write(join);
  const absl::Time deadline = absl::Now() + options_.patience;
  while (!redirect_ && !replies_.contains(seq)) {
    ASSIGN_OR_RETURN(const bool applied, ApplyFromLink(deadline));
    if (!applied) {
      return Refuse(REASON_UNAVAILABLE, options_.endpoint.Address(), " did not answer the join");
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> Client::ApplyFromLink(absl::Time deadline) {
  RETURN_IF_ERROR(ended_);
  absl::StatusOr<std::optional<std::string>> message = link_->Read(deadline);
  if (!message.ok()) {
    ended_ = goodbye_ ? MakeRefusal(ReasonNamed(goodbye_->reason()), goodbye_->message())
                      : message.status();
    return ended_;
  }
  if (!message->has_value()) return false;
  ended_ = Apply(**std::move(message));
  RETURN_IF_ERROR(ended_);
  return true;
}

absl::Status Client::Apply(std::string message) {
  room::v1::ServerFrame frame;
  const bool parsed = Uses(Transport::kJsonWebSocket)
                          ? google::protobuf::util::JsonStringToMessage(message, &frame).ok()
                          : frame.ParseFromString(message);
  if (!parsed) return absl::DataLossError("the server sent a message that is no ServerFrame");
  if (options_.witness) options_.witness(frame);
  if (observer_) observer_(frame);
  RETURN_IF_ERROR(view_.Apply(frame));

  for (const Reply& reply : frame.replies()) replies_[reply.seq()] = reply;
  if (replies_.contains(join_seq_)) join_seq_ = 0;
  if (frame.has_redirect()) redirect_ = frame.redirect();
  if (frame.has_goodbye()) goodbye_ = frame.goodbye();
  if (options_.keep_history) {
    events_.insert(events_.end(), frame.events().begin(), frame.events().end());
    frames_.push_back(std::move(frame));
    raw_frames_.push_back(std::move(message));
  }
  return absl::OkStatus();
}

void Client::ClearHistory() {
  events_.clear();
  frames_.clear();
  raw_frames_.clear();
}

void Client::Observe(std::function<void(const room::v1::ServerFrame&)> observer) {
  observer_ = std::move(observer);
}

void Client::StopReading() {
  if (link_ != nullptr) link_->SetReading(false);
}

void Client::ResumeReading() {
  if (link_ != nullptr) link_->SetReading(true);
}

void Client::Drop() {
  link_.reset();
  ended_.Update(Refuse(REASON_UNAVAILABLE, "the client dropped its connection"));
}

}  // namespace madang::client
