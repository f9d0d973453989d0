#include "tests/room_sim/random_play.h"

#include <absl/strings/str_replace.h>
#include <absl/strings/substitute.h>

#include "services/room/sim/items.h"

namespace madang::sim {
namespace {

// It spans four buckets of the spatial index.
constexpr char kPicture[] = R"(
    ............#.......
    ...........m#..p.m..
    ..........p.Ap.Bp...
    ...........pC.p.D.#.
    ........#..m.pEp..#.
    ........#..pF.pGp...
    ........##.f.p..m...
    ..........m..f.##...
    ....................
    ....m.........p.....
    ....................
    ..p......####.......
    ....................
    ....................
    ......m.............
    ....................
    ....................
    ....................)";

constexpr char kMode[] = R"(
  "lateRole": "Watcher", "maxPlayers": 12,
  "roles": [{"name": "Guest"}, {"name": "Seeker"}, {"name": "Ghost"}, {"name": "Watcher"},
            {"name": "Blind"}],
  "phases": [
    {"name": "Gather", "seconds": 1, "rules": [{"role": "Guest", $0}]},
    {"name": "Open", "seconds": 1,
     "deal": [{"role": "Seeker", "onePerPlayers": 3}, {"role": "Blind", "onePerPlayers": 99},
              {"role": "Ghost"}],
     "rules": [{"role": "Seeker", $0}, {"role": "Ghost", $0}]},
    {"name": "Hide", "seconds": 5, $1},
    {"name": "HideMore", "seconds": 5, "wallsBlockSight": $2, $1,
     "onStart": [{"target": "Role", "teleport": {}}, {"target": "Role", "spawn": {"propId": 2}}]},
    {"name": "Hunt", "seconds": 5, "wallsBlockSight": true, "winnerAtDeadline": "Ghost",
     "endings": [{"whenNo": "Ghost", "winner": "Seeker"}],
     "rules": [{"role": "Seeker", "skills": [2, 12], "usesProps": true}, {"role": "Ghost", $0},
               {"role": "Watcher", "hiddenFrom": ["Seeker", "Ghost"], "seesThrough": "Seeker"}]},
    {"name": "End", "seconds": 1}])";

constexpr char kEverything[] = R"("skills": [1, 2, 3, 4, 5, 9, 10, 11], "usesProps": true,
  "usesItems": true, "hurts": ["Guest", "Seeker", "Ghost", "Watcher", "Blind"])";

constexpr char kHiding[] = R"("propsHiddenFrom": [$1], "rules": [
  {"role": "Seeker", "hiddenFrom": [$2], "speedPercent": 200, $0},
  {"role": "Ghost", "hiddenFrom": ["Seeker", "Blind", $3], $0},
  {"role": "Watcher", "hiddenFrom": ["Seeker", "Ghost"], "seesThrough": "Seeker"},
  {"role": "Blind", "seesThrough": "Ghost"}])";

bool Bit(uint32_t seed, int bit) { return ((seed >> bit) & 1U) != 0; }

Setup SetupOf(uint32_t seed) {
  return {.monster = R"("stat": {"maxHp": 20, "attack": 9, "speed": 4}, "respawnSeconds": 1,
                        "noticeRange": 4, "giveUpRange": 7,
                        "rewards": [{"probability": 60, "itemId": 3}])",
          .map = absl::StrCat(R"("start": {"x": 10, "y": 11, "width": 8, "height": 6}, )",
                              R"("directions": )", Bit(seed, 4) ? 8 : 4),
          .skills = R"(
            {"id": 9, "skillType": "SkillBuff", "cooldown": 2, "effects": [
              {"spawn": {"monsterId": 1, "seconds": 2}}, {"spawn": {"propId": 1, "seconds": 3}}]},
            {"id": 10, "skillType": "SkillBuff", "effects": [
              {"target": "Role", "heal": {"hp": 5, "mp": 5}}, {"target": "Role", "give": {"exp": 1}}]},
            {"id": 11, "skillType": "SkillAuto", "cooldown": 2, "effects": [
              {"target": "Box", "width": 3, "depth": 2, "propId": 1, "remove": {}},
              {"target": "Box", "width": 3, "depth": 2, "teleport": {}}]},
            {"id": 12, "skillType": "SkillAuto", "cooldown": 0, "effects": [
              {"target": "Box", "width": 3, "depth": 2, "role": "Ghost", "setRole": "Watcher"}]})",
          .more = R"("rules": {"viewRange": 6, "pathCellsPerTick": 30, "lootOwnerSeconds": 1,
                               "lootSeconds": 8, "playerRespawnSeconds": 0.5})",
          .props = R"({"id": 1, "respawnSeconds": 1, "onUse": [{"propId": 1, "remove": {}}]},
                      {"id": 2, "portable": false})",
          .seed = seed};
}

uint32_t NearestHandle(const client::Replica& view, v1::EntityKind kind) {
  const v1::Entity* entity = view.Nearest(kind);
  return entity == nullptr ? 0 : entity->handle();
}

v1::ClientFrame RandomInput(const client::Replica& view, std::mt19937& random) {
  v1::ClientFrame input;
  const auto way = static_cast<v1::Direction>(random() % 8 + 1);
  const auto nearby = [&] { return static_cast<int32_t>(random() % 5) - 2; };
  const auto& skills = view.self().skills();
  const uint32_t roll = random() % 100;
  if (roll < 35) {
    input.set_move(way);
  } else if (roll < 40) {
    input.set_turn(way);
  } else if (roll < 65) {
    input.set_cast(skills.empty() ? 1 : skills[static_cast<int>(random() % skills.size())]);
  } else if (roll < 77) {
    input.set_grab(NearestHandle(view, ENTITY_KIND_PROP));
  } else if (roll < 80) {
    input.set_grab(random() % 30);
  } else if (roll < 86) {
    input.set_pick_up(NearestHandle(view, ENTITY_KIND_LOOT));
  } else if (roll < 88) {
    input.mutable_release();
  } else if (roll < 91) {
    input.mutable_release()->set_x(view.cell().x + nearby());
    input.mutable_release()->set_y(view.cell().y + nearby());
  } else if (roll < 92) {
    input.mutable_use_prop();
  } else if (roll < 95) {
    input.set_prop_state(absl::StrCat(random() % 3));
  } else if (roll < 97) {
    input.set_use_item(kPotion.value());
  } else {
    input.set_chat(absl::StrCat("psst ", random() % 100));
  }
  return input;
}

void AnswerRequests(Scene& scene, Scene::Client& client, std::mt19937& random) {
  for (const Request::What& what : std::exchange(client.requests, {})) {
    if (const auto* pick_up = std::get_if<PickUp>(&what)) {
      FinishPickUp(scene.world(), *pick_up, random() % 4 != 0);
    } else if (const auto* use = std::get_if<UseItem>(&what)) {
      std::ignore = FinishUseItem(scene.world(), client.id, *use);
    }
  }
}

Setup OpenSetup(uint32_t seed) {
  Setup setup = SetupOf(seed);
  absl::StrAppend(&setup.map, R"(, "pvp": true, "creaturesBlock": )",
                  Bit(seed, 0) ? "true" : "false");
  absl::StrAppend(&setup.more, R"(, "playerSkills": [1, 2, 3, 4, 5, 9, 10, 11])");
  setup.skills.resize(setup.skills.find(R"({"id": 12)"));
  setup.tick = Bit(seed, 1) ? 50ms : 300ms;
  return setup;
}

Setup MatchSetup(uint32_t seed) {
  Setup setup = SetupOf(seed);
  const std::string hiding =
      absl::Substitute(kHiding, kEverything, seed % 3 == 0 ? R"("Seeker", "Blind")" : "",
                       seed % 5 == 0 ? R"("Ghost")" : "", seed % 7 == 0 ? R"("Ghost")" : "");
  setup.mode = absl::Substitute(kMode, kEverything, hiding, Bit(seed, 1));
  return setup;
}

// From 14 to 37 cells a side. The corner of the start area stays open.
std::string RandomPicture(std::mt19937& random) {
  const size_t width = 14 + random() % 24;
  const size_t height = 14 + random() % 24;
  std::string picture;
  for (size_t y = height; y-- > 0; picture += '\n') {
    for (size_t x = 0; x < width; ++x) {
      const size_t roll = x == 10 && y == 11 ? 99 : random() % 100;
      picture += roll < 5 ? "mmppf"[roll] : roll < 20 ? '#' : '.';
    }
  }
  return picture;
}

}  // namespace

Scene OpenPlayground(uint32_t seed) { return Scene(kPicture, OpenSetup(seed)); }

Scene MatchPlayground(uint32_t seed, bool check_views) {
  Setup setup = MatchSetup(seed);
  setup.check_views = check_views;
  return Scene(kPicture, setup);
}

content::ContentPtr OtherPlayground(uint32_t seed, bool is_match) {
  std::mt19937 random(seed);
  Setup setup = is_match ? MatchSetup(seed) : OpenSetup(seed);
  absl::StrReplaceAll({{R"("maxHp": 20)", absl::StrCat(R"("maxHp": )", 1 + random() % 40)}},
                      &setup.monster);
  // The loader refuses a picture that walls a spawn in, for one.
  for (int attempt = 0; attempt < 100; ++attempt) {
    const auto content = ContentOf(random() % 3 == 0 ? kPicture : RandomPicture(random), setup);
    if (content.ok()) return *content;
  }
  return ContentOf(kPicture, setup).value();
}

void PlayAtRandom(Scene& scene, char name, std::mt19937& random) {
  Scene::Client& client = scene[name];
  AnswerRequests(scene, client, random);
  if (!client.view.in_room()) return;
  if (random() % 300 == 0) {
    SetConnected(scene.world(), client.id, false);
    SetConnected(scene.world(), client.id, true);
    client.viewer.Reset();
  }
  if (random() % 60 == 0) client.viewer.Reset();
  while (random() % 3 == 0) scene.Send(name, RandomInput(client.view, random));
}

}  // namespace madang::sim
