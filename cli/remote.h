// How a command calls the running services: where they are, and under whose name.

#pragma once

#include <absl/status/statusor.h>
#include <grpcpp/channel.h>

#include <memory>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/locator.h"
#include "libs/local/service.h"

namespace madang::cli {

struct Remote {
  // `own`, and then the flags of the settings below.
  std::vector<Flag> Flags(std::vector<Flag> own);

  // Refuses with REASON_UNAVAILABLE if nothing answers there.
  absl::StatusOr<std::shared_ptr<grpc::Channel>> Connect(local::Service service) const;

  // The token that was given, or else one of a few minutes, signed here in the actor's name.
  absl::StatusOr<std::string> FindToken() const;

  // A command's result, with what to do added if the token was refused.
  absl::StatusOr<int> AdviseOnToken(const absl::StatusOr<int>& result) const;

  std::string token;
  std::string room_address;
  std::string quest_address;
  std::string inventory_address;
  Locator stack;
};

// Refuses a --limit that is more than one page.
absl::Status CheckLimit(int limit);

}  // namespace madang::cli
