// Blocking calls to an inventory service, with one token.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "libs/rpc/client.h"
#include "madang/inventory/v1/inventory_service.grpc.pb.h"
#include "tests/inventory/requests.h"

namespace madang::test {

class InventoryClient {
 public:
  using Inventory = inventory::v1::Inventory;
  using Stub = inventory::v1::InventoryService::Stub;

  // One Watch call, which is cancelled with this object.
  class Watch {
   public:
    Watch(Stub& stub, const std::string& token)
        : context_(rpc::NewContext(token, absl::Seconds(90))), call_(stub.Watch(context_.get())) {}
    ~Watch() { context_->TryCancel(); }

    void Change(const std::vector<std::string>& add, const std::vector<std::string>& remove = {}) {
      inventory::v1::WatchRequest request;
      request.mutable_add_player_ids()->Assign(add.begin(), add.end());
      request.mutable_remove_player_ids()->Assign(remove.begin(), remove.end());
      call_->Write(request);
    }

    void SayNoMore() { call_->WritesDone(); }
    // From any thread.
    void Cancel() { context_->TryCancel(); }

    // The next state, or the status that ended the call.
    absl::StatusOr<inventory::v1::WatchResponse> Next() {
      inventory::v1::WatchResponse response;
      if (call_->Read(&response)) return response;
      RETURN_IF_ERROR(rpc::FromGrpc(call_->Finish()));
      return absl::OutOfRangeError("the stream ended");
    }

   private:
    std::unique_ptr<grpc::ClientContext> context_;
    std::unique_ptr<
        grpc::ClientReaderWriter<inventory::v1::WatchRequest, inventory::v1::WatchResponse>>
        call_;
  };

  InventoryClient(const std::string& address, std::string token)
      : stub_(inventory::v1::InventoryService::NewStub(rpc::Connect(address))),
        token_(std::move(token)) {}

  auto Transact(const std::string& player, const Deal& deal) const {
    return rpc::Call(*stub_, &Stub::Transact, Ask(player, deal), token_);
  }

  auto Batch(const std::vector<inventory::v1::TransactRequest>& requests) const {
    inventory::v1::BatchTransactRequest batch;
    batch.mutable_requests()->Assign(requests.begin(), requests.end());
    return rpc::Call(*stub_, &Stub::BatchTransact, batch, token_);
  }

  absl::StatusOr<Inventory> Get(const std::string& player) const {
    ASSIGN_OR_RETURN(const auto response,
                     Call(&Stub::GetInventory, About<inventory::v1::GetInventoryRequest>(player)));
    return response.inventory();
  }

  auto GetMany(const std::vector<std::string>& players) const {
    inventory::v1::BatchGetInventoriesRequest request;
    request.mutable_player_ids()->Assign(players.begin(), players.end());
    return rpc::Call(*stub_, &Stub::BatchGetInventories, request, token_);
  }

  absl::StatusOr<Inventory> Equip(const std::string& player, int32_t item,
                                  const std::string& id = "") const {
    return Wear(&Stub::Equip, player, item, id);
  }

  absl::StatusOr<Inventory> Unequip(const std::string& player, int32_t item,
                                    const std::string& id = "") const {
    return Wear(&Stub::Unequip, player, item, id);
  }

  auto Shop(const std::string& player, const Trade& at = {}) const {
    return Call(&Stub::GetShop, AskAtShop<inventory::v1::GetShopRequest>(player, at));
  }

  auto Buy(const std::string& player, const Trade& trade) const {
    return Call(&Stub::Buy, AskAtShop<inventory::v1::BuyRequest>(player, trade));
  }

  auto Sell(const std::string& player, const Trade& trade) const {
    return Call(&Stub::Sell, AskAtShop<inventory::v1::SellRequest>(player, trade));
  }

  auto Discard(const std::string& player, int32_t item, int64_t count,
               const std::string& id) const {
    auto request = About<inventory::v1::DiscardRequest>(player);
    request.set_request_id(id);
    request.set_item_id(item);
    request.set_count(count);
    return Call(&Stub::Discard, request);
  }

  auto ClaimMail(const std::string& player, std::optional<int32_t> item = {},
                 const std::string& id = "") const {
    auto request = About<inventory::v1::ClaimMailRequest>(player);
    request.set_request_id(id);
    if (item) request.set_item_id(*item);
    return Call(&Stub::ClaimMail, request);
  }

  auto Ledger(const std::string& player, int32_t size = 0, const std::string& token = "") const {
    auto request = About<inventory::v1::ListLedgerRequest>(player);
    request.set_page_size(size);
    request.set_page_token(token);
    return Call(&Stub::ListLedger, request);
  }

  // Get, with the rest of the response.
  auto Look(const std::string& player) const {
    return Call(&Stub::GetInventory, About<inventory::v1::GetInventoryRequest>(player));
  }

  auto Create(const std::string& player) const {
    return Call(&Stub::CreatePlayer, About<inventory::v1::CreatePlayerRequest>(player));
  }

  auto Erase(const std::string& player) const {
    return Call(&Stub::ErasePlayer, About<inventory::v1::ErasePlayerRequest>(player));
  }

  std::unique_ptr<Watch> StartWatch(const std::vector<std::string>& players) const {
    auto watch = std::make_unique<Watch>(*stub_, token_);
    watch->Change(players);
    return watch;
  }

 private:
  template <typename Request>
  static Request About(const std::string& player) {
    Request request;
    request.set_player_id(player);
    return request;
  }

  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                const Request& request) const {
    return rpc::Call(*stub_, method, request, token_);
  }

  template <typename Request, typename Response>
  absl::StatusOr<Inventory> Wear(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                              Response*),
                                 const std::string& player, int32_t item,
                                 const std::string& id) const {
    Request request;
    request.set_player_id(player);
    request.set_item_id(item);
    request.set_request_id(id);
    ASSIGN_OR_RETURN(const Response response, rpc::Call(*stub_, method, request, token_));
    return response.inventory();
  }

  std::unique_ptr<Stub> stub_;
  std::string token_;
};

}  // namespace madang::test
