#include "services/inventory/server.h"

#include <thread>
#include <utility>

#include "libs/base/check.h"
#include "libs/base/status_macros.h"
#include "libs/postgres/pruning.h"
#include "libs/redis/connection.h"
#include "libs/rpc/server.h"
#include "migrations/migrations.h"
#include "services/inventory/service.h"
#include "services/inventory/store.h"

namespace madang::inventory {

// Each part uses those above it.
struct Server::Parts {
  Parts(const Options& options, redis::Address redis)
      : content(options.content),
        tokens(options.tokens),
        hub({.redis = std::move(redis),
             .channel = watch::kInventoryChannel,
             .poll_interval = options.watch_poll_interval},
            WatchSource(options.content, options.database_url)),
        books(options.content, options.database_url, options.lanes, hub),
        reader(options.content, options.database_url),
        ledger(options.database_url),
        service(*content, *tokens, books, reader, ledger, hub),
        pruner(postgres::KeepPruning(options.database_url, PruneOutcomes)) {}

  content::ContentPtr content;
  std::shared_ptr<const auth::Tokens> tokens;
  watch::Hub hub;
  Books books;
  Reader reader;
  Ledger ledger;
  Service service;
  std::jthread pruner;
  std::unique_ptr<rpc::Server> grpc;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Options& options) {
  CHECK(options.content != nullptr && options.tokens != nullptr && options.lanes > 0);
  ASSIGN_OR_RETURN(redis::Address redis, redis::ParseAddress(options.redis_url));
  RETURN_IF_ERROR(migrations::CheckSchema(options.database_url));
  auto parts = std::make_unique<Parts>(options, std::move(redis));
  ASSIGN_OR_RETURN(parts->grpc, rpc::Server::Start(options.listen_address, {&parts->service}));
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() { parts_->hub.Stop(); }

int Server::port() const { return parts_->grpc->port(); }

}  // namespace madang::inventory
