// The content that a process runs now, which a reload replaces. Thread-safe.

#pragma once

#include <atomic>
#include <utility>

#include "libs/content/content.h"

namespace madang::content {

class Live {
 public:
  explicit Live(ContentPtr first) : current_(std::move(first)) {}

  // Ask once for each call or batch, so that all of it sees one version.
  ContentPtr Get() const { return current_.load(); }

  // Returns the version before.
  ContentPtr Replace(ContentPtr next) { return current_.exchange(std::move(next)); }

 private:
  std::atomic<ContentPtr> current_;
};

}  // namespace madang::content
