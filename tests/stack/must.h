// For set-up that no test can go on without.

#pragma once

#include <absl/status/statusor.h>

#include <stdexcept>
#include <utility>

namespace madang::test {

// Throws the failure, which GoogleTest reports against the running test.
inline void Must(const absl::Status& status) {
  if (!status.ok()) throw std::runtime_error(status.ToString());
}

template <typename T>
T Must(absl::StatusOr<T> result) {
  Must(result.status());
  return *std::move(result);
}

}  // namespace madang::test
