// Bots play whole rounds of the sample game's modes against real services.

#include <gmock/gmock.h>
#include <json/json.h>

#include <fstream>
#include <future>

#include "clients/cpp/bot/match_bot.h"
#include "libs/content/loader/load.h"
#include "tests/inventory/client.h"
#include "tests/stack/data_dir.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"
#include "tests/support/matchers.h"
#include "tests/support/wait.h"

namespace madang::test {
namespace {

using client::Client;
using local::Service;

// The sample's modes with slow Hiders, and no phase outside the round ending by itself.
std::string ShortenedModes(int chase_seconds) {
  const std::map<std::string, int> seconds = {
      {"Warmup", 3600}, {"Scouting", 5}, {"InGame", chase_seconds}, {"GameOver", 3600}};
  Json::Value file;
  std::ifstream(SourceDir() / "content/ModeData.json") >> file;
  for (Json::Value& mode : file["modes"]) {
    for (Json::Value& phase : mode["phases"]) {
      const auto found = seconds.find(phase["name"].asString());
      if (found != seconds.end()) phase["seconds"] = found->second;
      if (phase["name"] != "InGame") continue;
      for (Json::Value& rule : phase["rules"]) {
        if (rule["role"] == "Hider") rule["speedPercent"] = 20;
      }
    }
  }
  return file.toStyledString();
}

class MatchFaults : public ::testing::TestWithParam<std::string> {
 protected:
  struct Player {
    std::string id;
    Client client;
    std::string dealt;

    const room::v1::Match& match() const { return client.view().match(); }
  };

  void Gather(int chase_seconds) {
    overlay_.Write("ModeData.json", ShortenedModes(chase_seconds));
    const std::vector folders = {SourceDir() / "content", overlay_.path()};
    stack_ = StartStack({.data = data_.path(), .content = folders});
    content_ = content::Load({folders}).content;

    room::v1::JoinRoomRequest match;
    match.set_mode(GetParam());
    // One bot for each transport.
    for (const client::Transport transport : client::kTransports) {
      const std::string id = ::testing::PrintToString(transport);
      players_.push_back({id, Join(id, transport, match)});
    }
  }

  Client Join(const std::string& id, client::Transport transport,
              const room::v1::JoinRoomRequest& room = {}) {
    Client client =
        Must(Client::Connect({.endpoint = client::Endpoint::Local(stack_->port(), transport),
                              .token = stack_->PlayerToken(PlayerId(id))}));
    Must(client.Join(room));
    return client;
  }

  void PlayUntil(const std::function<bool(const room::v1::Match&)>& done) {
    std::vector<std::future<absl::Status>> bots;
    for (Player& player : players_) {
      bots.push_back(std::async(std::launch::async, [&] {
        return bot::PlayMatch(
            player.client, *content_, [&] { return done(player.match()); }, absl::Minutes(4));
      }));
    }
    for (auto& bot : bots) Must(bot.get());
  }

  void PlayUntilScouting() {
    PlayUntil([](const auto& match) { return match.phase() == "Scouting"; });
    for (Player& player : players_) player.dealt = player.client.view().me().role();
  }

  void PlayUntilTheResult() {
    PlayUntil([](const auto& match) { return !match.winning_role().empty(); });
    for (const Player& player : players_) EXPECT_EQ(player.match().phase(), "GameOver");
  }

  // By the result that the player itself was shown.
  const content::v1::Reward& OwedTo(const Player& player) const {
    const auto& roles = content_->FindMode(GetParam())->roles();
    const auto& role = *std::ranges::find(roles, player.dealt, &content::v1::Role::name);
    const bool won =
        std::ranges::find(player.match().roster(), player.id, &room::v1::Contestant::player_id)
            ->won();
    return (won ? role.win() : role.lose()).reward();
  }

  std::string Query(const std::string& sql) { return Must(Sql(stack_->postgres().address(), sql)); }

  void ExpectEachToBePaidOnce() {
    // Once the room owes nothing, nothing more can be paid.
    ASSERT_TRUE(Eventually([&] { return Query("SELECT count(*) FROM room.debts") == "0"; },
                           absl::Minutes(2)));
    const InventoryClient bank(stack_->service(Service::kInventory).address(),
                               Must(stack_->ServiceToken()));
    for (const Player& player : players_) {
      const auto inventory = Must(bank.Get(player.id));
      EXPECT_GT(OwedTo(player).money(), 0);
      EXPECT_EQ(inventory.money(), OwedTo(player).money()) << player.id;
      EXPECT_EQ(inventory.exp(), OwedTo(player).exp()) << player.id;
    }
    const process::Finished audit = RunMadang({"audit", "--data", data_.path()});
    EXPECT_EQ(audit.exit_code, 0) << audit.out << audit.err;
  }

  DataDir data_;
  TempDir overlay_;
  std::unique_ptr<local::Stack> stack_;
  content::ContentPtr content_;
  std::vector<Player> players_;
};

TEST_P(MatchFaults, ATaggerWhoDropsDuringScoutingReturnsInItsRoleWinsAndAllArePaidOnce) {
  Gather(/*chase_seconds=*/3600);
  PlayUntilScouting();
  ASSERT_EQ(std::ranges::count(players_, "Tagger", &Player::dealt), 1);
  Player& tagger = *std::ranges::find(players_, "Tagger", &Player::dealt);
  tagger.client.Drop();
  tagger.client = Join(tagger.id, client::Transport::kBinaryWebSocket);
  EXPECT_EQ(tagger.client.view().me().role(), "Tagger");
  EXPECT_EQ(tagger.match().phase(), "Scouting");
  EXPECT_EQ(tagger.client.view().Nearest(room::v1::ENTITY_KIND_PLAYER), nullptr);

  PlayUntilTheResult();
  EXPECT_EQ(tagger.match().winning_role(), "Tagger");
  ExpectEachToBePaidOnce();
}

TEST_P(MatchFaults, ARoomKilledAsItShowsTheResultPaysItAfterItsRestart) {
  Gather(/*chase_seconds=*/2);
  PlayUntilScouting();
  stack_->service(Service::kInventory).Stop();
  PlayUntilTheResult();
  stack_->service(Service::kRoom).Kill();
  EXPECT_EQ(Query("SELECT count(*) FROM inventory.balances WHERE item_id = 1000"), "0");

  ASSERT_OK(stack_->service(Service::kInventory).Start());
  ASSERT_OK(stack_->service(Service::kRoom).Start());
  ExpectEachToBePaidOnce();
}

INSTANTIATE_TEST_SUITE_P(Sample, MatchFaults, ::testing::Values("hide-and-seek", "infection"));

}  // namespace
}  // namespace madang::test
