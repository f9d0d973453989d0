// The folders that a private PostgreSQL and Redis live in.

#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <memory>
#include <optional>

#include "libs/process/child.h"

namespace madang::local {

// Makes a missing `folder` with exactly `mode`, and any missing folders above it. One that exists
// keeps its permissions.
absl::Status MakeFolder(const std::filesystem::path& folder, mode_t mode);

// Makes a folder with a new name in `parent`, for its owner alone: `owner`, or else this user.
absl::StatusOr<std::filesystem::path> MakeUniqueFolder(const std::filesystem::path& parent,
                                                       std::optional<process::User> owner);

absl::Status GiveTo(const std::filesystem::path& path, std::optional<process::User> owner);

// Where a server puts its Unix socket: `wanted`, unless that path is too long for a socket or
// cannot be written in an address. Then it is a private folder in /tmp, which goes with this
// object.
class SocketFolder {
 public:
  static absl::StatusOr<std::unique_ptr<SocketFolder>> Choose(const std::filesystem::path& wanted,
                                                              std::optional<process::User> owner);

  SocketFolder(std::filesystem::path path, bool temporary)
      : path_(std::move(path)), temporary_(temporary) {}
  SocketFolder(const SocketFolder&) = delete;
  SocketFolder& operator=(const SocketFolder&) = delete;
  ~SocketFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  bool temporary_;
};

}  // namespace madang::local
