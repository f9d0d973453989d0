// Content folders for tests, written from text.

#pragma once

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "libs/content/loader/load.h"
#include "tests/support/files.h"

namespace madang::content {

// Bytes by path. "config.json" is the config file. Paths under "overlay/" are a second folder.
using Files = std::map<std::string, std::string>;

// Paths in the diagnostics are as in `files`.
inline Loaded LoadFiles(const Files& files) {
  const test::TempDir dir;
  LoadOptions options{{dir.path()}};
  for (const auto& [name, bytes] : files) {
    const std::filesystem::path path = dir.Write(name, bytes);
    if (name == "config.json") options.config = path;
    if (name.starts_with("overlay/")) options.folders = {dir.path(), dir.path() / "overlay"};
  }
  Loaded loaded = Load(options);
  for (Diagnostic& diagnostic : loaded.diagnostics) {
    absl::StrReplaceAll({{dir.path().string() + "/", ""}}, &diagnostic.file);
    absl::StrReplaceAll({{dir.path().string() + "/", ""}}, &diagnostic.cause);
  }
  return loaded;
}

inline std::vector<std::string> Messages(const Loaded& loaded) {
  std::vector<std::string> messages;
  for (const Diagnostic& diagnostic : loaded.diagnostics) messages.push_back(diagnostic.ToString());
  return messages;
}

// Throws, which fails the test with the messages, if there is no content.
inline ContentPtr Require(const Loaded& loaded) {
  if (loaded.content == nullptr) throw std::runtime_error(loaded.status().ToString());
  return loaded.content;
}

inline ContentPtr Parse(absl::string_view json, const std::vector<std::string>& maps = {}) {
  const absl::StatusOr<ContentPtr> content = ParseContent(json, maps);
  if (!content.ok()) throw std::runtime_error(content.status().ToString());
  return *content;
}

// Five by three cells from (0, 0), with a wall at (2, 1).
inline constexpr char kSmallMap[] = "0\n4\n0\n2\n00000\n00100\n00000\n";
inline constexpr char kStats[] =
    R"({"stats": [{"level": 1, "maxHp": 9, "attack": 1, "speed": 1}]})";

}  // namespace madang::content
