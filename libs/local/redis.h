// A private Redis on a Unix socket. It has no TCP port and saves nothing, so a restart is a flush.

#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <memory>

#include "libs/local/folders.h"
#include "libs/local/part.h"

namespace madang::local {

// address() is "unix:" followed by socket().
class Redis final : public Part {
 public:
  // Starts it in `data`/redis.
  static absl::StatusOr<std::unique_ptr<Redis>> Open(const std::filesystem::path& data);

  ~Redis() override { Stop(); }

  absl::Status Start() override;

  std::filesystem::path socket() const;

 private:
  Redis(const std::filesystem::path& data, std::unique_ptr<SocketFolder> sockets);

  std::unique_ptr<SocketFolder> sockets_;
};

}  // namespace madang::local
