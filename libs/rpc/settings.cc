#include "libs/rpc/settings.h"

#include <absl/synchronization/mutex.h>
#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>

#include <mutex>

#include "libs/telemetry/log.h"

namespace madang::rpc {

void SetUpGrpc() {
  static std::once_flag once;
  std::call_once(once, [] {
    // Debian builds Abseil with this debugging aid on, and it records each lock that gRPC takes.
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
    grpc::EnableDefaultHealthCheckService(true);
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
    // What gRPC logs also reaches us as a status, which is reported in plainer words.
    gpr_set_log_function([](gpr_log_func_args* line) {
      Log(LogLevel::kDebug, "grpc", {{"message", line->message}});
    });
  });
}

}  // namespace madang::rpc
