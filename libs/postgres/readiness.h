// Ties this process's readiness to its database.

#pragma once

#include <string>
#include <thread>

namespace madang::postgres {

// Until the thread is destroyed, the process is unready whenever the database has not answered for
// five seconds. It uses a connection of its own.
[[nodiscard]] std::jthread KeepProbing(const std::string& url);

}  // namespace madang::postgres
