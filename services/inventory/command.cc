#include "services/inventory/command.h"

#include <absl/strings/str_cat.h>
#include <openssl/sha.h>

#include "libs/base/status_macros.h"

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
  return text;
}

std::string Spell(const v1::EquipRequest& request) {
  return absl::StrCat("equip ", request.item_id());
}

std::string Spell(const v1::UnequipRequest& request) {
  return absl::StrCat("unequip ", request.item_id());
}

}  // namespace

absl::StatusOr<Entries> Decide(const content::Content& content, const Belongings& belongings,
                               const Command& command) {
  if (const auto* equip = std::get_if<v1::EquipRequest>(&command.request)) {
    return Equip(content, belongings, ItemId(equip->item_id()));
  }
  if (const auto* unequip = std::get_if<v1::UnequipRequest>(&command.request)) {
    return Unequip(content, belongings, ItemId(unequip->item_id()));
  }
  const auto& request = std::get<v1::TransactRequest>(command.request);
  if (!command.is_claim) RETURN_IF_ERROR(CheckItemsExist(content, request));
  return Transact(content, belongings, request);
}

std::string LedgerReason(const Request& request) {
  if (std::holds_alternative<v1::EquipRequest>(request)) return "equip";
  if (std::holds_alternative<v1::UnequipRequest>(request)) return "unequip";
  return std::get<v1::TransactRequest>(request).reason();
}

std::string Fingerprint(const Request& request) {
  const std::string text = std::visit([](const auto& asked) { return Spell(asked); }, request);
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return digest;
}

}  // namespace madang::inventory
