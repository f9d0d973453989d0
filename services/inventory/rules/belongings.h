// What one player owns, as balances that only ledger entries change.

#pragma once

#include <absl/container/btree_map.h>

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "libs/base/ids.h"
#include "libs/content/content.h"
#include "madang/inventory/v1/inventory_service.pb.h"

namespace madang::inventory {

enum class Account : uint8_t { kBag, kWorn, kMail, kExp };

struct BalanceKey {
  Account account = Account::kBag;
  ItemId item;

  friend auto operator<=>(const BalanceKey&, const BalanceKey&) = default;
};

inline constexpr BalanceKey kPurse{Account::kBag, kMoney};
inline constexpr BalanceKey kExperience{Account::kExp, ItemId(0)};

// One line of the ledger.
struct Entry {
  BalanceKey key;
  int64_t delta = 0;
};

using Entries = std::vector<Entry>;

struct Belongings {
  int64_t Count(BalanceKey key) const;

  // The balance must stay between zero and the largest int64_t, as the rules ensure.
  void Post(const Entry& entry);

  // Posts the entries as one change, which raises the version unless there are none.
  void PostChange(std::span<const Entry> entries);

  int64_t version = 0;
  // None is zero.
  absl::btree_map<BalanceKey, int64_t> balances;
  // False until the player's first change, and again once erased.
  bool exists = false;
  std::optional<v1::Erasure> erasure;
};

// What callers are shown.
v1::Inventory Show(const content::Content& content, const Belongings& belongings);

}  // namespace madang::inventory
