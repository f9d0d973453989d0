#include "libs/operations/stage.h"

#include <absl/time/clock.h>

#include <algorithm>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/operations/messages.h"
#include "libs/telemetry/log.h"
#include "libs/telemetry/metrics.h"

namespace madang::operations {
namespace {

// A reload has five steps at most, so a hold this old was left by a call that got lost.
const absl::Duration kLongestHold = 5 * kStepTimeout;

}  // namespace

Stage::Stage(roster::Roster& roster, content::Live& live, content::LoadOptions files,
             OnSwap on_swap)
    : roster_(roster), live_(live), files_(std::move(files)), on_swap_(std::move(on_swap)) {
  Announce(live_.Get()->version());
}

absl::StatusOr<v1::CheckContentResponse> Stage::Run(const v1::CheckContentRequest& request) {
  if (!request.node_id().empty()) RETURN_IF_ERROR(CheckIsMeant(request.node_id()));
  const content::Loaded loaded = content::Load(files_);
  v1::CheckContentResponse response;
  *response.mutable_faults() = ToFaults(loaded.diagnostics);
  if (loaded.content != nullptr) response.set_disk_version(loaded.content->version());
  response.set_running_version(live_.Get()->version());
  if (!request.node_id().empty()) return response;
  for (const content::QuestNode& quest : loaded.quests) *response.add_quests() = ToQuestLink(quest);
  return response;
}

absl::StatusOr<v1::PrepareContentResponse> Stage::Run(const v1::PrepareContentRequest& request) {
  RETURN_IF_ERROR(CheckIsMeant(request.node_id()));
  const std::lock_guard lock(mutex_);
  if (IsHeldAgainst(request.coordinator_id())) {
    return Refuse(REASON_BUSY, "another reload is under way");
  }
  const content::Loaded loaded = content::Load(files_);
  hold_ = {request.coordinator_id(), loaded.content, absl::Now()};
  v1::PrepareContentResponse response;
  if (loaded.content != nullptr) response.set_version(loaded.content->version());
  *response.mutable_faults() = ToFaults(loaded.diagnostics);
  return response;
}

absl::StatusOr<v1::FinishContentResponse> Stage::Run(const v1::FinishContentRequest& request) {
  RETURN_IF_ERROR(CheckIsMeant(request.node_id()));
  const std::lock_guard lock(mutex_);
  content::ContentPtr held;
  if (hold_ && hold_->coordinator == request.coordinator_id()) {
    held = std::move(hold_->content);
    hold_.reset();
  }
  v1::FinishContentResponse response;
  if (request.version().empty()) return response;
  if (held == nullptr || held->version() != request.version()) {
    return Refuse(REASON_CONTENT_MISMATCH, "this node does not hold that version");
  }
  response.set_changed(held->version() != live_.Get()->version());
  if (response.changed()) Swap(held);
  return response;
}

// A node that has started again at the same address has a new id.
absl::Status Stage::CheckIsMeant(const std::string& node_id) const {
  if (node_id == roster_.id()) return absl::OkStatus();
  return Refuse(REASON_UNKNOWN_NODE, "the node at that address is ", roster_.id());
}

bool Stage::IsHeldAgainst(const std::string& coordinator) {
  if (!hold_ || hold_->coordinator == coordinator) return false;
  if (absl::Now() - hold_->since > kLongestHold) return false;
  const absl::StatusOr<std::vector<v1::Node>> nodes = roster_.Everyone();
  return !nodes.ok() || std::ranges::count(*nodes, hold_->coordinator, &v1::Node::id) > 0;
}

void Stage::Swap(const content::ContentPtr& next) {
  // Kept to the end, so that it is freed here rather than on a thread that must not wait.
  const content::ContentPtr before = live_.Replace(next);
  on_swap_(next);
  Announce(next->version());
  // Without Redis, a later renewal tells the others.
  roster_.Exchange().IgnoreError();
  Log(LogLevel::kInfo, "content changed", {{"from", before->version()}, {"to", next->version()}});
}

void Stage::Announce(const std::string& version) {
  ReportContentVersion(version);
  roster_.Update([&](v1::Node& node) { node.set_content_version(version); });
}

}  // namespace madang::operations
