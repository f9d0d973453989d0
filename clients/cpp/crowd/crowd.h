// Bots that play the game in game/ by themselves, over every transport, for as long as this lives.
// They are the load of the fault tests and of the soak. Any thread may ask about them.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

#include <memory>
#include <vector>

#include "clients/cpp/crowd/regular.h"

namespace madang::crowd {

class Crowd {
 public:
  // `first_ports` has the first port of each room node, on loopback.
  Crowd(const content::ContentPtr& content, const std::vector<int>& first_ports, int size,
        const Habits& habits = {});
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;
  ~Crowd();

  size_t size() const { return bots_.size(); }
  // A copy of one bot's diary, as it is now.
  Diary DiaryOf(size_t bot);
  void ForEach(absl::FunctionRef<void(Diary&)> use);

  Counts counts();
  // The first of the bots' violations.
  absl::Status violation();

 private:
  std::vector<std::unique_ptr<Regular>> bots_;
};

}  // namespace madang::crowd
