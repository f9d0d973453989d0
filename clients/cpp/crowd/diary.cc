#include "clients/cpp/crowd/diary.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

namespace madang::crowd {

Counts& Counts::operator+=(const Counts& other) {
  logins += other.logins;
  new_players += other.new_players;
  kills += other.kills;
  turn_ins += other.turn_ins;
  portals += other.portals;
  rounds += other.rounds;
  redirects += other.redirects;
  leaves += other.leaves;
  drops += other.drops;
  thrown_out += other.thrown_out;
  return *this;
}

void Diary::Hear(const room::v1::ServerFrame& frame, absl::Time now) {
  longest_silence_ = LongestSilence(now);
  last_heard_ = now;
  if (frame.has_snapshot()) {
    room_ = frame.snapshot().room();
    moving = false;
    moved_from_.reset();
  }
  if (frame.has_redirect()) {
    ++counts.redirects;
    if (room_ && !moving) moved_from_ = room_;
    room_.reset();
  }

  const Deeds before = memory->deeds();
  violation.Update(memory->Hear(frame));
  const int64_t kills = memory->deeds().kills - before.kills;
  const int64_t rounds = memory->deeds().rounds - before.rounds;
  counts.kills += kills;
  counts.rounds += rounds;
  if (!awaited_ && kills + rounds > 0) awaited_ = memory->earnings();
  if (!time_to_gain_ && awaited_ && awaited_->AreIn(memory->told())) time_to_gain_ = now - marked_;
}

void Diary::LoseSeat(absl::Time now) {
  longest_silence_ = LongestSilence(now);
  room_.reset();
  moved_from_.reset();
}

void Diary::CutOff(const absl::Status& why) {
  last_trouble = why;
  if (absl::IsDataLoss(why)) violation.Update(why);
  const auto& room = room_ && !moving ? room_ : moved_from_;
  if (!room) return;
  ++counts.thrown_out;
  last_throw_out = absl::StrCat(memory->player().value(), " from {", room->ShortDebugString(),
                                "} at room-", node + 1, ": ", why.ToString());
}

void Diary::ForgetSilence(absl::Time now) {
  last_heard_ = now;
  longest_silence_ = absl::ZeroDuration();
}

void Diary::Mark(absl::Time now) {
  marked_ = now;
  awaited_.reset();
  time_to_gain_.reset();
}

absl::Duration Diary::LongestSilence(absl::Time now) const {
  const bool in_meadow = room_ && room_->mode().empty() && !moving;
  return in_meadow ? std::max(longest_silence_, now - last_heard_) : longest_silence_;
}

}  // namespace madang::crowd
