// Stands between the quest service and a real inventory service, so that a test can delay or lose
// what passes between them.

#pragma once

#include <absl/strings/str_cat.h>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "libs/rpc/client.h"
#include "libs/rpc/server.h"
#include "madang/inventory/v1/inventory_service.grpc.pb.h"
#include "tests/stack/must.h"

namespace madang::test {

class InventoryLink final : public inventory::v1::InventoryService::Service {
 public:
  // Decides one call's fate. `forward` passes it on; returning false loses the answer.
  using Fate = std::function<bool(const std::function<void()>& forward)>;

  static bool Pass(const std::function<void()>& forward) { return forward(), true; }
  static bool LoseRequest(const std::function<void()>&) { return false; }
  static bool LoseAnswer(const std::function<void()>& forward) { return forward(), false; }

  explicit InventoryLink(const std::string& inventory_address)
      : stub_(inventory::v1::InventoryService::NewStub(rpc::Connect(inventory_address))),
        server_(Must(rpc::Server::Start("127.0.0.1:0", {this}))) {}

  std::string address() const { return absl::StrCat("127.0.0.1:", server_->port()); }

  void OnPayments(Fate fate) { Set(payment_fate_, std::move(fate)); }
  void OnReads(Fate fate) { Set(read_fate_, std::move(fate)); }

  // Calls that have arrived and been given their fate.
  std::atomic<int> payments;
  std::atomic<int> reads;

 private:
  grpc::Status BatchTransact(grpc::ServerContext* context,
                             const inventory::v1::BatchTransactRequest* request,
                             inventory::v1::BatchTransactResponse* response) override {
    return Relay(*context, payment_fate_, payments, [&](grpc::ClientContext* onward) {
      return stub_->BatchTransact(onward, *request, response);
    });
  }

  grpc::Status BatchGetInventories(grpc::ServerContext* context,
                                   const inventory::v1::BatchGetInventoriesRequest* request,
                                   inventory::v1::BatchGetInventoriesResponse* response) override {
    return Relay(*context, read_fate_, reads, [&](grpc::ClientContext* onward) {
      return stub_->BatchGetInventories(onward, *request, response);
    });
  }

  void Set(Fate& slot, Fate fate) {
    const std::lock_guard lock(mutex_);
    slot = std::move(fate);
  }

  grpc::Status Relay(const grpc::ServerContext& context, const Fate& slot, std::atomic<int>& count,
                     const std::function<grpc::Status(grpc::ClientContext*)>& call) {
    std::unique_lock lock(mutex_);
    const Fate fate = slot;
    ++count;
    lock.unlock();
    const auto onward = rpc::NewContext("", absl::Seconds(60));
    const grpc::string_ref token = context.client_metadata().find("authorization")->second;
    onward->AddMetadata("authorization", {token.data(), token.size()});
    grpc::Status status;
    return fate([&] { status = call(onward.get()); }) ? status : grpc::Status::CANCELLED;
  }

  std::mutex mutex_;
  Fate payment_fate_ = Pass;
  Fate read_fate_ = Pass;
  std::unique_ptr<inventory::v1::InventoryService::Stub> stub_;
  std::unique_ptr<rpc::Server> server_;
};

}  // namespace madang::test
