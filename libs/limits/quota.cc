#include "libs/limits/quota.h"

#include "libs/base/refusal.h"
#include "libs/telemetry/metrics.h"

namespace madang {

Quota::Quota(const char* resource, int64_t limit)
    : resource_(resource),
      limit_(limit),
      exported_(GaugeMetric("madang_in_use", "How much of a limited resource is in use.",
                            {{"resource", resource}})) {
  GaugeMetric("madang_limit", "How much of a resource may be in use.", {{"resource", resource}})
      .Set(static_cast<double>(limit));
}

absl::StatusOr<Quota::Share> Quota::Take(int64_t amount) {
  int64_t before = in_use_;
  do {
    if (before + amount > limit_) {
      return Refuse(REASON_BUSY, "the server is at its limit of ", limit_, " ", resource_);
    }
  } while (!in_use_.compare_exchange_weak(before, before + amount));
  exported_.Increment(static_cast<double>(amount));
  return Share(this, {amount});
}

void Quota::GiveBack::operator()(Quota* quota) const {
  quota->exported_.Decrement(static_cast<double>(amount));
  quota->in_use_ -= amount;
}

}  // namespace madang
