#include "services/inventory/rules/bag.h"

#include <absl/numeric/int128.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::inventory {
namespace {

using content::Content;
using content::Item;

constexpr int64_t kMaxCount = std::numeric_limits<int64_t>::max();

// A change being worked out on a copy, so that a refusal part-way leaves nothing behind.
class Draft {
 public:
  explicit Draft(Belongings belongings) : belongings_(std::move(belongings)) {}

  const Belongings& belongings() const { return belongings_; }
  Entries Finish() { return std::move(entries_); }

  absl::Status Add(BalanceKey key, int64_t count) {
    if (count > kMaxCount - belongings_.Count(key)) {
      return Refuse(REASON_COUNT_OVERFLOW, "adding ", count, " to ", belongings_.Count(key),
                    " would pass the largest count");
    }
    Post({key, count});
    return absl::OkStatus();
  }

  absl::Status Remove(BalanceKey key, int64_t count) {
    const int64_t held = belongings_.Count(key);
    if (held < count && key == kPurse) {
      return Refuse(REASON_NOT_ENOUGH_MONEY, "this costs ", count, " and the player has ", held);
    }
    if (held < count) {
      return Refuse(REASON_NOT_ENOUGH_ITEMS, "this needs ", count, " of item ", key.item.value(),
                    " and the bag holds ", held);
    }
    Post({key, -count});
    return absl::OkStatus();
  }

  absl::Status Move(ItemId item, int64_t count, Account from, Account to) {
    RETURN_IF_ERROR(Remove({from, item}, count));
    return Add({to, item}, count);
  }

 private:
  void Post(const Entry& entry) {
    if (entry.delta == 0) return;
    belongings_.Post(entry);
    entries_.push_back(entry);
  }

  Belongings belongings_;
  Entries entries_;
};

int64_t Stacks(const Item& item, int64_t count) {
  return count / item.max_count() + (count % item.max_count() == 0 ? 0 : 1);
}

// None where a change of content has left the bag overfull.
int64_t FreeSlots(const Content& content, const Belongings& belongings) {
  int64_t free = content.rules().bag_slots();
  for (const auto& [key, count] : belongings.balances) {
    const Item* item = key.account == Account::kBag ? content.FindItem(key.item) : nullptr;
    if (item != nullptr) free -= std::min(free, Stacks(*item, count));
  }
  return free;
}

// How many of `count` the bag has room for: in the item's last stack, and in the free slots.
int64_t CountThatFits(const Content& content, const Belongings& belongings, ItemId id,
                      int64_t count) {
  if (id == kMoney) return count;
  const Item* item = content.FindItem(id);
  if (item == nullptr) return 0;
  const int64_t held = belongings.Count({Account::kBag, id});
  const absl::int128 stacks = absl::int128(Stacks(*item, held)) + FreeSlots(content, belongings);
  return static_cast<int64_t>(std::min<absl::int128>(count, stacks * item->max_count() - held));
}

absl::Status BagFull(ItemId item) {
  return Refuse(REASON_BAG_FULL, "the bag has no room for item ", item.value());
}

absl::Status CheckList(absl::string_view field,
                       const google::protobuf::RepeatedPtrField<v1::ItemCount>& items) {
  if (items.size() > kMaxItemsPerList) {
    return Refuse(REASON_LIMIT_EXCEEDED, field, " may list at most ", kMaxItemsPerList, " items");
  }
  for (const v1::ItemCount& item : items) RETURN_IF_ERROR(CheckCount(item.item_id(), item.count()));
  return absl::OkStatus();
}

absl::Status Give(const Content& content, ItemId item, int64_t count, v1::WhenFull when_full,
                  Draft& draft) {
  const int64_t fits = CountThatFits(content, draft.belongings(), item, count);
  if (fits < count && when_full == v1::WHEN_FULL_REFUSE) return BagFull(item);
  RETURN_IF_ERROR(draft.Add({Account::kBag, item}, fits));
  return draft.Add({Account::kMail, item}, count - fits);
}

}  // namespace

Belongings Newcomer(const Content& content) {
  Draft draft({});
  for (const auto& item : content.data().starting_kit()) {
    // Only thousands of the largest entries could overflow, and the kit is then cut short.
    Give(content, ItemId(item.item_id()), item.count(), v1::WHEN_FULL_MAIL, draft).IgnoreError();
  }
  return draft.belongings();
}

absl::Status CheckCount(int32_t item, int64_t count) {
  if (count >= 1) return absl::OkStatus();
  return Refuse(REASON_INVALID_ARGUMENT, "the count of item ", item, " must be at least 1, not ",
                count);
}

absl::Status CheckForm(const v1::TransactRequest& request) {
  RETURN_IF_ERROR(CheckReason(request.reason()));
  RETURN_IF_ERROR(CheckList("take", request.take()));
  RETURN_IF_ERROR(CheckList("give", request.give()));
  if (request.exp() < 0) return Refuse(REASON_INVALID_ARGUMENT, "exp must not be negative");
  if (!v1::WhenFull_IsValid(request.when_full())) {
    return Refuse(REASON_INVALID_ARGUMENT, "when_full has no value ", request.when_full());
  }
  return absl::OkStatus();
}

absl::Status CheckItemExists(const Content& content, ItemId item) {
  if (item == kMoney || content.FindItem(item) != nullptr) return absl::OkStatus();
  return Refuse(REASON_UNKNOWN_ITEM, "the content has no item ", item.value());
}

absl::Status CheckItemsExist(const Content& content, const v1::TransactRequest& request) {
  for (const auto* items : {&request.take(), &request.give()}) {
    for (const v1::ItemCount& item : *items) {
      RETURN_IF_ERROR(CheckItemExists(content, ItemId(item.item_id())));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<Entries> Transact(const Content& content, const Belongings& belongings,
                                 const v1::TransactRequest& request) {
  RETURN_IF_ERROR(CheckForm(request));
  Draft draft(belongings);
  for (const v1::ItemCount& taken : request.take()) {
    RETURN_IF_ERROR(draft.Remove({Account::kBag, ItemId(taken.item_id())}, taken.count()));
  }
  for (const v1::ItemCount& given : request.give()) {
    RETURN_IF_ERROR(
        Give(content, ItemId(given.item_id()), given.count(), request.when_full(), draft));
  }
  RETURN_IF_ERROR(draft.Add(kExperience, request.exp()));
  return draft.Finish();
}

absl::StatusOr<Entries> Equip(const Content& content, const Belongings& belongings, ItemId item) {
  RETURN_IF_ERROR(CheckItemExists(content, item));
  const Item* piece = content.FindItem(item);
  if (piece == nullptr || piece->slot().empty()) {
    return Refuse(REASON_NOT_WEARABLE, "item ", item.value(), " is neither a weapon nor armour");
  }
  if (belongings.Count({Account::kWorn, item}) > 0) return Entries();

  Draft draft(belongings);
  RETURN_IF_ERROR(draft.Move(item, 1, Account::kBag, Account::kWorn));
  if (content.LevelFor(belongings.Count(kExperience)) < piece->requirement_level()) {
    return Refuse(REASON_LEVEL_TOO_LOW, "item ", item.value(), " needs level ",
                  piece->requirement_level());
  }
  for (const auto& [key, count] : belongings.balances) {
    const Item* worn = key.account == Account::kWorn ? content.FindItem(key.item) : nullptr;
    if (worn == nullptr || worn->slot() != piece->slot()) continue;
    RETURN_IF_ERROR(draft.Move(key.item, 1, Account::kWorn, Account::kBag));
  }
  return draft.Finish();
}

absl::StatusOr<Entries> Unequip(const Content& content, const Belongings& belongings, ItemId item) {
  if (belongings.Count({Account::kWorn, item}) == 0) {
    return Refuse(REASON_NOT_WORN, "the player is not wearing item ", item.value());
  }
  const bool needs_slot = content.FindItem(item) != nullptr;
  if (needs_slot && CountThatFits(content, belongings, item, 1) == 0) return BagFull(item);
  Draft draft(belongings);
  RETURN_IF_ERROR(draft.Move(item, 1, Account::kWorn, Account::kBag));
  return draft.Finish();
}

absl::StatusOr<Entries> Discard(const Content& content, const Belongings& belongings, ItemId item,
                                int64_t count) {
  RETURN_IF_ERROR(CheckCount(item.value(), count));
  if (item == kMoney) return Refuse(REASON_INVALID_ARGUMENT, "money cannot be discarded");
  const BalanceKey key{Account::kBag, item};
  if (belongings.Count(key) == 0) RETURN_IF_ERROR(CheckItemExists(content, item));
  Draft draft(belongings);
  RETURN_IF_ERROR(draft.Remove(key, count));
  return draft.Finish();
}

absl::StatusOr<Entries> ClaimMail(const Content& content, const Belongings& belongings,
                                  std::optional<ItemId> only) {
  if (only) RETURN_IF_ERROR(CheckItemExists(content, *only));
  if (only && belongings.Count({Account::kMail, *only}) == 0) {
    return Refuse(REASON_NOT_ENOUGH_ITEMS, "the mailbox holds none of item ", only->value());
  }
  Draft draft(belongings);
  std::optional<ItemId> left_behind;
  for (const auto& [key, count] : belongings.balances) {
    if (key.account != Account::kMail || key.item != only.value_or(key.item)) continue;
    if (content.FindItem(key.item) == nullptr) continue;
    const int64_t fits = CountThatFits(content, draft.belongings(), key.item, count);
    if (fits == 0) left_behind = key.item;
    RETURN_IF_ERROR(draft.Move(key.item, fits, Account::kMail, Account::kBag));
  }
  Entries entries = draft.Finish();
  if (entries.empty() && left_behind) return BagFull(*left_behind);
  return entries;
}

}  // namespace madang::inventory
