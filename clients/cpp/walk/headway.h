// Tells a long errand from one that is stuck.

#pragma once

#include <absl/time/clock.h>

#include <set>

#include "libs/content/content.h"

namespace madang::client {

class Headway {
 public:
  explicit Headway(absl::Duration patience) : patience_(patience) { Made(); }

  void Made() { deadline_ = absl::Now() + patience_; }

  // Only a cell not stood on before is headway, so going round in circles runs out too.
  void StandsAt(const content::Location& location) {
    if (visited_.insert(location).second) Made();
  }

  bool stalled() const { return absl::Now() > deadline_; }

 private:
  absl::Duration patience_;
  absl::Time deadline_;
  std::set<content::Location> visited_;
};

}  // namespace madang::client
