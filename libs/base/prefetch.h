#pragma once

#include <cstddef>

namespace madang {

// Starts loading memory that will soon be read. A room's state leaves the caches between ticks, and
// waiting for it line by line costs more than the work on it.
inline void Prefetch(const void* start, size_t bytes) {
  constexpr size_t kLineBytes = 64;
  for (size_t at = 0; at < bytes; at += kLineBytes) {
    __builtin_prefetch(static_cast<const char*>(start) + at);
  }
}

}  // namespace madang
