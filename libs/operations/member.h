// What every process of every service is: a gRPC server with content that can be reloaded, listed
// in the roster. A service opens one, builds its parts on it, and then serves.

#pragma once

#include <absl/status/statusor.h>

#include <memory>
#include <string>
#include <vector>

#include "libs/auth/tokens.h"
#include "libs/content/live.h"
#include "libs/content/loader/load.h"
#include "libs/operations/stage.h"
#include "libs/redis/connection.h"
#include "libs/roster/roster.h"
#include "libs/rpc/server.h"

namespace madang::operations {

class Service;

struct MemberOptions {
  // "host:port"; port 0 takes a free one.
  std::string listen_address;
  // The "host:port" at which the other nodes call this one. Empty: see PeerAddress.
  std::string peer_address;
  std::string database_url;
  std::string redis_url;
  // What it starts with, and where a reload reads.
  content::ContentPtr content;
  content::LoadOptions content_files;
  std::shared_ptr<const auth::Tokens> tokens;
};

class Member {
 public:
  // Fails unless PostgreSQL answers and has this build's schema. Redis may be down.
  static absl::StatusOr<std::unique_ptr<Member>> Open(const std::string& service,
                                                      const MemberOptions& options);
  ~Member();

  const redis::Address& redis() const { return redis_; }
  const auth::Tokens& tokens() const { return *options_.tokens; }
  const content::Live& content() const { return content_; }
  roster::Roster& roster() { return roster_; }

  // Serves `services` beside the OperationsService, and joins the roster. The services, and
  // whatever `on_swap` uses, must live until Stop.
  absl::Status Serve(std::vector<grpc::Service*> services, OnSwap on_swap);

  // Only while serving.
  int port() const { return grpc_->port(); }

  // Tells the other nodes that this one is stopping. Reloads then leave it out.
  void Drain();

  // Drains, and returns once every call has been finished.
  void Stop();

 private:
  Member(const std::string& service, MemberOptions options, redis::Address redis);

  content::Live content_;
  // Without its content, which would outlive a reload here.
  const MemberOptions options_;
  const redis::Address redis_;
  roster::Roster roster_;
  std::unique_ptr<Service> operations_;
  std::unique_ptr<rpc::Server> grpc_;
};

}  // namespace madang::operations
