// What the Watch streams show: a whole log and then its changes, with hold goals read from the bag.

#pragma once

#include <string>

#include "libs/content/live.h"
#include "libs/watch/hub.h"
#include "services/quest/inventory_client.h"

namespace madang::quest {

// While the inventory service is out, only the logs with an active hold goal wait for it.
watch::Source WatchSource(const content::Live& content, const std::string& database_url,
                          InventoryClient& inventory);

}  // namespace madang::quest
