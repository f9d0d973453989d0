// What the callers were told, and so what the database must hold.
//
// The model knows no rules and no order. Each request has an effect, which is a sum, and counts
// once if any of its answers said that it was applied. Thread-safe.

#pragma once

#include <absl/status/statusor.h>

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tests/storm/cluster.h"

namespace madang::storm {

using Inventory = inventory::v1::Inventory;

// By what is counted, such as "item 20", "exp" or "quest 2 completed".
using Sums = std::map<std::string, int64_t>;

std::string Item(int32_t id);
std::string OfQuest(int32_t id, const char* what);

// An answer that says "applied".
struct Told {
  // The part that every repeat must match.
  std::string receipt;
  std::optional<Inventory> inventory;
  bool replayed = false;
};

struct Request {
  std::string method;
  std::string id;
  std::string player;
  // By player.
  std::map<std::string, Sums> effect;
  std::function<absl::StatusOr<Told>(const Site&)> send;
};

class Model {
 public:
  struct Figures {
    int64_t answered = 0;
    int64_t unanswered = 0;
    // Transactions whose first answer to arrive was that of a repeat, after one that was lost.
    int64_t lost_after_commit = 0;
    // Requests, by method.
    std::map<std::string, int64_t> applied;
    int64_t refused = 0;
  };

  // Returns the request's number.
  size_t Add(Request request);
  size_t size() const;

  // Sends a request, for the first time or again. Returns whether the answer settles it.
  bool Send(size_t number, const Site& site);
  std::vector<size_t> Unsettled() const;

  // For an inventory from a read or a stream.
  void Saw(const std::string& player, const Inventory& inventory);

  // The player's sum so far.
  int64_t SumOf(const std::string& player, const std::string& what) const;

  // Compares one player with what `site` reads now. Every request must be settled.
  void Verify(const std::string& player, const Site& site);

  Figures figures() const;
  std::vector<std::string> violations() const;

 private:
  struct Record {
    Request request;
    // The receipt, or the refusal's reason.
    std::optional<std::string> answer;
    bool went_unanswered = false;
  };

  void Settle(Record& record, const absl::StatusOr<Told>& told);
  void VerifyHistory(const std::string& player, const Site& site);
  void Expect(const std::string& subject, const std::string& told, const std::string& found);

  mutable std::recursive_mutex mutex_;
  std::vector<Record> records_;
  std::map<std::string, Sums> sums_;
  // In words, by player and version.
  std::map<std::string, std::map<int64_t, std::string>> inventories_;
  // Those whom someone has asked to erase. Their earlier answers need not hold.
  std::set<std::string> doomed_;
  Figures figures_;
  std::vector<std::string> violations_;
};

}  // namespace madang::storm
