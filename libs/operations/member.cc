#include "libs/operations/member.h"

#include <utility>

#include "libs/base/check.h"
#include "libs/base/status_macros.h"
#include "libs/operations/peer_address.h"
#include "libs/operations/service.h"
#include "migrations/migrations.h"

namespace madang::operations {

absl::StatusOr<std::unique_ptr<Member>> Member::Open(const std::string& service,
                                                     const MemberOptions& options) {
  CHECK(options.content != nullptr && options.tokens != nullptr);
  RETURN_IF_ERROR(CheckPeerAddress(options.peer_address));
  ASSIGN_OR_RETURN(redis::Address redis, redis::ParseAddress(options.redis_url));
  RETURN_IF_ERROR(migrations::CheckSchema(options.database_url));
  return std::unique_ptr<Member>(new Member(service, options, std::move(redis)));
}

Member::Member(const std::string& service, MemberOptions options, redis::Address redis)
    : content_(std::move(options.content)),
      options_(std::move(options)),
      redis_(std::move(redis)),
      roster_(redis_, service) {}

Member::~Member() = default;

absl::Status Member::Serve(std::vector<grpc::Service*> services, OnSwap on_swap) {
  operations_ = std::make_unique<Service>(tokens(), roster_, content_, options_.content_files,
                                          std::move(on_swap));
  services.push_back(operations_.get());
  ASSIGN_OR_RETURN(grpc_, rpc::Server::Start(options_.listen_address, services));
  roster_.Enlist(options_.peer_address.empty() ? PeerAddress(options_.listen_address, port())
                                               : options_.peer_address);
  return absl::OkStatus();
}

void Member::Drain() {
  roster_.Update([](v1::Node& node) { node.set_draining(true); });
}

void Member::Stop() {
  Drain();
  grpc_.reset();
  operations_.reset();
}

}  // namespace madang::operations
