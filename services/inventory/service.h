// The gRPC methods: they check who is calling and the form of the request, and hand it on.

#pragma once

#include <grpcpp/server_context.h>

#include "libs/auth/tokens.h"
#include "libs/watch/hub.h"
#include "madang/inventory/v1/inventory_service.grpc.pb.h"
#include "services/inventory/books.h"
#include "services/inventory/ledger.h"
#include "services/inventory/reader.h"

namespace madang::inventory {

class Service final : public v1::InventoryService::CallbackService {
 public:
  Service(const auth::Tokens& tokens, Books& books, Reader& reader, Ledger& ledger, watch::Hub& hub)
      : tokens_(tokens), books_(books), reader_(reader), ledger_(ledger), hub_(hub) {}

 private:
  using Context = grpc::CallbackServerContext;
  using Unary = grpc::ServerUnaryReactor;

  Unary* Transact(Context* context, const v1::TransactRequest* request,
                  v1::TransactResponse* response) override;
  Unary* Equip(Context* context, const v1::EquipRequest* request,
               v1::EquipResponse* response) override;
  Unary* Unequip(Context* context, const v1::UnequipRequest* request,
                 v1::UnequipResponse* response) override;
  Unary* Buy(Context* context, const v1::BuyRequest* request, v1::BuyResponse* response) override;
  Unary* Sell(Context* context, const v1::SellRequest* request,
              v1::SellResponse* response) override;
  Unary* Discard(Context* context, const v1::DiscardRequest* request,
                 v1::DiscardResponse* response) override;
  Unary* ClaimMail(Context* context, const v1::ClaimMailRequest* request,
                   v1::ClaimMailResponse* response) override;
  Unary* CreatePlayer(Context* context, const v1::CreatePlayerRequest* request,
                      v1::CreatePlayerResponse* response) override;
  Unary* ErasePlayer(Context* context, const v1::ErasePlayerRequest* request,
                     v1::ErasePlayerResponse* response) override;
  Unary* BatchTransact(Context* context, const v1::BatchTransactRequest* request,
                       v1::BatchTransactResponse* response) override;
  Unary* GetShop(Context* context, const v1::GetShopRequest* request,
                 v1::GetShopResponse* response) override;
  Unary* ListLedger(Context* context, const v1::ListLedgerRequest* request,
                    v1::ListLedgerResponse* response) override;
  Unary* GetInventory(Context* context, const v1::GetInventoryRequest* request,
                      v1::GetInventoryResponse* response) override;
  Unary* BatchGetInventories(Context* context, const v1::BatchGetInventoriesRequest* request,
                             v1::BatchGetInventoriesResponse* response) override;
  grpc::ServerBidiReactor<v1::WatchRequest, v1::WatchResponse>* Watch(Context* context) override;

  template <typename Asked, typename Response>
  Unary* ServeChange(Context* context, const Asked& request, Response* response);

  const auth::Tokens& tokens_;
  Books& books_;
  Reader& reader_;
  Ledger& ledger_;
  watch::Hub& hub_;
};

}  // namespace madang::inventory
