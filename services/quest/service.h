// The gRPC service: who may call what.

#pragma once

#include "libs/auth/tokens.h"
#include "libs/base/refusal.h"
#include "libs/rpc/serve.h"
#include "libs/watch/serve.h"
#include "madang/quest/v1/quest_service.grpc.pb.h"
#include "services/quest/calls.h"

namespace madang::quest {

class Service final : public v1::QuestService::CallbackService {
 public:
  Service(const auth::Tokens& tokens, Calls& calls, watch::Hub& hub)
      : tokens_(tokens), calls_(calls), hub_(hub) {}

 private:
  using Context = grpc::CallbackServerContext;
  using Unary = grpc::ServerUnaryReactor;

  Unary* TalkToNpc(Context* context, const v1::TalkToNpcRequest* request,
                   v1::TalkToNpcResponse* response) override {
    return Serve(context, rpc::Access::kRead, *request, response);
  }

  Unary* AcceptQuest(Context* context, const v1::AcceptQuestRequest* request,
                     v1::AcceptQuestResponse* response) override {
    return Serve(context, rpc::Access::kWrite, *request, response);
  }

  Unary* ReportEvents(Context* context, const v1::ReportEventsRequest* request,
                      v1::ReportEventsResponse* response) override {
    return Serve(context, rpc::Access::kWrite, *request, response);
  }

  Unary* TurnInQuest(Context* context, const v1::TurnInQuestRequest* request,
                     v1::TurnInQuestResponse* response) override {
    return Serve(context, rpc::Access::kWrite, *request, response);
  }

  Unary* AbandonQuest(Context* context, const v1::AbandonQuestRequest* request,
                      v1::AbandonQuestResponse* response) override {
    return Serve(context, rpc::Access::kWrite, *request, response);
  }

  Unary* ListQuests(Context* context, const v1::ListQuestsRequest* request,
                    v1::ListQuestsResponse* response) override {
    return Serve(context, rpc::Access::kRead, *request, response);
  }

  grpc::ServerBidiReactor<v1::WatchRequest, v1::WatchResponse>* Watch(Context* context) override {
    return watch::Serve<v1::WatchRequest, v1::WatchResponse>(hub_, *context, tokens_);
  }

  Unary* SetQuestState(Context* context, const v1::SetQuestStateRequest* request,
                       v1::SetQuestStateResponse* response) override {
    return ServeOnRecord(context, *request, response);
  }

  Unary* ListQuestActions(Context* context, const v1::ListQuestActionsRequest* request,
                          v1::ListQuestActionsResponse* response) override {
    return Serve(context, rpc::Access::kService, *request, response);
  }

  Unary* ErasePlayer(Context* context, const v1::ErasePlayerRequest* request,
                     v1::ErasePlayerResponse* response) override {
    return ServeOnRecord(context, *request, response);
  }

  template <typename Request, typename Response>
  Unary* ServeOnRecord(Context* context, const Request& request, Response* response) {
    return rpc::Serve(context, tokens_, rpc::Access::kWrite, request,
                      [&](const auth::Caller& caller, const rpc::Reply& reply) {
                        return calls_.Run(request, caller.name, response, reply);
                      });
  }

  template <typename Request, typename Response>
  Unary* Serve(Context* context, rpc::Access access, const Request& request, Response* response) {
    return rpc::Serve(context, tokens_, access, request,
                      [&](const auth::Caller&, const rpc::Reply& reply) {
                        return calls_.Run(request, response, reply);
                      });
  }

  const auth::Tokens& tokens_;
  Calls& calls_;
  watch::Hub& hub_;
};

}  // namespace madang::quest
