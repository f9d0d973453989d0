// The way to a service that has any number of replicas behind one name. Calls are spread over those
// that are ready. Thread-safe.
//
// One gRPC channel would not do. It looks its name up again only when a connection breaks, so it
// misses a new replica, and after failed look-ups it waits for up to two minutes. So the channel
// is replaced every few seconds, as soon as its successor has connected.

#pragma once

#include <absl/time/time.h>
#include <grpcpp/channel.h>

#include <chrono>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

namespace madang::rpc {

class Replicas {
 public:
  // "host:port"
  explicit Replicas(std::string address);

  // Ask again for each call. A call or a stream keeps its channel for as long as it needs it.
  std::shared_ptr<grpc::Channel> channel() const;

  // Whether some replica is connected and ready.
  bool reachable() const;

  template <typename Service>
  std::unique_ptr<typename Service::Stub> Stub() const {
    return Service::NewStub(channel());
  }

 private:
  void Renew();

  const std::string address_;
  mutable std::mutex mutex_;
  std::shared_ptr<grpc::Channel> channel_;

  // Only the thread uses these.
  std::shared_ptr<grpc::Channel> successor_;
  std::chrono::steady_clock::time_point last_made_ = std::chrono::steady_clock::now();
  std::jthread renewing_;
};

}  // namespace madang::rpc
