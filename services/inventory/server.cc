#include "services/inventory/server.h"

#include <thread>
#include <utility>

#include "libs/base/check.h"
#include "libs/base/status_macros.h"
#include "libs/postgres/pruning.h"
#include "services/inventory/service.h"
#include "services/inventory/tables.h"

namespace madang::inventory {

// Each part uses those above it.
struct Server::Parts {
  Parts(const Options& options, std::unique_ptr<operations::Member> opened)
      : member(std::move(opened)),
        hub({.redis = member->redis(),
             .channel = watch::kInventoryChannel,
             .poll_interval = options.watch_poll_interval},
            WatchSource(member->content(), options.member.database_url)),
        books(member->content(), options.member.database_url, options.lanes, hub),
        reader(member->content(), options.member.database_url),
        ledger(options.member.database_url),
        service(member->tokens(), books, reader, ledger, hub),
        pruner(postgres::KeepPruning(options.member.database_url, PruneOutcomes)) {}

  std::unique_ptr<operations::Member> member;
  watch::Hub hub;
  Books books;
  Reader reader;
  Ledger ledger;
  Service service;
  std::jthread pruner;
};

absl::StatusOr<std::unique_ptr<Server>> Server::Start(const Options& options) {
  CHECK(options.lanes > 0);
  ASSIGN_OR_RETURN(auto member, operations::Member::Open("inventory", options.member));
  auto parts = std::make_unique<Parts>(options, std::move(member));
  RETURN_IF_ERROR(parts->member->Serve(
      {&parts->service}, [&hub = parts->hub](const content::ContentPtr&) { hub.ResendAll(); }));
  return std::unique_ptr<Server>(new Server(std::move(parts)));
}

Server::Server(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Server::~Server() {
  parts_->hub.Stop();
  parts_->member->Stop();
}

int Server::port() const { return parts_->member->port(); }

}  // namespace madang::inventory
