// One bot of the crowd, on a thread of its own. It hunts, loots, turns in, travels and plays rounds
// until it is destroyed, and whenever its connection ends it finds its way back in.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/synchronization/mutex.h>
#include <absl/synchronization/notification.h>

#include <random>
#include <string>
#include <thread>
#include <vector>

#include "clients/cpp/client.h"
#include "clients/cpp/crowd/diary.h"
#include "libs/content/content.h"

namespace madang::crowd {

struct Habits {
  // The average pause after a kill.
  absl::Duration rest = absl::Milliseconds(1200);
  // The chances, after each kill, to take the portal, to play a round, and to end the visit. Half
  // of the visits end without a goodbye, some of them in a match.
  int travel_percent = 10;
  int match_percent = 15;
  int quit_percent = 0;
  // The chance that the next visit is a new player's, and not a returning one's.
  int newcomer_percent = 0;
};

class Regular {
 public:
  // `nodes` are the room nodes, any of which it may knock at.
  Regular(content::ContentPtr content, std::vector<client::Endpoint> nodes, Habits habits);
  Regular(const Regular&) = delete;
  Regular& operator=(const Regular&) = delete;
  ~Regular();

  // So that many can stop at once.
  void AskToStop();

  // From any thread. The bot waits meanwhile.
  void WithDiary(absl::FunctionRef<void(Diary&)> use);

 private:
  struct Device {
    std::string secret = client::NewDeviceSecret();
    std::optional<Memory> memory;
  };

  void Live();
  void ChangePlayer();
  // Returns OK if the bot ended it.
  absl::Status Visit();
  absl::Status LogIn(client::Client& client);
  absl::Status TakeTurn(client::Client& client);
  absl::Status TakeSeat(client::Client& client);
  absl::Status SeeWarden(client::Client& client);
  absl::Status KillOne(client::Client& client);
  absl::Status Travel(client::Client& client);
  absl::Status JoinMatch(client::Client& client);
  absl::Status PlayRound(client::Client& client);
  absl::Status Leave(client::Client& client);
  absl::Status Quit(client::Client& client);

  bool Chance(int percent) { return static_cast<int>(random_() % 100) < percent; }
  bool stopping() const { return stop_.HasBeenNotified(); }
  void Count(int64_t Counts::* count);
  Deeds deeds();

  const content::ContentPtr content_;
  const std::vector<client::Endpoint> nodes_;
  const Habits habits_;
  std::minstd_rand random_{std::random_device()()};
  // The last is in use, and its memory is in the diary.
  std::vector<Device> devices_{1};
  absl::Mutex mutex_;
  Diary diary_;
  absl::Notification stop_;
  std::thread thread_;
};

}  // namespace madang::crowd
