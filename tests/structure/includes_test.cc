// Keeps the project's shape: which folder may include what.

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "tests/support/files.h"

namespace madang::test {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// Each is the start of a path, or its end if it begins with a dot.
using Patterns = std::vector<std::string>;
// What each file includes.
using Tree = std::map<std::string, std::vector<std::string>>;

struct Rule {
  std::string name;
  Patterns files;
  Patterns except;
  Patterns never;
  // Whether includes of the project's own headers are followed.
  bool even_indirectly = false;
};

const Patterns kEverything = {""};

const std::vector<Rule> kRules = {
    {"services do not include each other",
     {"services/inventory/"},
     {},
     {"services/quest/", "services/room/"}},
    {"services do not include each other",
     {"services/quest/"},
     {},
     {"services/inventory/", "services/room/"}},
    {"services do not include each other",
     {"services/room/"},
     {},
     {"services/inventory/", "services/quest/"}},
    {"calls go one way", {"services/inventory/"}, {}, {"madang/quest/", "madang/room/"}, true},
    {"calls go one way", {"services/quest/"}, {}, {"madang/room/"}, true},
    {"libraries know nothing above them",
     {"libs/", "migrations/"},
     {},
     {"services/", "clients/", "cli/", "bench/"}},
    {"services know nothing above them",
     {"services/"},
     {},
     {"clients/", "cli/", "bench/", "libs/local/"}},
    {"clients use only the public protocol",
     {"clients/"},
     {},
     {"services/", "libs/postgres/", "libs/redis/"},
     true},
    {"the product does not use its tests", kEverything, {"tests/"}, {"tests/", "gmock/", "gtest/"}},
    {"rules and the simulation do no I/O",
     {"services/inventory/rules/", "services/quest/rules/", "services/room/sim/",
      "services/room/replication/"},
     {},
     {"libs/postgres/", "libs/redis/", "libs/rpc/", "libs/process/", "libs/telemetry/", "grpcpp/",
      ".grpc.pb.h", "boost/", "absl/time/clock.h", "absl/random/random.h", "cstdio", "filesystem",
      "fstream", "iostream", "thread", "sys/", "unistd.h"},
     true},
    {"only libs/postgres includes libpqxx", kEverything, {"libs/postgres/"}, {"pqxx/"}},
    {"libraries that are slow to compile stay out of headers",
     {".h"},
     {"libs/postgres/", "services/room/transport/"},
     {"boost/beast", "CLI/", "jwt/", "pqxx/", "spdlog/"}},
};

bool Matches(const std::string& path, const Patterns& patterns) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return pattern.starts_with('.') ? path.ends_with(pattern) : path.starts_with(pattern);
  });
}

void Collect(const Tree& tree, const std::string& file, bool follow, std::set<std::string>& found) {
  for (const std::string& header : tree.at(file)) {
    if (found.insert(header).second && follow && tree.contains(header)) {
      Collect(tree, header, follow, found);
    }
  }
}

std::vector<std::string> Breaches(const Tree& tree) {
  std::vector<std::string> breaches;
  for (const Rule& rule : kRules) {
    for (const auto& [file, includes] : tree) {
      if (!Matches(file, rule.files) || Matches(file, rule.except)) continue;
      std::set<std::string> headers;
      Collect(tree, file, rule.even_indirectly, headers);
      for (const std::string& header : headers) {
        if (!Matches(header, rule.never)) continue;
        breaches.push_back(absl::StrCat(file, " includes ", header, ", but ", rule.name));
      }
    }
  }
  return breaches;
}

// The product's folders that include themselves by way of others.
std::set<std::string> FoldersInCircles(const Tree& tree) {
  Tree folders;
  for (const auto& [file, includes] : tree) {
    if (Matches(file, {"bench/", "tests/"})) continue;
    const std::string folder = fs::path(file).parent_path();
    std::vector<std::string>& used = folders[folder];
    for (const std::string& header : includes) {
      const std::string other = fs::path(header).parent_path();
      if (tree.contains(header) && other != folder) used.push_back(other);
    }
  }
  std::set<std::string> circular;
  for (const auto& [folder, used] : folders) {
    std::set<std::string> reached;
    Collect(folders, folder, /*follow=*/true, reached);
    if (reached.contains(folder)) circular.insert(folder);
  }
  return circular;
}

Tree ReadProject() {
  Tree tree;
  for (const char* top : {"bench", "cli", "clients", "libs", "migrations", "services", "tests"}) {
    for (const auto& entry : fs::recursive_directory_iterator(SourceDir() / top)) {
      const std::string file = entry.path().lexically_relative(SourceDir());
      if (!Matches(file, {".cc", ".h"})) continue;
      std::vector<std::string>& includes = tree[file];
      for (absl::string_view line : absl::StrSplit(ReadFile(entry), '\n')) {
        if (!absl::ConsumePrefix(&line, "#include ")) continue;
        includes.emplace_back(line.substr(1, line.find_first_of("\">", 1) - 1));
      }
    }
  }
  return tree;
}

TEST(IncludeRules, HoldThroughoutTheProject) { EXPECT_THAT(Breaches(ReadProject()), IsEmpty()); }

TEST(IncludeRules, FoldersDependOneWay) {
  Tree tree = ReadProject();
  EXPECT_THAT(FoldersInCircles(tree), IsEmpty());
  tree["services/room/hosting/new.cc"] = {"services/room/routing/router.h"};
  EXPECT_THAT(FoldersInCircles(tree),
              ElementsAre("services/room/hosting", "services/room/routing"));
}

TEST(IncludeRules, NameOnlyPathsThatExist) {
  const Tree tree = ReadProject();
  for (const Rule& rule : kRules) {
    for (const std::string& pattern : rule.files) {
      EXPECT_TRUE(std::ranges::any_of(tree, [&](const auto& file) {
        return Matches(file.first, {pattern});
      })) << pattern;
    }
  }
}

TEST(IncludeRules, CatchABreachThatIsHiddenInAHeader) {
  Tree tree = ReadProject();
  tree["services/room/sim/new.cc"] = {"libs/base/new.h"};
  tree["libs/base/new.h"] = {"fstream"};
  EXPECT_THAT(Breaches(tree), ElementsAre(HasSubstr("sim/new.cc includes fstream")));
}

}  // namespace
}  // namespace madang::test
