#include "services/quest/rules/receipts.h"

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::quest {

absl::Status CheckNotErased(const QuestLog& log) {
  if (!log.erasure) return absl::OkStatus();
  return Refuse(REASON_UNKNOWN_PLAYER, "the player was erased");
}

absl::Status CheckSameRequest(absl::string_view request_id, absl::string_view first,
                              absl::string_view asked) {
  if (first == asked) return absl::OkStatus();
  return Refuse(REASON_REQUEST_ID_REUSED, "request_id \"", request_id, "\" was already used to ",
                first);
}

absl::StatusOr<Receipt> RunOnce(const std::string& request_id, std::string asked, QuestLog& log,
                                absl::FunctionRef<absl::Status(Receipt&)> command) {
  RETURN_IF_ERROR(CheckNotErased(log));
  if (const auto first = log.receipts.find(request_id); first != log.receipts.end()) {
    RETURN_IF_ERROR(CheckSameRequest(request_id, first->second.asked, asked));
    RETURN_IF_ERROR(first->second.refusal);
    return first->second;
  }
  Receipt receipt{.asked = std::move(asked), .unsaved = true};
  receipt.refusal = command(receipt);
  // QUEST_CLAIMING means "ask again", so it is not an answer to keep.
  if (!request_id.empty() && ReasonOf(receipt.refusal) != REASON_QUEST_CLAIMING) {
    log.receipts.emplace(request_id, receipt);
  }
  RETURN_IF_ERROR(receipt.refusal);
  return receipt;
}

}  // namespace madang::quest
