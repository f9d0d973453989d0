// Where the other nodes reach this one.

#pragma once

#include <absl/status/status.h>

#include <string>

namespace madang::operations {

// The host of `listen_address`, with `port`. A host that means "every address" is replaced by the
// address of this machine's own name, which in a container or a pod is the one that its peers use.
std::string PeerAddress(const std::string& listen_address, int port);

// Refuses what is neither empty nor "host:port".
absl::Status CheckPeerAddress(const std::string& address);

}  // namespace madang::operations
