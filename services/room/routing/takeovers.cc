#include "services/room/routing/takeovers.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <utility>
#include <vector>

#include "libs/base/refusal.h"
#include "services/room/accounts/standing.h"

namespace madang::room {

Takeovers::Takeovers(Loop& loop, const redis::Address& redis, Accounts& accounts, Seating& seating,
                     OnLost on_lost)
    : accounts_(accounts),
      seating_(seating),
      on_lost_(std::move(on_lost)),
      notices_out_(redis, kTakeoverChannel),
      notices_in_(redis, kTakeoverChannel, {.on_message = [this, &loop](absl::string_view notice) {
                    loop.Post([this, notice = std::string(notice)] { Hear(notice); });
                  }}) {}

void Takeovers::Took(const PlayerId& player) {
  notices_out_.Publish(absl::StrCat(player.value(), "\n", accounts_.node_id()));
  // The player has been elsewhere since any seat that is still here.
  seating_.RemoveReplaced(player,
                          Refuse(REASON_SESSION_REPLACED, "the player has joined somewhere else"));
}

void Takeovers::CheckAll() {
  if (seating_.size() == 0) {
    unchecked_ = false;
    return;
  }
  accounts_.FindClaimedElsewhere(seating_.players(), [this](const Losses& losses) {
    unchecked_ = !losses.ok();
    for (const auto& [player, why] : losses.value_or(std::vector<Loss>())) Drop(player, why);
  });
}

void Takeovers::DropAll(const absl::Status& why) {
  for (const PlayerId& player : seating_.players()) Drop(player, why);
}

void Takeovers::Hear(const std::string& notice) {
  const std::pair<std::string, std::string> ids = absl::StrSplit(notice, '\n');
  const PlayerId player(ids.first);
  if (ids.second == accounts_.node_id() || seating_.Find(player) == nullptr) return;
  accounts_.FindClaimedElsewhere({player}, [this, player](const Losses& losses) {
    // A node that is cut off from the database must take the notice at its word.
    if (!losses.ok()) return Drop(player, losses.status());
    if (!losses->empty()) Drop(player, losses->front().why);
  });
}

// Answers come in order, so a seat or a join that is here is older than the other node's claim.
void Takeovers::Drop(const PlayerId& player, const absl::Status& why) {
  on_lost_(player, why);
  seating_.RemoveReplaced(player, why);
}

}  // namespace madang::room
