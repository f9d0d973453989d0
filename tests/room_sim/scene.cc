#include "tests/room_sim/scene.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/substitute.h>
#include <google/protobuf/text_format.h>

#include <stdexcept>

#include "libs/content/loader/load.h"
#include "services/room/replication/frame_builder.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/inputs.h"
#include "services/room/sim/movement.h"
#include "services/room/sim/reload.h"
#include "services/room/sim/tick.h"

namespace madang::sim {
namespace {

constexpr absl::string_view kGame = R"({
  "stats": [
    {"level": 1, "maxHp": 100, "maxMp": 20, "attack": 10, "speed": 5},
    {"level": 2, "maxHp": 120, "maxMp": 30, "attack": 14, "defence": 1, "speed": 6, "totalExp": 10}],
  "weapons": [{"id": 1, "damage": 6}],
  "armors": [{"id": 2, "defence": 4}],
  "consumables": [{"id": 3, "healVal": 30}, {"id": 4, "healVal": 5, "restores": "Mp"}],
  "skills": [
    {"id": 1, "skillType": "SkillAuto", "damage": 5, "cooldown": 0.5},
    {"id": 2, "skillType": "SkillProjectile", "damage": 5, "cooldown": 0.1,
     "projectile": {"speed": 100, "range": 10}},
    {"id": 3, "skillType": "SkillMeleeAttack", "mpConsume": 10, "cooldown": 0, "skillDatas": [
      {"attackTime": 0.2, "damage": 100, "range": {"width": 2.2, "depth": 1}},
      {"attackTime": 0.3, "damage": 200, "range": {"width": 1, "depth": 2.5}}]},
    {"id": 4, "skillType": "SkillBuff", "duration": 2, "attackBonus": 7, "cooldown": 0},
    {"id": 5, "skillType": "SkillProjectile", "damage": 5, "cooldown": 0.1,
     "projectile": {"speed": 4, "range": 10}},
    $0],
  "monsters": [{"id": 1, $1}],
  "props": [$2],
  "modes": [$3],
  "maps": [{"id": 1, "spawns": [$4], "props": [$5], $6}, {"id": 2}],
  $7
})";

std::multimap<char, Cell> MarksOf(absl::string_view picture) {
  const std::vector<std::string> rows =
      absl::StrSplit(absl::StrReplaceAll(picture, {{" ", ""}}), '\n', absl::SkipEmpty());
  std::multimap<char, Cell> marks;
  for (size_t row = 0; row < rows.size(); ++row) {
    for (size_t x = 0; x < rows[row].size(); ++x) {
      marks.emplace(rows[row][x], Cell{int32_t(x), int32_t(rows.size() - 1 - row)});
    }
  }
  return marks;
}

template <typename T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

World WorldOf(absl::string_view picture, const Setup& setup) {
  const content::ContentPtr content = Must(ContentOf(picture, setup));
  return Must(setup.mode.empty() ? MakeWorld(content, PlaceId(1), setup.seed)
                                 : MakeMatchWorld(content, "test", setup.seed));
}

}  // namespace

absl::StatusOr<content::ContentPtr> ContentOf(absl::string_view picture, const Setup& setup) {
  std::string spawns;
  std::string props;
  for (const auto& [mark, cell] : MarksOf(picture)) {
    const std::string at = absl::Substitute(R"("x": $0, "y": $1)", cell.x, cell.y);
    if (mark == 'm') absl::StrAppend(&spawns, R"({"monsterId": 1, "area": {)", at, "}},");
    if (mark == 'p') absl::StrAppend(&props, R"({"propId": 1, )", at, "},");
    if (mark == 'f') absl::StrAppend(&props, R"({"propId": 2, )", at, "},");
  }
  const std::string mode =
      setup.mode.empty() ? "" : absl::StrCat(R"({"name": "test", "mapId": 1, )", setup.mode, "}");
  return content::ParseContent(absl::Substitute(kGame, setup.skills, setup.monster, setup.props,
                                                mode, spawns, props, setup.map, setup.more),
                               {std::string(picture), "..."});
}

v1::ClientFrame InputOf(absl::string_view text_format) {
  v1::ClientFrame input;
  CHECK(google::protobuf::TextFormat::ParseFromString(std::string(text_format), &input));
  return input;
}

Scene::Scene(World world, const Setup& setup)
    : world_(std::move(world)), tick_(setup.tick), check_views_(setup.check_views) {}

Scene::Scene(absl::string_view picture, const Setup& setup)
    : Scene(WorldOf(picture, setup), setup) {
  for (const auto& [mark, cell] : MarksOf(picture)) {
    if (!absl::ascii_isupper(mark)) continue;
    Join(mark);
    Place(mark, cell);
  }
  Tick();
}

void Scene::Join(char name, Arrival arrival) {
  arrival.name = std::string(1, name);
  arrival.id = PlayerId(arrival.name);
  const EntityId id = Must(AddPlayer(world_, arrival));
  clients_.emplace(name, Client{id, replication::Viewer(id)});
}

void Scene::Leave(char name) {
  RemovePlayer(world_, clients_.at(name).id);
  clients_.erase(name);
}

void Scene::Place(char name, Cell cell) {
  Teleport(world_, PlayerOf(world_, clients_.at(name).id), cell);
}

void Scene::Reload(absl::string_view picture, const Setup& setup) {
  ChangeContent(world_, Must(ContentOf(picture, setup)));
}

void Scene::Tick() {
  const Output& output = sim::Tick(world_, tick_);
  if (version_ != world_.content->version()) {
    version_ = world_.content->version();
    for (auto& [name, client] : clients_) client.viewer.Reset();
  }
  for (auto& [name, client] : clients_) Deliver(client);
  for (const Request& request : output.requests) {
    clients_.at(request.player.value()[0]).requests.push_back(request.what);
  }
  for (const Event& event : output.events) {
    if (event.kind == EVENT_KIND_DAMAGE) hurt_.push_back(event.cell);
  }
  if (output.result) results_.push_back(*output.result);
}

void Scene::Deliver(Client& client) {
  client.frame.Clear();
  if (client.behind) return client.viewer.Reset();
  const bool filled = replication::BuildFrame(world_, client.viewer, client.frame);
  EXPECT_EQ(filled, client.frame.ByteSizeLong() > 0);
  for (const Reply& reply : world_.output.replies) {
    if (reply.player != client.id) continue;
    client.replies[reply.seq] = reply.status;
    v1::Reply& sent = *client.frame.add_replies();
    sent.set_seq(reply.seq);
    sent.set_reason(std::string(ReasonName(ReasonOf(reply.status))));
    sent.set_message(std::string(reply.status.message()));
  }
  client.events.insert(client.events.end(), client.frame.events().begin(),
                       client.frame.events().end());
  const absl::Status applied = client.view.Apply(client.frame);
  if (!applied.ok()) throw std::runtime_error(applied.ToString());
  if (check_views_) ExpectViewMatches(world_, client.id, client.view);
}

void Scene::RunFor(Time span) {
  for (const Time end = world_.now + span; world_.now < end;) Tick();
}

void Scene::RunUntilPhase(absl::string_view phase) {
  for (const Time end = world_.now + 5min; Phase() != phase; Tick()) {
    if (world_.now > end) throw std::runtime_error(absl::StrCat("stuck in phase ", Phase()));
  }
}

uint32_t Scene::Send(char name, v1::ClientFrame input) {
  Client& client = clients_.at(name);
  input.set_seq(++client.seq);
  const absl::Status queued = QueueInput(world_, client.id, input, client.viewer.TargetOf(input));
  if (!queued.ok()) client.replies[client.seq] = queued;
  return client.seq;
}

absl::Status Scene::Do(char name, absl::string_view input) {
  const uint32_t seq = Send(name, input);
  Tick();
  EXPECT_EQ(clients_.at(name).view.ack(), seq) << input << " is still waiting";
  return clients_.at(name).replies[seq];
}

absl::Status Scene::Cast(char name, int skill, v1::Direction direction) {
  Send(name, absl::StrCat("turn: ", direction));
  return Do(name, absl::StrCat("cast: ", skill));
}

absl::Status Scene::Grab(char name) {
  return Do(name, absl::StrCat("grab: ", Nearest(name, ENTITY_KIND_PROP).handle()));
}

absl::Status Scene::PickUp(char name) {
  return Do(name, absl::StrCat("pick_up: ", Nearest(name, ENTITY_KIND_LOOT).handle()));
}

std::vector<v1::Entity> Scene::Seen(char name, v1::EntityKind kind) {
  std::vector<v1::Entity> seen;
  for (const auto& [handle, entity] : clients_.at(name).view.entities()) {
    if (entity.kind() == kind) seen.push_back(entity);
  }
  return seen;
}

const v1::Entity& Scene::Nearest(char name, v1::EntityKind kind) {
  const v1::Entity* entity = clients_.at(name).view.Nearest(kind);
  if (entity == nullptr) throw std::runtime_error("sees no " + v1::EntityKind_Name(kind));
  return *entity;
}

bool Scene::Sees(char name, char other) {
  return clients_.at(name).view.FindPlayer(std::string(1, other)) != nullptr;
}

std::string Scene::Phase() const { return world_.match->mode->phases(world_.match->phase).name(); }

std::string Scene::RoleOf(char name) {
  return world_.match->mode->roles(Find(world_, clients_.at(name).id)->look.role).name();
}

std::string Scene::With(absl::string_view role) {
  std::string names;
  for (const auto& [name, client] : clients_) {
    if (RoleOf(name) == role) names += name;
  }
  return names;
}

}  // namespace madang::sim
