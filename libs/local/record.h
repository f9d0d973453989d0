// What a stack notes in its data folder, so that other commands can find it from the folder alone.

#pragma once

#include <absl/status/statusor.h>

#include <filesystem>
#include <string>
#include <vector>

namespace madang::local {

// Paths are absolute.
struct Record {
  int port = 0;
  std::string database;
  std::vector<std::filesystem::path> content;
  std::filesystem::path config;
};

std::filesystem::path KeysFolder(const std::filesystem::path& data);

absl::Status WriteRecord(const std::filesystem::path& data, const Record& record);

// The record of the latest stack in `data`, which may have stopped since.
absl::StatusOr<Record> ReadRecord(const std::filesystem::path& data);

}  // namespace madang::local
