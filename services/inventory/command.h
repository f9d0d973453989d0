// A request to change belongings, in the one form that the books take, and its result. No I/O.

#pragma once

#include <absl/status/statusor.h>

#include <optional>
#include <string>
#include <variant>

#include "libs/base/ids.h"
#include "libs/content/content.h"
#include "madang/inventory/v1/inventory_service.pb.h"
#include "services/inventory/rules/bag.h"

namespace madang::inventory {

using Request = std::variant<v1::TransactRequest, v1::EquipRequest, v1::UnequipRequest,
                             v1::BuyRequest, v1::SellRequest, v1::DiscardRequest,
                             v1::ClaimMailRequest, v1::CreatePlayerRequest, v1::ErasePlayerRequest>;

struct Command {
  PlayerId player;
  // Empty where the outcome is not to be stored.
  std::string request_id;
  // The name in the caller's token.
  std::string actor;
  // The quest service's payment of a reward. It must always reach a stored outcome.
  bool is_claim = false;
  // Made by one of Madang's own services, for what a player earned under an earlier version of the
  // content perhaps. It is paid even if an item has left since.
  bool is_owed = false;
  Request request;
};

// What an applied command did.
struct Receipt {
  // As it is now.
  v1::Inventory inventory;
  // Those of the first call, for a repeat. Without the starting kit's.
  Entries entries;
  bool replayed = false;
  std::optional<v1::Erasure> erasure;
};

struct Result {
  absl::StatusOr<Receipt> answer = absl::UnknownError("not run");
  // Whether the answer rests on a stored outcome or erasure, so that no repeat can change it.
  bool stored = false;
};

// Whether the command's outcome is safe from pruning.
bool IsKept(const Command& command);

absl::StatusOr<Entries> Decide(const content::Content& content, const Belongings& belongings,
                               const Command& command);

// What the ledger says of the request's entries.
std::string LedgerReason(const Request& request);

// Equal for requests that ask the same. It is stored, so it must not change between releases.
std::string Fingerprint(const Request& request);

}  // namespace madang::inventory
