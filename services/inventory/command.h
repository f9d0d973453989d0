// A request to change belongings, in the one form that the books take. No I/O.

#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <variant>

#include "libs/base/ids.h"
#include "libs/content/content.h"
#include "madang/inventory/v1/inventory_service.pb.h"
#include "services/inventory/rules.h"

namespace madang::inventory {

using Request = std::variant<v1::TransactRequest, v1::EquipRequest, v1::UnequipRequest>;

struct Command {
  PlayerId player;
  // Empty where the outcome is not to be stored.
  std::string request_id;
  // The name in the caller's token.
  std::string actor;
  // The quest service's payment of a reward. It must always reach a stored outcome, and pays what
  // was promised even if the content has changed since.
  bool is_claim = false;
  Request request;
};

absl::StatusOr<Entries> Decide(const content::Content& content, const Belongings& belongings,
                               const Command& command);

// What the ledger says of the request's entries.
std::string LedgerReason(const Request& request);

// Equal for requests that ask the same. It is stored, so it must not change between releases.
std::string Fingerprint(const Request& request);

}  // namespace madang::inventory
