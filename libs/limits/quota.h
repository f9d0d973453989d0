// A bound on how much of something a process has in use. Both figures are exported as metrics.
// Thread-safe.

#pragma once

#include <absl/status/statusor.h>

#include <atomic>
#include <cstdint>
#include <memory>

namespace prometheus {
class Gauge;
}  // namespace prometheus

namespace madang {

class Quota {
 private:
  struct GiveBack {
    void operator()(Quota* quota) const;
    int64_t amount;
  };

 public:
  // Holds an amount until it is destroyed or reset. The quota must outlive it.
  using Share = std::unique_ptr<Quota, GiveBack>;

  // `resource` is a literal, such as "http_connections".
  Quota(const char* resource, int64_t limit);

  // Refuses with BUSY.
  absl::StatusOr<Share> Take(int64_t amount = 1);

 private:
  const char* const resource_;
  const int64_t limit_;
  std::atomic<int64_t> in_use_ = 0;
  prometheus::Gauge& exported_;
};

}  // namespace madang
