// A room drawn as a picture, with a strict client for each player.
//
// In a picture '#' is a wall, a capital letter a player, 'm' the monster, 'p' the portable prop 1
// and 'f' the fixed prop 2. The lower left cell is (0, 0). After every tick each client's replica
// is compared with the world, so every scene also tests replication.

#pragma once

#include <absl/status/status.h>
#include <absl/strings/string_view.h>
#include <gmock/gmock.h>

#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "clients/cpp/replica/replica.h"
#include "services/room/replication/viewer.h"
#include "services/room/sim/players.h"
#include "services/room/sim/world.h"
#include "tests/support/matchers.h"

namespace madang::sim {

using namespace std::chrono_literals;
using enum v1::Direction;
using enum v1::EntityKind;
using enum v1::EventKind;
using test::IsRefused;

// What every scene's content has. Players have 100 HP, 20 MP, attack 10 and speed 5.
inline constexpr int kPunch = 1;      // Damage 5, every 0.5 s.
inline constexpr int kArrow = 2;      // Damage 5, 100 cells a second, range 10.
inline constexpr int kSweep = 3;      // 10 MP; 3 x 1 at 0.2 s for 100%, 1 x 3 at 0.5 s for 200%.
inline constexpr int kRage = 4;       // Attack + 7 for 2 s.
inline constexpr int kSlowArrow = 5;  // As kArrow, at 4 cells a second.
inline constexpr ItemId kSword{1};    // Damage 6.
inline constexpr ItemId kMail{2};     // Defence 4.
inline constexpr ItemId kPotion{3};   // 30 HP.
inline constexpr ItemId kTea{4};      // 5 MP.

// The strings are pieces of JSON.
struct Setup {
  // The keys of the monster. By default it stands still and never strikes.
  std::string monster = R"("stat": {"maxHp": 100, "speed": 0, "exp": 7}, "giveUpRange": 0)";
  // More keys of the map, more entries of "skills", and more top-level keys.
  std::string map;
  std::string skills;
  std::string more;
  std::string props = R"({"id": 1}, {"id": 2, "portable": false})";
  // The keys of a mode, but for its name and map. With one, the room is a match room.
  std::string mode;
  Time tick = 50ms;
  uint64_t seed = 1;
  bool check_views = true;
};

absl::StatusOr<content::ContentPtr> ContentOf(absl::string_view picture, const Setup& setup);

v1::ClientFrame InputOf(absl::string_view text_format);

class Scene {
 public:
  struct Client {
    EntityId id;
    replication::Viewer viewer;
    client::Replica view;
    uint32_t seq = 0;
    // While set, no frames are built for it, as for a client that has stopped reading.
    bool behind = false;
    // Of the last tick, with its replies; empty if there was none.
    v1::ServerFrame frame;
    std::vector<v1::Event> events;
    std::map<uint32_t, absl::Status> replies;
    std::vector<Request::What> requests;
  };

  // The picture's players join in alphabetical order, facing down, and one tick passes.
  explicit Scene(absl::string_view picture, const Setup& setup = {});
  // An empty room.
  explicit Scene(World world, const Setup& setup = {});

  World& world() { return world_; }
  std::map<char, Client>& clients() { return clients_; }
  Client& operator[](char name) { return clients_.at(name); }

  void Join(char name, Arrival arrival = {});
  void Leave(char name);
  // Puts a player somewhere by force.
  void Place(char name, Cell cell);

  void Reload(absl::string_view picture, const Setup& setup = {});

  void Tick();
  void RunFor(Time span);
  // Fails the test after five minutes of game time.
  void RunUntilPhase(absl::string_view phase);

  // Queues an input and returns its number.
  uint32_t Send(char name, v1::ClientFrame input);
  uint32_t Send(char name, absl::string_view input) { return Send(name, InputOf(input)); }
  // These send, tick once and return the refusal, if there was one.
  absl::Status Do(char name, absl::string_view input);
  absl::Status Cast(char name, int skill, v1::Direction direction);
  absl::Status Grab(char name);
  absl::Status PickUp(char name);

  // The entities of a kind that a player sees, by handle; and the nearest, which must exist.
  std::vector<v1::Entity> Seen(char name, v1::EntityKind kind);
  const v1::Entity& Nearest(char name, v1::EntityKind kind);
  bool Sees(char name, char other);
  const v1::Entity& Me(char name) { return clients_.at(name).view.me(); }
  Cell At(char name) { return CellOf(world_, clients_.at(name).id); }

  std::string Phase() const;
  std::string RoleOf(char name);
  // The names of the players who have the role.
  std::string With(absl::string_view role);

  template <typename What>
  std::vector<What> Requests(char name) {
    std::vector<What> found;
    for (const Request::What& what : clients_.at(name).requests) {
      if (const What* match = std::get_if<What>(&what)) found.push_back(*match);
    }
    return found;
  }
  // Where each wound so far was taken.
  const std::vector<Cell>& Hurt() const { return hurt_; }
  const std::vector<RoundResult>& results() const { return results_; }

 private:
  void Deliver(Client& client);

  World world_;
  std::string version_ = world_.content->version();
  Time tick_;
  bool check_views_;
  std::map<char, Client> clients_;
  std::vector<Cell> hurt_;
  std::vector<RoundResult> results_;
};

// Fails the test unless the replica holds exactly what its player may see.
void ExpectViewMatches(const World& world, EntityId player, const client::Replica& view);

}  // namespace madang::sim
