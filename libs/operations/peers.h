// Takes one step of a check or a reload on many nodes at once.

#pragma once

#include <absl/status/statusor.h>

#include <future>
#include <span>
#include <string>
#include <vector>

#include "libs/operations/stage.h"
#include "libs/rpc/client.h"
#include "libs/rpc/peer.h"
#include "madang/operations/v1/operations_service.grpc.pb.h"

namespace madang::operations {

using Stub = v1::OperationsService::Stub;

struct Peers {
  // Blocks, and answers for each node in order. This node is asked without a call.
  template <typename Request, typename Response>
  std::vector<absl::StatusOr<Response>> Ask(std::span<const v1::Node> nodes,
                                            grpc::Status (Stub::*method)(grpc::ClientContext*,
                                                                         const Request&, Response*),
                                            const Request& request) const {
    const auto ask = [&](const v1::Node& node) -> absl::StatusOr<Response> {
      Request addressed = request;
      addressed.set_node_id(node.id());
      if (node.id() == own_id) return stage.Run(addressed);
      Stub stub(rpc::PeerChannel(node.address()));
      return rpc::Call(stub, method, addressed, token, kStepTimeout);
    };
    std::vector<std::future<absl::StatusOr<Response>>> pending;
    for (const v1::Node& node : nodes) pending.push_back(std::async(std::launch::async, ask, node));
    std::vector<absl::StatusOr<Response>> answers;
    for (auto& answer : pending) answers.push_back(answer.get());
    return answers;
  }

  std::string own_id;
  Stage& stage;
  // The caller's, so that each node judges the caller for itself.
  std::string token;
};

}  // namespace madang::operations
