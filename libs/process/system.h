// Small services of the operating system: stop signals, folder locks, ports and waiting.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <filesystem>
#include <string>

#include "libs/process/descriptor.h"

namespace madang::process {

// An outage that reads "cannot <action>: <what errno says>".
absl::Status SystemError(absl::string_view action, int error_number);

// Polls `condition` until it holds. Returns false if it still does not after `limit`.
[[nodiscard]] bool WaitUntil(absl::FunctionRef<bool()> condition, absl::Duration limit);

// From now on the first SIGINT or SIGTERM only wakes WaitForStopSignal. A second one of the same
// kind ends the process at once.
void CatchStopSignals();

// Returns whether a stop signal has arrived, waiting up to `limit` for one.
bool WaitForStopSignal(absl::Duration limit = absl::InfiniteDuration());

// Takes an exclusive lock on `folder`, which lasts until every copy of the descriptor is closed, so
// a crash leaves nothing stale. Refuses with REASON_BUSY if it is still held after `patience`.
absl::StatusOr<Descriptor> LockFolder(const std::filesystem::path& folder, absl::Duration patience);

// Whether a server could listen on this loopback port now.
bool IsPortFree(int port);

// The first of `count` consecutive free loopback ports. They are chosen at random from below the
// range of outgoing connections, so that runs side by side seldom collide.
absl::StatusOr<int> FindFreePorts(int count);

// To the most that is allowed, since each player takes one. Child processes inherit it.
absl::Status RaiseOpenFilesLimit();

// From now on this thread, and those that it starts, wait for their turn when they are woken, and
// do not interrupt whatever has the core. Their share of the CPU stays the same.
void WakeWithoutInterrupting();

// The path of the running program.
std::filesystem::path ThisProgram();

}  // namespace madang::process
