#include "services/quest/claims.h"

#include <memory>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/quest/rules/receipts.h"
#include "services/quest/rules/turn_in.h"

namespace madang::quest {
namespace {

absl::Status StillPending(const absl::Status& cause) {
  return Refuse(REASON_UNAVAILABLE, "the turn-in is stored and will be finished later (",
                cause.message(), ")");
}

}  // namespace

void Claims::Finish(std::shared_ptr<const Claim> claim, OnEnded done) {
  MarkUnderWay(*claim);
  Pay(std::move(claim), std::move(done));
}

void Claims::Resume(const Claim& claim) {
  if (!MarkUnderWay(claim)) return;
  Pay(std::make_shared<Claim>(claim), [](const absl::StatusOr<Claim>&) {});
}

bool Claims::MarkUnderWay(const Claim& claim) {
  const std::lock_guard lock(mutex_);
  return under_way_.emplace(claim.request.player_id(), claim.request.request_id()).second;
}

void Claims::Pay(std::shared_ptr<const Claim> claim, OnEnded done) {
  OnEnded release = [this, claim, done = std::move(done)](const absl::StatusOr<Claim>& ended) {
    {
      const std::lock_guard lock(mutex_);
      under_way_.erase(Name(claim->request.player_id(), claim->request.request_id()));
    }
    done(ended);
  };
  inventory_.Pay(claim->request,
                 [this, claim, done = std::move(release)](const auto& outcome) mutable {
                   // A timeout is not a refusal: the payment may have been made.
                   if (!outcome.ok()) return done(StillPending(outcome.status()));
                   Record(std::move(claim), outcome->status, std::move(done));
                 });
}

void Claims::Record(std::shared_ptr<const Claim> claim, const absl::Status& outcome, OnEnded done) {
  const PlayerId player(claim->request.player_id());
  const auto ended = std::make_shared<Claim>();
  auto run = [player, key = claim->key, outcome, ended](QuestLogs& logs,
                                                        absl::Time) -> absl::Status {
    QuestLog& log = logs.at(player);
    RETURN_IF_ERROR(CheckNotErased(log));
    EndClaim(key, outcome, log);
    *ended = log.claims.at(key);
    return absl::OkStatus();
  };
  store_.Change({.wanted = {{.player = player, .claim = std::move(claim)}},
                 .run = std::move(run),
                 .done = [ended, done = std::move(done)](const absl::Status& commit) {
                   if (ReasonOf(commit) == REASON_UNKNOWN_PLAYER) return done(commit);
                   if (!commit.ok()) return done(StillPending(commit));
                   done(std::move(*ended));
                 }});
}

}  // namespace madang::quest
