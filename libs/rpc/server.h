// A plain-text gRPC server with health and reflection.

#pragma once

#include <absl/status/statusor.h>
#include <grpcpp/server.h>

#include <memory>
#include <string>
#include <thread>
#include <vector>

namespace madang::rpc {

class Server {
 public:
  // Listens on "host:port"; port 0 takes a free one. A port that is in use is an error. The
  // services must outlive the server.
  static absl::StatusOr<std::unique_ptr<Server>> Start(const std::string& address,
                                                       const std::vector<grpc::Service*>& services);

  // Reports that it is unready, and a moment later takes no new calls. Gives open ones two seconds,
  // cancels the rest, and waits until each has been finished. So whatever finishes calls must be
  // destroyed after the server.
  ~Server();

  int port() const { return port_; }

 private:
  Server(std::unique_ptr<grpc::Server> server, int port);

  const std::unique_ptr<grpc::Server> server_;
  const int port_;
  std::jthread keep_awake_;
  std::jthread reporting_;
};

}  // namespace madang::rpc
