#include "services/quest/server.h"

#include <thread>
#include <utility>

#include "libs/base/check.h"
#include "libs/base/periodic.h"
#include "libs/base/status_macros.h"
#include "libs/postgres/pruning.h"
#include "libs/redis/connection.h"
#include "libs/rpc/server.h"
#include "migrations/migrations.h"
#include "services/quest/service.h"
#include "services/quest/sweeper.h"
#include "services/quest/watch_source.h"

namespace madang::quest {

struct Server::Parts {
  Parts(const Options& options, redis::Address redis)
      : content(options.content),
        tokens(options.tokens),
        inventory(options.inventory_address, *tokens, options.inventory_timeout),
        hub({.redis = std::move(redis),
             .channel = watch::kQuestChannel,
             .other_channels = {watch::kInventoryChannel},
             .poll_interval = options.watch_poll_interval},
            WatchSource(content, options.database_url, inventory)),
        store(options.database_url, options.lanes, options.clock,
              {.on_changed = [this](std::span<const PlayerId> players) { hub.Changed(players); },
               .on_pending_claim = [this](const Claim& claim) { claims.Resume(claim); }}),
        claims(store, inventory),
        sweeper(store, claims, options.database_url, options.sweep_interval),
        calls(*content, store, inventory, claims),
        service(*tokens, calls, hub) {}

  // The store and the inventory client hand work to each other, so both stop before either goes.
  ~Parts() {
    hub.Stop();
    grpc.reset();
    sweeping = {};
    inventory.Stop();
    store.Stop();
  }

  content::ContentPtr content;
  std::shared_ptr<const auth::Tokens> tokens;
  InventoryClient inventory;
  watch::Hub hub;
  Store store;
  Claims claims;
  Sweeper sweeper;
  Calls calls;
  Service service;
  std::jthread sweeping;
  std::jthread pruning;
  std::unique_ptr<rpc::Server> grpc;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Options& options) {
  CHECK(options.content != nullptr && options.tokens != nullptr && options.lanes > 0);
  ASSIGN_OR_RETURN(redis::Address redis, redis::ParseAddress(options.redis_url));
  RETURN_IF_ERROR(migrations::CheckSchema(options.database_url));
  auto parts = std::make_unique<Parts>(options, std::move(redis));
  ASSIGN_OR_RETURN(parts->grpc, rpc::Server::Start(options.listen_address, {&parts->service}));
  parts->sweeping =
      RunEvery(options.sweep_interval,
               [&sweeper = parts->sweeper, clock = options.clock] { sweeper.Sweep(clock()); });
  parts->pruning = postgres::KeepPruning(options.database_url, PruneReceipts);
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() = default;

int Server::port() const { return parts_->grpc->port(); }

}  // namespace madang::quest
