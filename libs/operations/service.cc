#include "libs/operations/service.h"

#include <utility>
#include <vector>

#include "libs/base/refusal.h"
#include "libs/operations/coordinator.h"

namespace madang::operations {
namespace {

using rpc::Access;

constexpr size_t kMaxWaitingCalls = 16;

}  // namespace

Service::Service(const auth::Tokens& tokens, roster::Roster& roster, content::Live& live,
                 content::LoadOptions files, OnSwap on_swap)
    : tokens_(tokens),
      roster_(roster),
      stage_(roster, live, std::move(files), std::move(on_swap)) {}

Service::Worker Service::NewWorker() {
  return {{.max_waiting_per_lane = kMaxWaitingCalls, .max_batch = 1},
          [](size_t /*lane*/, const std::vector<Task>& tasks) { tasks.front()(); }};
}

Peers Service::PeersOf(const Context& context) {
  return {roster_.id(), stage_, rpc::TokenOf(context)};
}

template <typename Request, typename Response, typename Work>
Service::Unary* Service::ServeOn(Worker& worker, Context* context, Access access,
                                 const Request& request, Response* response, Work work) {
  const auto body = [&](const auth::Caller&, const rpc::Reply& reply) -> absl::Status {
    Task task = [=] {
      // A coordinator that has given up would never release what a late step holds.
      if (context->IsCancelled()) return;
      absl::StatusOr<Response> answer = work();
      if (answer.ok()) *response = std::move(*answer);
      reply.Finish(answer.status());
    };
    if (worker.Submit(PlayerId(), task)) return absl::OkStatus();
    return Refuse(REASON_BUSY, kMaxWaitingCalls, " such calls are already waiting");
  };
  return rpc::Serve(context, tokens_, access, request, body);
}

Service::Unary* Service::ListNodes(Context* context, const v1::ListNodesRequest* request,
                                   v1::ListNodesResponse* response) {
  return ServeOn(listing_, context, Access::kService, *request, response,
                 [this] { return ListAll(roster_); });
}

Service::Unary* Service::CheckContent(Context* context, const v1::CheckContentRequest* request,
                                      v1::CheckContentResponse* response) {
  if (!request->node_id().empty()) {
    return ServeOn(checking_, context, Access::kService, *request, response,
                   [=, this] { return stage_.Run(*request); });
  }
  return ServeOn(checking_all_, context, Access::kService, *request, response,
                 [=, this] { return CheckAll(roster_, PeersOf(*context)); });
}

Service::Unary* Service::ReloadContent(Context* context, const v1::ReloadContentRequest* request,
                                       v1::ReloadContentResponse* response) {
  return ServeOn(reloading_all_, context, Access::kWrite, *request, response,
                 [=, this] { return ReloadAll(roster_, PeersOf(*context)); });
}

Service::Unary* Service::PrepareContent(Context* context, const v1::PrepareContentRequest* request,
                                        v1::PrepareContentResponse* response) {
  return ServeOn(reloading_, context, Access::kWrite, *request, response,
                 [=, this] { return stage_.Run(*request); });
}

Service::Unary* Service::FinishContent(Context* context, const v1::FinishContentRequest* request,
                                       v1::FinishContentResponse* response) {
  return ServeOn(reloading_, context, Access::kWrite, *request, response,
                 [=, this] { return stage_.Run(*request); });
}

}  // namespace madang::operations
