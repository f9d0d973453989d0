#include "tests/reload/live_game.h"

#include <absl/strings/substitute.h>

#include <atomic>
#include <filesystem>
#include <sstream>

#include "clients/cpp/bot/quest_bot.h"
#include "libs/content/loader/load.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

constexpr int kBots = 4;

std::filesystem::path Yard() { return SourceDir() / "tests/data/yard"; }

std::string NewPlayer(const std::string& stem) {
  static std::atomic<int> made;
  return absl::StrCat(stem, ++made);
}

void Write(const TempDir& folder, const Edition& edition) {
  const bool has_quest = edition.crows > 0;
  const auto when = [](bool wanted, const std::string& json) { return wanted ? json : ""; };
  const auto write = [&](const char* file, const char* key, const std::string& entries) {
    folder.Write(file, absl::Substitute("{\"$0\": [\n$1\n]}\n", key, entries));
  };
  write("QuestData.json", "quests",
        when(has_quest, absl::Substitute(R"({"id": 11, "goals": [{"enemyId": 2, "count": $0}],
          "reward": {"money": 9, "items": [{"itemId": 301}]}})",
                                         edition.crows)));
  write("ItemData.json", "materials", when(has_quest, R"({"id": 301, "name": "Feather"})"));
  write("NpcData.json", "npcs",
        absl::Substitute(R"({"id": 2, "npcQuestLists": [$0]})", when(has_quest, "11")));
  write("MonsterData.json", "monsters",
        R"({"id": 2, "stat": {"maxHp": 1, "attack": 0, "speed": 0, "exp": 5}})");
  write("SkillData.json", "skills",
        when(edition.sling_speed > 0,
             absl::Substitute(R"({"id": 9, "skillType": "SkillProjectile", "cooldown": 0,
               "damage": 5, "projectile": {"speed": $0, "range": 2}})",
                              edition.sling_speed)));
  write("StatData.json", "stats",
        absl::Substitute(R"({"level": 2, "totalExp": $0, "maxHp": 10000, "maxMp": 40,
          "attack": 10, "speed": 20})",
                         edition.exp_for_level_2));
  write("ModeData.json", "modes", when(edition.attic, R"({"name": "nap", "mapId": 4,
    "lateRole": "Guest", "roles": [{"name": "Guest"}],
    "phases": [{"name": "Waiting", "seconds": 600},
               {"name": "Napping", "seconds": 600, "winnerAtDeadline": "Guest",
                "deal": [{"role": "Guest"}]},
               {"name": "Over", "seconds": 600}]})"));
  std::filesystem::remove(folder.path() / "Map_004.txt");
  if (edition.attic) folder.Write("Map_004.txt", "0\n2\n0\n0\n000\n");
  write("WorldData.json", "maps",
        when(edition.attic, R"({"id": 4, "start": {"x": 0, "y": 0}},)") +
            absl::Substitute(
                R"({"id": 1,
    "portals": [{"x": 2, "y": 3, "toMap": 2, "to": {"x": 1, "y": 1}}, $0],
    "npcs": [{"npcId": 1, "x": 1, "y": 2}, {"npcId": 2, "x": 1, "y": 1}],
    "spawns": [{"monsterId": 1, "area": {"x": 3, "y": 2}},
               {"monsterId": 2, "area": {"x": 2, "y": 0}}]})",
                when(edition.attic, R"({"x": 1, "y": 0, "toMap": 4, "to": {"x": 1, "y": 0}})")));
}

}  // namespace

LiveGame::Site::Site() {
  way_back.Write("WorldData.json", R"({"maps": [{"id": 2, "portals": [
    {"x": 0, "y": 1, "toMap": 3, "to": {"x": 1, "y": 1}},
    {"x": 2, "y": 1, "toMap": 1, "to": {"x": 2, "y": 2}}]}]})");
  Write(edited, {});
  stack = StartStack({.data = data.path(),
                      .content = {Yard(), way_back.path(), edited.path()},
                      .flags = {"--log-level", "error"}});
  second[Service::kInventory] = Must(stack->AddReplica(Service::kInventory));
  second[Service::kQuest] =
      Must(stack->AddReplica(Service::kQuest, {"--content", private_folder.path()}));
  second[Service::kRoom] = Must(stack->AddReplica(Service::kRoom));
}

LiveGame::Site& LiveGame::site() {
  static Site shared;
  return shared;
}

LiveGame::LiveGame() : token_(Must(site().stack->ServiceToken())), ada_(NewPlayer("ada")) {
  std::filesystem::remove(site().private_folder.path() / "QuestData.json");
  Save({});
  for (local::Part* part : site().stack->parts()) Must(part->Start());
  EXPECT_TRUE(Eventually([&] {
    const auto listed = operations_.List();
    return listed.ok() && listed->nodes_size() == 6;
  }));
  first_version_ = Publish({});
}

LiveGame::~LiveGame() {
  for (std::jthread& bot : bots_) bot.request_stop();
  bots_.clear();
  const process::Finished audit = Madang({"audit"});
  EXPECT_EQ(audit.exit_code, 0) << audit.out << audit.err;
}

void LiveGame::Save(const Edition& edition) { Write(site().edited, edition); }

std::string LiveGame::Publish(const Edition& edition) const {
  Save(edition);
  const operations::v1::ReloadContentResponse done = Must(operations_.Reload());
  EXPECT_TRUE(done.complete()) << done.DebugString();
  return done.version();
}

std::vector<std::string> LiveGame::RunningVersions() const {
  const operations::v1::ListNodesResponse listed = Must(operations_.List());
  std::vector<std::string> versions;
  for (const auto& node : listed.nodes()) versions.push_back(node.content_version());
  return versions;
}

process::Finished LiveGame::Madang(std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--data", site().data.path()});
  return RunMadang(arguments);
}

client::Client LiveGame::Enter(const std::string& player, const room::v1::JoinRoomRequest& room) {
  client::Client client =
      Must(client::Client::Connect({.endpoint = client::Endpoint::Local(site().stack->port()),
                                    .token = site().stack->PlayerToken(PlayerId(player))}));
  Must(client.Join(room));
  return client;
}

void LiveGame::StartBots() {
  const content::ContentPtr yard =
      content::Load({.folders = {Yard(), site().way_back.path()}}).content;
  for (int count = 0; count < kBots; ++count) {
    bots_.emplace_back([yard, client = Enter(NewPlayer("bot"))](std::stop_token stop) mutable {
      while (true) {
        std::ostringstream story;
        const auto report = bot::PlayQuests(client, *yard, story);
        ASSERT_TRUE(report.ok()) << report.status() << "\n" << story.str();
        EXPECT_THAT(report->completed, testing::SizeIs(yard->data().quests_size()));
        if (stop.stop_requested()) return;
        client = Enter(NewPlayer("bot"));
      }
    });
  }
}

}  // namespace madang::test
