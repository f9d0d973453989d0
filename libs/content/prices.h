// What shops pay.

#pragma once

#include <cstdint>

#include "libs/content/content.h"

namespace madang::content {

// For one, rounded down, so that splitting a sale gains nothing. The limits of both fields keep the
// product below 2^63.
inline int64_t BuyBackPrice(const Rules& rules, const Item& item) {
  return item.sell_gold() * rules.buy_back_percent() / 100;
}

}  // namespace madang::content
