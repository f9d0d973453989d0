#include "libs/postgres/readiness.h"

#include <memory>

#include "libs/base/periodic.h"
#include "libs/postgres/connection.h"
#include "libs/telemetry/health.h"

namespace madang::postgres {

std::jthread KeepProbing(const std::string& url) {
  return RunEvery(absl::Milliseconds(500),
                  [connection = Connection(url),
                   heartbeat = std::make_unique<Heartbeat>(
                       Probe::kReady, "the database does not answer", absl::Seconds(5))]() mutable {
                    if (connection.Query("SELECT 1").ok()) heartbeat->Beat();
                  });
}

}  // namespace madang::postgres
