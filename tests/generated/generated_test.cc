// The analysis against games whose answers are known, and against the real `madang play`.
//
// MADANG_GAME_SEEDS=1-40 plays those games in place of the usual few.

#include <absl/strings/str_split.h>
#include <gmock/gmock.h>

#include <atomic>
#include <cstdlib>
#include <future>
#include <iostream>

#include "clients/cpp/client.h"
#include "libs/content/loader/load.h"
#include "tests/generated/game.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"

namespace madang::test {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

constexpr int kGamesAtOnce = 6;

content::Loaded WriteAndLoad(const Game& game, const TempDir& folder) {
  for (const auto& [name, text] : game.files) folder.Write(name, text);
  content::Loaded loaded = content::Load({{folder.path()}});
  Must(loaded.status());
  return loaded;
}

TEST(GeneratedGames, TheAnalysisFindsThePlantedFaultsAndNoOthers) {
  for (uint32_t seed = 1; seed <= 200; ++seed) {
    SCOPED_TRACE(absl::StrCat("seed ", seed));
    const Game game = GenerateGame(seed);
    const content::Loaded loaded = WriteAndLoad(game, TempDir());
    for (const content::QuestNode& quest : loaded.quests) {
      if (game.faults.contains(quest.id)) {
        ASSERT_THAT(quest.why_not, EndsWith(game.faults.at(quest.id))) << "quest " << quest.id;
      } else {
        ASSERT_EQ(quest.why_not, "") << "quest " << quest.id;
      }
    }
    ASSERT_EQ(loaded.diagnostics.size(), game.faults.size());
  }
}

// Returns the bot's story.
std::string Play(uint32_t seed) {
  SCOPED_TRACE(absl::StrCat("seed ", seed));
  const TempDir folder;
  const content::Loaded loaded = WriteAndLoad(GenerateGame(seed), folder);
  const DataDir data;
  const auto stack = StartStack(
      {.data = data.path(), .content = {folder.path()}, .flags = {"--log-level", "warning"}});
  const process::Finished play = RunMadang({"play", "--data", data.path(), "--player", "ada"});
  EXPECT_EQ(play.exit_code, 0) << play.out << play.err;
  if (play.exit_code != 0) return play.out;

  // The server's word counts, not the bot's.
  client::Client ada =
      Must(client::Client::Connect({.endpoint = client::Endpoint::Local(stack->port()),
                                    .token = stack->PlayerToken(PlayerId("ada"))}));
  Must(ada.Join());
  for (const content::QuestNode& quest : loaded.quests) {
    EXPECT_EQ(ada.view().quest(quest.id).times_completed() > 0, quest.finishable())
        << "quest " << quest.id << "\n"
        << play.out;
  }
  return play.out;
}

std::vector<uint32_t> Seeds() {
  const char* chosen = std::getenv("MADANG_GAME_SEEDS");
  // In 1 a pocket lies behind a portal, in 33 a prop round a corner, and in 35 one monster can
  // stand where another must appear.
  if (chosen == nullptr) return {1, 6, 13, 15, 33, 35};
  const std::pair<std::string, std::string> ends = absl::StrSplit(chosen, '-');
  const uint32_t last = std::stoul(ends.second.empty() ? ends.first : ends.second);
  std::vector<uint32_t> seeds;
  for (uint32_t seed = std::stoul(ends.first); seed <= last; ++seed) seeds.push_back(seed);
  return seeds;
}

TEST(GeneratedGames, TheBotFinishesEveryQuestThatTheAnalysisCallsFinishable) {
  const std::vector<uint32_t> seeds = Seeds();
  ASSERT_FALSE(seeds.empty());
  std::atomic<size_t> next = 0;
  std::vector<std::future<std::string>> players;
  players.reserve(kGamesAtOnce);
  for (int index = 0; index < kGamesAtOnce; ++index) {
    players.push_back(std::async(std::launch::async, [&] {
      std::string stories;
      for (size_t at = next++; at < seeds.size(); at = next++) {
        absl::StrAppend(&stories, "\nSeed ", seeds[at], "\n", Play(seeds[at]));
      }
      return stories;
    }));
  }
  std::string stories;
  for (std::future<std::string>& player : players) stories += player.get();

  if (std::getenv("MADANG_GAME_SEEDS") != nullptr) {
    std::cout << stories;
    return;
  }
  for (const char* deed : {"Bought", "Sold", "Claimed from the mail", "Threw away", "Took off",
                           "Time to train", "Skipped"}) {
    EXPECT_THAT(stories, HasSubstr(deed)) << "the usual seeds no longer try this";
  }
}

}  // namespace
}  // namespace madang::test
