// One node's part in a reload: it loads its own files, holds the result for one coordinator, and
// swaps it in when told. Thread-safe, and every method blocks.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <functional>
#include <mutex>
#include <optional>
#include <string>

#include "libs/content/live.h"
#include "libs/content/loader/load.h"
#include "libs/roster/roster.h"
#include "madang/operations/v1/operations_service.pb.h"

namespace madang::operations {

// Called on a worker with each new version, once it is the live one. It may block.
using OnSwap = std::function<void(const content::ContentPtr&)>;

// How long a coordinator waits for one node to load or to swap.
inline constexpr absl::Duration kStepTimeout = absl::Seconds(15);

class Stage {
 public:
  Stage(roster::Roster& roster, content::Live& live, content::LoadOptions files, OnSwap on_swap);

  absl::StatusOr<v1::CheckContentResponse> Run(const v1::CheckContentRequest& request);
  absl::StatusOr<v1::PrepareContentResponse> Run(const v1::PrepareContentRequest& request);
  absl::StatusOr<v1::FinishContentResponse> Run(const v1::FinishContentRequest& request);

 private:
  struct Hold {
    std::string coordinator;
    // Null if the files had errors.
    content::ContentPtr content;
    absl::Time since;
  };

  absl::Status CheckIsMeant(const std::string& node_id) const;
  bool IsHeldAgainst(const std::string& coordinator);
  void Swap(const content::ContentPtr& next);
  void Announce(const std::string& version);

  roster::Roster& roster_;
  content::Live& live_;
  const content::LoadOptions files_;
  const OnSwap on_swap_;

  std::mutex mutex_;
  std::optional<Hold> hold_;
};

}  // namespace madang::operations
