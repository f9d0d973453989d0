// What one bot of the crowd has been through, and when. It is handed the time, and does no I/O.

#pragma once

#include <absl/status/status.h>
#include <absl/time/time.h>

#include <cstdint>
#include <optional>
#include <string>

#include "clients/cpp/crowd/memory.h"

namespace madang::crowd {

struct Counts {
  int64_t logins = 0;
  int64_t new_players = 0;
  int64_t kills = 0;
  int64_t turn_ins = 0;
  int64_t portals = 0;
  int64_t rounds = 0;
  int64_t redirects = 0;
  // The bot's own ends of a visit, with a goodbye and without.
  int64_t leaves = 0;
  int64_t drops = 0;
  // Connections that ended under a player who was staying in its room, or was moved unasked.
  int64_t thrown_out = 0;

  Counts& operator+=(const Counts& other);
};

class Diary {
 public:
  // Requires `memory`.
  void Hear(const room::v1::ServerFrame& frame, absl::Time now);
  void LoseSeat(absl::Time now);
  // The connection has ended against the bot's will.
  void CutOff(const absl::Status& why);

  // The longest time without a frame in a meadow, where something happens in every second.
  absl::Duration LongestSilence(absl::Time now) const;
  void ForgetSilence(absl::Time now);

  void Mark(absl::Time now);
  // How long it was until a kill or a round from after the mark was stored by both services.
  std::optional<absl::Duration> time_to_gain() const { return time_to_gain_; }

  // The room that it is seated in.
  const std::optional<room::v1::RoomInfo>& room() const { return room_; }

  // Of the player that it plays now, once it has logged in.
  std::optional<Memory> memory;
  // While it asks for another room. Between two nodes, no room sends it frames.
  bool moving = false;
  Counts counts;
  // The index of the node that it is connected to, among the crowd's.
  size_t node = 0;
  // The first frame that took something back or broke the protocol.
  absl::Status violation;
  // The latest thing that did not work, for the report of a bot that is stuck.
  absl::Status last_trouble;
  // Where and why it was last thrown out.
  std::string last_throw_out;

 private:
  std::optional<room::v1::RoomInfo> room_;
  // The room that it did not ask to leave, until it has a seat again or has lost it.
  std::optional<room::v1::RoomInfo> moved_from_;
  absl::Time marked_;
  absl::Time last_heard_;
  absl::Duration longest_silence_;
  std::optional<Earnings> awaited_;
  std::optional<absl::Duration> time_to_gain_;
};

}  // namespace madang::crowd
