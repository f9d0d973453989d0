#include "clients/cpp/crowd/crowd.h"

#include <iterator>

namespace madang::crowd {

Crowd::Crowd(const content::ContentPtr& content, const std::vector<int>& first_ports, int size,
             const Habits& habits) {
  using enum client::Transport;
  constexpr client::Transport kMix[] = {
      kBinaryWebSocket, kGrpc, kBinaryWebSocket, kJsonWebSocket,
      kBinaryWebSocket, kGrpc, kBinaryWebSocket, kBinaryWebSocket};
  for (int bot = 0; bot < size; ++bot) {
    std::vector<client::Endpoint> nodes;
    nodes.reserve(first_ports.size());
    for (const int port : first_ports) {
      nodes.push_back(client::Endpoint::Local(port, kMix[bot % std::size(kMix)]));
    }
    bots_.push_back(std::make_unique<Regular>(content, std::move(nodes), habits));
  }
}

Crowd::~Crowd() {
  for (const auto& bot : bots_) bot->AskToStop();
}

Diary Crowd::DiaryOf(size_t bot) {
  Diary copy;
  bots_[bot]->WithDiary([&](const Diary& diary) { copy = diary; });
  return copy;
}

void Crowd::ForEach(absl::FunctionRef<void(Diary&)> use) {
  for (const auto& bot : bots_) bot->WithDiary(use);
}

Counts Crowd::counts() {
  Counts total;
  ForEach([&](const Diary& diary) { total += diary.counts; });
  return total;
}

absl::Status Crowd::violation() {
  absl::Status first;
  ForEach([&](const Diary& diary) { first.Update(diary.violation); });
  return first;
}

}  // namespace madang::crowd
