// The gRPC methods: they check who is calling, and hand the work to a thread that may block.

#pragma once

#include <grpcpp/server_context.h>

#include <functional>

#include "libs/auth/tokens.h"
#include "libs/base/batcher.h"
#include "libs/operations/peers.h"
#include "libs/operations/stage.h"
#include "libs/rpc/serve.h"
#include "madang/operations/v1/operations_service.grpc.pb.h"

namespace madang::operations {

class Service final : public v1::OperationsService::CallbackService {
 public:
  Service(const auth::Tokens& tokens, roster::Roster& roster, content::Live& live,
          content::LoadOptions files, OnSwap on_swap);

 private:
  using Context = grpc::CallbackServerContext;
  using Unary = grpc::ServerUnaryReactor;
  using Task = std::function<void()>;
  using Worker = Batcher<Task>;

  Unary* ListNodes(Context* context, const v1::ListNodesRequest* request,
                   v1::ListNodesResponse* response) override;
  Unary* CheckContent(Context* context, const v1::CheckContentRequest* request,
                      v1::CheckContentResponse* response) override;
  Unary* ReloadContent(Context* context, const v1::ReloadContentRequest* request,
                       v1::ReloadContentResponse* response) override;
  Unary* PrepareContent(Context* context, const v1::PrepareContentRequest* request,
                        v1::PrepareContentResponse* response) override;
  Unary* FinishContent(Context* context, const v1::FinishContentRequest* request,
                       v1::FinishContentResponse* response) override;

  static Worker NewWorker();
  Peers PeersOf(const Context& context);

  // Answers with what `work` returns on the worker's thread.
  template <typename Request, typename Response, typename Work>
  Unary* ServeOn(Worker& worker, Context* context, rpc::Access access, const Request& request,
                 Response* response, Work work);

  const auth::Tokens& tokens_;
  roster::Roster& roster_;
  Stage stage_;
  // Apart, because a coordinator waits for other nodes' steps while they may be waiting for its
  // own, and because checks, which any reader may ask for, must not hold up a reload.
  Worker listing_ = NewWorker();
  Worker checking_all_ = NewWorker();
  Worker checking_ = NewWorker();
  Worker reloading_all_ = NewWorker();
  Worker reloading_ = NewWorker();
};

}  // namespace madang::operations
