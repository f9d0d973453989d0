#include "libs/watch/stream.h"

#include <absl/time/clock.h>

#include <utility>

#include "libs/base/refusal.h"

namespace madang::watch {

void Stream::Add(const PlayerId& player, uint64_t first_read) {
  players_[player] = {.first_read = first_read};
  unsent_.erase(player);
}

void Stream::Remove(const PlayerId& player) {
  players_.erase(player);
  unsent_.erase(player);
}

void Stream::ReadNext() {
  if (!ending_) ReadFromCall();
}

void Stream::Offer(const PlayerId& player, const State& state, uint64_t read) {
  Watched& watched = players_.at(player);
  if (read < watched.first_read || state.version <= watched.offered_version) return;
  watched.offered_version = state.version;
  unsent_[player] = state.response;
  Advance();
}

void Stream::OnWritten(bool ok) {
  writing_.reset();
  if (!ok) return End(absl::CancelledError());
  Advance();
}

void Stream::End(absl::Status status) {
  if (!ending_) ending_ = std::move(status);
  Advance();
}

void Stream::Sweep() {
  if (ending_ && !finished_) CancelCall();
  if (absl::Status token = VerifyAgain(); !token.ok()) return End(std::move(token));
  Advance();
}

void Stream::Advance() {
  if (!ending_ && absl::Now() >= expires_at_) {
    ending_ = Refuse(REASON_TOKEN_EXPIRED, "the stream's token has expired");
  }
  if (finished_ || writing_ != nullptr) return;
  if (ending_) {
    finished_ = true;
    return FinishCall(*ending_);
  }
  if (unsent_.empty()) return;
  // Going round in id order keeps a busy player from starving the rest.
  auto next = unsent_.upper_bound(last_written_);
  if (next == unsent_.end()) next = unsent_.begin();
  last_written_ = next->first;
  Watched& watched = players_.at(last_written_);
  watched.sent_version = watched.offered_version;
  writing_ = std::move(next->second);
  unsent_.erase(next);
  WriteToCall(*writing_);
}

}  // namespace madang::watch
