// Short ways to write inventory requests, and to read the answers.

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "madang/inventory/v1/inventory_service.pb.h"

namespace madang::test {

inline constexpr int32_t kGold = 1000;

// Ask("ada", {.id = "r1", .take = {{kGold, 4}}, .give = {{200, 2}}})
struct Deal {
  std::string id = "r";
  std::string reason = "test";
  std::vector<std::pair<int32_t, int64_t>> take;
  std::vector<std::pair<int32_t, int64_t>> give;
  int64_t exp = 0;
  bool must_fit = false;
  bool must_exist = false;
  bool keep_outcome = false;
};

inline inventory::v1::TransactRequest Ask(const std::string& player, const Deal& deal) {
  inventory::v1::TransactRequest request;
  request.set_player_id(player);
  request.set_request_id(deal.id);
  request.set_reason(deal.reason);
  request.set_exp(deal.exp);
  request.set_must_exist(deal.must_exist);
  request.set_keep_outcome(deal.keep_outcome);
  if (deal.must_fit) request.set_when_full(inventory::v1::WHEN_FULL_REFUSE);
  for (auto [from, to] : {std::pair(&deal.take, request.mutable_take()),
                          std::pair(&deal.give, request.mutable_give())}) {
    for (const auto& [item, count] : *from) {
      to->Add()->set_item_id(item);
      to->rbegin()->set_count(count);
    }
  }
  return request;
}

// A purchase or a sale.
struct Trade {
  std::string id = "trade";
  int32_t npc = 1;
  int32_t item = 0;
  int64_t count = 1;
  std::optional<int64_t> price;
  // Map, x and y.
  std::optional<std::array<int32_t, 3>> position;
};

template <typename Request>
Request AskAtShop(const std::string& player, const Trade& trade) {
  Request request;
  request.set_player_id(player);
  request.set_npc_id(trade.npc);
  if (trade.position) {
    request.mutable_position()->set_map_id((*trade.position)[0]);
    request.mutable_position()->set_x((*trade.position)[1]);
    request.mutable_position()->set_y((*trade.position)[2]);
  }
  if constexpr (requires { request.count(); }) {
    request.set_request_id(trade.id);
    request.set_item_id(trade.item);
    request.set_count(trade.count);
    if (trade.price) request.set_expected_price(*trade.price);
  }
  return request;
}

using Counts = std::map<int32_t, int64_t>;

inline Counts CountsOf(const google::protobuf::RepeatedPtrField<inventory::v1::ItemCount>& items) {
  Counts counts;
  for (const inventory::v1::ItemCount& item : items) counts[item.item_id()] += item.count();
  return counts;
}

}  // namespace madang::test
