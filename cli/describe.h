// A player's data as lines for support staff.

#pragma once

#include <string>

#include "libs/content/content.h"
#include "madang/inventory/v1/inventory_service.pb.h"
#include "madang/quest/v1/quest_service.pb.h"
#include "madang/support/v1/support_service.pb.h"

namespace madang::cli {

// Each ends with a newline, unless it is empty. Without `content`, items have only their ids.
std::string Describe(const support::v1::Account& account);
std::string Describe(const support::v1::Action& action);
std::string Describe(const quest::v1::QuestProgress& quest);
std::string Describe(const quest::v1::QuestAction& action);
std::string Describe(const inventory::v1::Inventory& inventory, const content::Content* content);
std::string Describe(const inventory::v1::LedgerEntry& entry, const content::Content* content);

}  // namespace madang::cli
