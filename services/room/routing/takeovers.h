// Keeps each player to one seat across all nodes: ends the seats here of those who have since
// joined on another node, or whom support has sent away. Used on the loop only.

#pragma once

#include <absl/status/status.h>

#include <functional>
#include <string>

#include "libs/base/ids.h"
#include "libs/redis/pubsub.h"
#include "services/room/accounts/accounts.h"
#include "services/room/hosting/seating.h"

namespace madang::room {

class Takeovers {
 public:
  using OnLost = std::function<void(const PlayerId&, const absl::Status& why)>;

  // `on_lost` runs before a player's seat ends.
  Takeovers(Loop& loop, const redis::Address& redis, Accounts& accounts, Seating& seating,
            OnLost on_lost);

  // This node has claimed the player from another, which is told so. Ends any older seat here.
  void Took(const PlayerId& player);

  // Asks the database about every seat, since a notice may be lost.
  void CheckAll();

  // Whether the last CheckAll could not ask.
  bool unchecked() const { return unchecked_; }

  // Ends every seat, as if its player had joined elsewhere.
  void DropAll(const absl::Status& why);

 private:
  void Hear(const std::string& notice);
  void Drop(const PlayerId& player, const absl::Status& why);

  Accounts& accounts_;
  Seating& seating_;
  const OnLost on_lost_;
  bool unchecked_ = false;
  redis::Publisher notices_out_;
  redis::Subscriber notices_in_;
};

}  // namespace madang::room
