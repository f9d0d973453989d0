// A reward as the inventory service is asked to pay it, for every service that pays one.

#pragma once

#include <cstdint>

#include "libs/base/ids.h"
#include "libs/content/content.h"

namespace madang::content {

// For any message with an `item_id` and a `count`.
template <typename ItemCount>
void SetItem(ItemCount* entry, ItemId item, int64_t count) {
  entry->set_item_id(item.value());
  entry->set_count(count);
}

// Has a TransactRequest give all of `reward` but its choices.
template <typename Request>
void GiveReward(const v1::Reward& reward, Request& request) {
  request.set_exp(reward.exp());
  if (reward.money() > 0) SetItem(request.add_give(), kMoney, reward.money());
  for (const v1::ItemCount& item : reward.items()) {
    SetItem(request.add_give(), ItemId(item.item_id()), item.count());
  }
}

}  // namespace madang::content
