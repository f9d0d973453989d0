// All that one player of the crowd was told, over all of its connections. It does no I/O.

#pragma once

#include <absl/status/status.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "clients/cpp/crowd/standing.h"
#include "libs/base/ids.h"
#include "madang/room/v1/room.pb.h"

namespace madang::crowd {

struct Deeds {
  int64_t kills = 0;
  // Rounds whose result was shown, and those of them that the player won.
  int64_t rounds = 0;
  int64_t wins = 0;
  // Rounds that the player was dealt into, and whose result it was never shown.
  int64_t rounds_cut_short = 0;
};

// What the deeds so far come to, in each service.
struct Earnings {
  int64_t exp = 0;
  int64_t tally = 0;

  bool AreIn(const Standing& standing) const {
    return standing.inventory.exp() >= exp && standing.tally() >= tally;
  }
};

class Memory {
 public:
  explicit Memory(PlayerId player) : player_(std::move(player)) {}

  // Fails with kDataLoss if the frame takes back something that an earlier one told.
  absl::Status Hear(const room::v1::ServerFrame& frame);
  // A room node has crashed, so kills whose gains were never shown may go unpaid. Rounds may not.
  void ForgiveUnpaidKills();
  // The player gives up its seat, and with it any round that begins meanwhile.
  void WalkOut();

  // Whether every deed remembered here has been paid in `stored`, which was read afterwards.
  absl::Status CheckPaid(const Standing& stored) const;
  // Whether `stored`, which was read beforehand, pays for no more rounds than can have been played.
  absl::Status CheckPaidOnce(const Standing& stored) const;

  const PlayerId& player() const { return player_; }
  const Standing& told() const { return told_; }
  const Deeds& deeds() const { return deeds_; }
  const Earnings& earnings() const { return earnings_; }
  bool in_round() const { return round_.has_value(); }

 private:
  void HearMatch(const room::v1::Match& match);
  void ForgetRound();

  PlayerId player_;
  Standing told_;
  Deeds deeds_;
  Earnings earnings_;
  bool walking_out_ = false;
  uint32_t self_ = 0;
  std::string room_code_;
  // The round that the player was dealt into, until it has a result.
  std::optional<uint32_t> round_;
  // The room and round of the latest result, which frames repeat.
  std::pair<std::string, uint32_t> last_result_;
  // Rounds that may have been paid although their result was not seen.
  int64_t rounds_in_doubt_ = 0;
};

}  // namespace madang::crowd
