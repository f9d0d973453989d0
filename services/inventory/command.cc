#include "services/inventory/command.h"

#include <absl/strings/str_cat.h>

#include "libs/base/overloaded.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/crypto/crypto.h"
#include "services/inventory/rules/shop.h"

namespace madang::inventory {
namespace {

// Protobuf's own encoding is not promised to stay the same.
std::string Spell(const v1::TransactRequest& request) {
  std::string text = absl::StrCat("transact ", request.reason().size(), ":", request.reason());
  for (const v1::ItemCount& item : request.take()) {
    absl::StrAppend(&text, " take ", item.item_id(), " ", item.count());
  }
  for (const v1::ItemCount& item : request.give()) {
    absl::StrAppend(&text, " give ", item.item_id(), " ", item.count());
  }
  absl::StrAppend(&text, " exp ", request.exp());
  if (request.when_full() == v1::WHEN_FULL_REFUSE) absl::StrAppend(&text, " refuse");
  if (request.must_exist()) absl::StrAppend(&text, " must exist");
  if (request.keep_outcome()) absl::StrAppend(&text, " keep");
  return text;
}

// The position is left out: a caller that repeats a trade may have seen its player move since.
template <typename Trade>
std::string SpellTrade(absl::string_view verb, const Trade& trade) {
  std::string text =
      absl::StrCat(verb, " ", trade.item_id(), " ", trade.count(), " at ", trade.npc_id());
  if (trade.has_expected_price()) absl::StrAppend(&text, " for ", trade.expected_price());
  return text;
}

std::string Spell(const v1::BuyRequest& request) { return SpellTrade("buy", request); }
std::string Spell(const v1::SellRequest& request) { return SpellTrade("sell", request); }

std::string Spell(const v1::EquipRequest& request) {
  return absl::StrCat("equip ", request.item_id());
}

std::string Spell(const v1::UnequipRequest& request) {
  return absl::StrCat("unequip ", request.item_id());
}

std::string Spell(const v1::DiscardRequest& request) {
  return absl::StrCat("discard ", request.item_id(), " ", request.count());
}

std::string Spell(const v1::ClaimMailRequest& request) {
  return request.has_item_id() ? absl::StrCat("claim mail ", request.item_id()) : "claim mail";
}

std::string Spell(const v1::CreatePlayerRequest&) { return "create"; }
std::string Spell(const v1::ErasePlayerRequest&) { return "erase"; }

}  // namespace

bool IsKept(const Command& command) {
  const auto* transact = std::get_if<v1::TransactRequest>(&command.request);
  return command.is_claim || (transact != nullptr && transact->keep_outcome());
}

absl::StatusOr<Entries> Decide(const content::Content& content, const Belongings& belongings,
                               const Command& command) {
  const Overloaded rule{
      [&](const v1::TransactRequest& request) -> absl::StatusOr<Entries> {
        if (request.must_exist() && !belongings.exists) {
          return Refuse(REASON_UNKNOWN_PLAYER, "there is no player \"", request.player_id(), "\"");
        }
        if (!command.is_owed) RETURN_IF_ERROR(CheckItemsExist(content, request));
        return Transact(content, belongings, request);
      },
      [&](const v1::EquipRequest& request) {
        return Equip(content, belongings, ItemId(request.item_id()));
      },
      [&](const v1::UnequipRequest& request) {
        return Unequip(content, belongings, ItemId(request.item_id()));
      },
      [&](const v1::BuyRequest& request) { return Buy(content, belongings, request); },
      [&](const v1::SellRequest& request) { return Sell(content, belongings, request); },
      [&](const v1::DiscardRequest& request) {
        return Discard(content, belongings, ItemId(request.item_id()), request.count());
      },
      [&](const v1::ClaimMailRequest& request) {
        if (!request.has_item_id()) return ClaimMail(content, belongings, std::nullopt);
        return ClaimMail(content, belongings, ItemId(request.item_id()));
      },
      [](const v1::CreatePlayerRequest&) { return Entries(); },
      [](const v1::ErasePlayerRequest&) { return Entries(); },
  };
  return std::visit<absl::StatusOr<Entries>>(rule, command.request);
}

std::string LedgerReason(const Request& request) {
  const Overloaded reason{
      [](const v1::TransactRequest& transact) { return transact.reason(); },
      [](const v1::EquipRequest&) { return "equip"; },
      [](const v1::UnequipRequest&) { return "unequip"; },
      [](const v1::BuyRequest& buy) { return absl::StrCat("bought from NPC ", buy.npc_id()); },
      [](const v1::SellRequest& sell) { return absl::StrCat("sold to NPC ", sell.npc_id()); },
      [](const v1::DiscardRequest&) { return "discard"; },
      [](const v1::ClaimMailRequest&) { return "claim mail"; },
      [](const v1::CreatePlayerRequest&) { return "starting kit"; },
      [](const v1::ErasePlayerRequest&) { return "erase"; },
  };
  return std::visit<std::string>(reason, request);
}

std::string Fingerprint(const Request& request) {
  return crypto::Sha256(std::visit([](const auto& asked) { return Spell(asked); }, request));
}

}  // namespace madang::inventory
