#include "libs/telemetry/health.h"

#include <mutex>
#include <utility>
#include <vector>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang {
namespace {

struct Health {
  std::mutex mutex;
  Phase phase = Phase::kServing;
  std::vector<const Heartbeat*> heartbeats;
};

Health& OwnHealth() {
  // Never destroyed: a server's threads may still ask while the process exits.
  static auto* const health = new Health;
  return *health;
}

}  // namespace

absl::Status CheckOwnHealth(Probe probe) {
  Health& health = OwnHealth();
  const std::lock_guard lock(health.mutex);
  for (const Heartbeat* heartbeat : health.heartbeats) RETURN_IF_ERROR(heartbeat->Check(probe));
  if (probe == Probe::kLive || health.phase == Phase::kServing) return absl::OkStatus();
  return Refuse(REASON_UNAVAILABLE, "the server is ",
                health.phase == Phase::kStarting ? "starting" : "stopping");
}

void SetPhase(Phase phase) {
  const std::lock_guard lock(OwnHealth().mutex);
  OwnHealth().phase = phase;
}

Heartbeat::Heartbeat(Probe probe, std::string complaint, absl::Duration patience)
    : probe_(probe), complaint_(std::move(complaint)), patience_(patience) {
  const std::lock_guard lock(OwnHealth().mutex);
  OwnHealth().heartbeats.push_back(this);
}

Heartbeat::~Heartbeat() {
  const std::lock_guard lock(OwnHealth().mutex);
  std::erase(OwnHealth().heartbeats, this);
}

absl::Status Heartbeat::Check(Probe probe) const {
  const bool concerned = probe == Probe::kReady || probe_ == Probe::kLive;
  const bool late = absl::FromChrono(Clock::now() - last_beat_.load()) > patience_;
  return concerned && late ? Refuse(REASON_UNAVAILABLE, complaint_) : absl::OkStatus();
}

}  // namespace madang
