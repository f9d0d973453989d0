// A service's whole Watch method:
//
//   return watch::Serve<WatchRequest, WatchResponse>(hub_, *context, tokens_);
//
// The request has `add_player_ids` and `remove_player_ids`, and the response is what the hub's
// Source reads. A malformed id, or a player token that adds another player, ends the stream.

#pragma once

#include <absl/status/statusor.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/server_callback.h>

#include <utility>
#include <vector>

#include "libs/auth/caller.h"
#include "libs/base/status_macros.h"
#include "libs/limits/quota.h"
#include "libs/rpc/serve.h"
#include "libs/rpc/status.h"
#include "libs/watch/hub.h"

namespace madang::watch {

inline Quota& OpenStreams() {
  static Quota quota("watch_streams", 10'000);
  return quota;
}

// Deletes itself when the call is done.
template <typename Request, typename Response>
class Reactor final : public grpc::ServerBidiReactor<Request, Response>, Stream {
 public:
  Reactor(Hub& hub, grpc::CallbackServerContext& context, const auth::Tokens& tokens,
          absl::StatusOr<auth::Caller> caller)
      : Stream(caller.ok() ? caller->expires : absl::InfiniteFuture()),
        hub_(hub),
        context_(context),
        tokens_(tokens),
        caller_(std::move(caller)),
        share_(caller_.ok() ? OpenStreams().Take() : caller_.status()) {
    if (share_.ok()) this->StartRead(&request_);
    hub_.Open(*this);
    if (!share_.ok()) hub_.End(*this, share_.status());
  }

 private:
  // A client that has no more to say still gets its states.
  void OnReadDone(bool ok) override {
    if (!ok) return;
    if (const absl::Status status = Update(); !status.ok()) hub_.End(*this, status);
  }

  void OnWriteDone(bool ok) override { hub_.OnWritten(*this, ok); }
  void OnCancel() override { hub_.End(*this, absl::CancelledError()); }

  void OnDone() override {
    hub_.Close(*this);
    delete this;
  }

  absl::Status Update() {
    ASSIGN_OR_RETURN(const auto add, ParsePlayerIds(request_.add_player_ids()));
    ASSIGN_OR_RETURN(const auto remove, ParsePlayerIds(request_.remove_player_ids()));
    for (const PlayerId& player : add) RETURN_IF_ERROR(caller_->CheckMayRead(player));
    hub_.Update(*this, add, remove);
    return absl::OkStatus();
  }

  static absl::StatusOr<std::vector<PlayerId>> ParsePlayerIds(const auto& texts) {
    std::vector<PlayerId> players;
    for (const std::string& text : texts) {
      ASSIGN_OR_RETURN(players.emplace_back(), ParsePlayerId(text));
    }
    return players;
  }

  absl::Status VerifyAgain() const override {
    return rpc::Authenticate(context_, tokens_).status();
  }

  void ReadFromCall() override { this->StartRead(&request_); }

  void WriteToCall(const google::protobuf::Message& response) override {
    this->StartWrite(&dynamic_cast<const Response&>(response));
  }

  void FinishCall(const absl::Status& status) override {
    if (!absl::IsCancelled(status)) rpc::RecordRefusal("Watch", "", status);
    this->Finish(rpc::ToGrpc(status));
  }

  void CancelCall() override { context_.TryCancel(); }

  Hub& hub_;
  grpc::CallbackServerContext& context_;
  const auth::Tokens& tokens_;
  const absl::StatusOr<auth::Caller> caller_;
  const absl::StatusOr<Quota::Share> share_;
  Request request_;
};

template <typename Request, typename Response>
grpc::ServerBidiReactor<Request, Response>* Serve(Hub& hub, grpc::CallbackServerContext& context,
                                                  const auth::Tokens& tokens) {
  return new Reactor<Request, Response>(hub, context, tokens, rpc::Authenticate(context, tokens));
}

}  // namespace madang::watch
