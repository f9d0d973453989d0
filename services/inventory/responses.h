// Turns the receipt of a command into its method's response.

#pragma once

#include <algorithm>
#include <utility>

#include "services/inventory/command.h"

namespace madang::inventory {

// What the receipt's entries added to an account.
inline void ListAdded(const Receipt& receipt, Account account,
                      google::protobuf::RepeatedPtrField<v1::ItemCount>& items) {
  for (const auto& [key, delta] : receipt.entries) {
    if (key.account != account || delta < 0) continue;
    v1::ItemCount& item = *items.Add();
    item.set_item_id(key.item.value());
    item.set_count(delta);
  }
}

// For a trade, which has at most one entry of money.
inline int64_t MoneyGained(const Receipt& receipt) {
  const auto entry = std::ranges::find(receipt.entries, kPurse, &Entry::key);
  return entry == receipt.entries.end() ? 0 : entry->delta;
}

template <typename Response>
void Fill(Receipt receipt, Response& response) {
  if constexpr (requires { response.inventory(); }) {
    *response.mutable_inventory() = std::move(receipt.inventory);
  }
  if constexpr (requires { response.mailed(); }) {
    ListAdded(receipt, Account::kMail, *response.mutable_mailed());
  }
  if constexpr (requires { response.claimed(); }) {
    ListAdded(receipt, Account::kBag, *response.mutable_claimed());
  }
  if constexpr (requires { response.replayed(); }) response.set_replayed(receipt.replayed);
  if constexpr (requires { response.paid(); }) response.set_paid(-MoneyGained(receipt));
  if constexpr (requires { response.earned(); }) response.set_earned(MoneyGained(receipt));
  if constexpr (requires { response.erasure(); }) *response.mutable_erasure() = *receipt.erasure;
}

}  // namespace madang::inventory
