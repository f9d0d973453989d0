#include "clients/cpp/crowd/memory.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "clients/cpp/crowd/game.h"
#include "libs/base/status_macros.h"

namespace madang::crowd {

absl::Status Memory::Hear(const room::v1::ServerFrame& frame) {
  if (frame.has_inventory() || !frame.quests().empty()) {
    Standing next = told_;
    if (frame.has_inventory()) next.inventory = frame.inventory();
    for (const auto& quest : frame.quests()) next.quests[QuestId(quest.quest_id())] = quest;
    RETURN_IF_ERROR(CheckNothingLost(told_, next));
    told_ = std::move(next);
  }
  if (frame.has_snapshot()) {
    self_ = frame.snapshot().self();
    if (room_code_ != frame.snapshot().room().room_code()) ForgetRound();
    room_code_ = frame.snapshot().room().room_code();
    walking_out_ = false;
  }
  for (const room::v1::Event& event : frame.events()) {
    if (event.kind() != room::v1::EVENT_KIND_DEATH || event.actor() != self_) continue;
    ++deeds_.kills;
    earnings_ = {earnings_.exp + 1, earnings_.tally + 1};
  }
  if (frame.has_match()) HearMatch(frame.match());
  return absl::OkStatus();
}

void Memory::HearMatch(const room::v1::Match& match) {
  if (round_ != match.round()) ForgetRound();
  const auto me =
      std::ranges::find(match.roster(), player_.value(), &room::v1::Contestant::player_id);
  if (me == match.roster().end() || me->role() == kOnlooker) return;
  if (match.winning_role().empty()) {
    round_ = match.round();
  } else if (const std::pair result(room_code_, match.round()); result != last_result_) {
    last_result_ = result;
    round_.reset();
    ++deeds_.rounds;
    deeds_.wins += static_cast<int>(me->won());
    earnings_ = {earnings_.exp + 1, earnings_.tally + 1};
  }
}

void Memory::ForgetRound() {
  if (!std::exchange(round_, std::nullopt)) return;
  ++rounds_in_doubt_;
  if (!walking_out_) ++deeds_.rounds_cut_short;
}

void Memory::ForgiveUnpaidKills() { earnings_ = {told_.inventory.exp(), told_.tally()}; }

void Memory::WalkOut() { walking_out_ = true; }

absl::Status Memory::CheckPaid(const Standing& stored) const {
  RETURN_IF_ERROR(CheckAtLeast("experience", earnings_.exp, stored.inventory.exp()));
  RETURN_IF_ERROR(CheckAtLeast("the tally", earnings_.tally, stored.tally()));
  RETURN_IF_ERROR(CheckAtLeast("rounds in the tally", deeds_.rounds, stored.rounds()));
  RETURN_IF_ERROR(CheckAtLeast("medals", deeds_.rounds, stored.CountOf(kMedal)));
  RETURN_IF_ERROR(CheckAtLeast("crowns", deeds_.wins, stored.CountOf(kCrown)));
  return CheckAtLeast("money", told_.errands(), stored.inventory.money());
}

absl::Status Memory::CheckPaidOnce(const Standing& stored) const {
  const int64_t most = deeds_.rounds + rounds_in_doubt_ + static_cast<int>(in_round());
  const int64_t paid = std::max(stored.CountOf(kMedal), stored.rounds());
  if (paid <= most) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat(paid, " rounds were paid, of at most ", most));
}

}  // namespace madang::crowd
