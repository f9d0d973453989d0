// The gRPC methods: they check who is calling and the form of the request, and hand it on.

#pragma once

#include <grpcpp/server_context.h>

#include "libs/auth/tokens.h"
#include "libs/watch/hub.h"
#include "madang/inventory/v1/inventory_service.grpc.pb.h"
#include "services/inventory/books.h"
#include "services/inventory/reader.h"

namespace madang::inventory {

inline constexpr int kMaxBatchEntries = 256;

class Service final : public v1::InventoryService::CallbackService {
 public:
  Service(const auth::Tokens& tokens, Books& books, Reader& reader, watch::Hub& hub)
      : tokens_(tokens), books_(books), reader_(reader), hub_(hub) {}

 private:
  using Context = grpc::CallbackServerContext;
  using Unary = grpc::ServerUnaryReactor;

  Unary* Transact(Context* context, const v1::TransactRequest* request,
                  v1::TransactResponse* response) override;
  Unary* BatchTransact(Context* context, const v1::BatchTransactRequest* request,
                       v1::BatchTransactResponse* response) override;
  Unary* Equip(Context* context, const v1::EquipRequest* request,
               v1::EquipResponse* response) override;
  Unary* Unequip(Context* context, const v1::UnequipRequest* request,
                 v1::UnequipResponse* response) override;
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
  watch::Hub& hub_;
};

}  // namespace madang::inventory
