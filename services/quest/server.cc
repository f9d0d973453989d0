#include "services/quest/server.h"

#include <thread>
#include <utility>

#include "libs/base/check.h"
#include "libs/base/periodic.h"
#include "libs/base/status_macros.h"
#include "libs/postgres/pruning.h"
#include "services/quest/service.h"
#include "services/quest/sweeper.h"
#include "services/quest/watch_source.h"

namespace madang::quest {

struct Server::Parts {
  Parts(const Options& options, std::unique_ptr<operations::Member> opened)
      : member(std::move(opened)),
        inventory(options.inventory_address, member->tokens(), options.inventory_timeout),
        hub({.redis = member->redis(),
             .channel = watch::kQuestChannel,
             .other_channels = {watch::kInventoryChannel},
             .poll_interval = options.watch_poll_interval},
            WatchSource(member->content(), options.member.database_url, inventory)),
        store(options.member.database_url, options.lanes, options.clock,
              {.on_changed = [this](std::span<const PlayerId> players) { hub.Changed(players); },
               .on_pending_claim = [this](const Claim& claim) { claims.Resume(claim); }}),
        claims(store, inventory),
        sweeper(store, claims, options.member.database_url, options.sweep_interval),
        calls(member->content(), store, inventory, claims),
        service(member->tokens(), calls, hub) {}

  // The store and the inventory client hand work to each other, so both stop before either goes.
  ~Parts() {
    hub.Stop();
    member->Stop();
    sweeping = {};
    inventory.Stop();
    store.Stop();
  }

  std::unique_ptr<operations::Member> member;
  InventoryClient inventory;
  watch::Hub hub;
  Store store;
  Claims claims;
  Sweeper sweeper;
  Calls calls;
  Service service;
  std::jthread sweeping;
  std::jthread pruning;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Options& options) {
  CHECK(options.lanes > 0);
  ASSIGN_OR_RETURN(auto member, operations::Member::Open("quest", options.member));
  auto parts = std::make_unique<Parts>(options, std::move(member));
  RETURN_IF_ERROR(parts->member->Serve(
      {&parts->service}, [&hub = parts->hub](const content::ContentPtr&) { hub.ResendAll(); }));
  parts->sweeping =
      RunEvery(options.sweep_interval,
               [&sweeper = parts->sweeper, clock = options.clock] { sweeper.Sweep(clock()); });
  parts->pruning = postgres::KeepPruning(options.member.database_url, PruneReceipts);
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() = default;

int Server::port() const { return parts_->member->port(); }

}  // namespace madang::quest
