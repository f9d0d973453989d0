// Ids have their own types, so that an item's cannot be passed where a quest's is meant.

#pragma once

#include <absl/status/statusor.h>
#include <absl/strings/string_view.h>

#include <compare>
#include <cstdint>
#include <ostream>
#include <string>
#include <utility>

namespace madang {

template <typename Tag, typename Value = int32_t>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(Value value) : value_(std::move(value)) {}

  constexpr const Value& value() const { return value_; }

  friend auto operator<=>(const Id&, const Id&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Id& id) { return out << id.value_; }
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Id& id) {
    return Hash::combine(std::move(hash), id.value_);
  }

 private:
  Value value_{};
};

using ItemId = Id<struct ItemTag>;
using MonsterId = Id<struct MonsterTag>;
using NpcId = Id<struct NpcTag>;
using QuestId = Id<struct QuestTag>;
using SkillId = Id<struct SkillTag>;
// Maps and zones share one range of ids.
using PlaceId = Id<struct PlaceTag>;
using PlayerId = Id<struct PlayerTag, std::string>;

// Money is an item that is in no item file.
inline constexpr ItemId kMoney{1000};

inline constexpr size_t kMaxIdBytes = 128;

// Refuses text that is longer than `max_bytes`, is not UTF-8 or holds a control character.
// `field` names it in the refusal.
absl::Status CheckText(absl::string_view field, absl::string_view text, size_t max_bytes);

// For a request's `reason`, which the ledger or the record of support's actions keeps.
absl::Status CheckReason(absl::string_view reason);

// As CheckText with kMaxIdBytes, and refuses empty text too. For ids that callers choose.
absl::Status CheckIdText(absl::string_view field, absl::string_view text);

absl::StatusOr<PlayerId> ParsePlayerId(absl::string_view text);

}  // namespace madang
