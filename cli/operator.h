// Calls the OperationsService of a running stack, and prints what it says.

#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <string>

#include "cli/remote.h"
#include "madang/operations/v1/operations_service.grpc.pb.h"

namespace madang::cli {

class Operator {
 public:
  // Through the first of the room, quest and inventory services that can list the nodes.
  static absl::StatusOr<Operator> Connect(const Remote& remote);

  // Each returns whether all the nodes run one version now, or, for Check, could.
  bool PrintNodes() const;
  absl::StatusOr<bool> Check() const;
  absl::StatusOr<bool> Reload() const;

 private:
  std::unique_ptr<operations::v1::OperationsService::Stub> stub_;
  std::string token_;
  operations::v1::ListNodesResponse listed_;
};

}  // namespace madang::cli
