#include "clients/cpp/crowd/regular.h"

#include <absl/time/clock.h>

#include <algorithm>
#include <ostream>
#include <utility>

#include "clients/cpp/bot/adventurer.h"
#include "clients/cpp/bot/match_bot.h"
#include "clients/cpp/crowd/game.h"
#include "clients/cpp/walk/walker.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/rpc/client.h"
#include "madang/room/v1/room_service.grpc.pb.h"

namespace madang::crowd {
namespace {

namespace input = client::input;
using client::Client;

constexpr absl::Duration kRetryPause = absl::Milliseconds(500);
constexpr absl::Duration kConnectPatience = absl::Seconds(2);
// Long, so that it is the server that ends a wait, and not a bot that hangs up.
constexpr absl::Duration kPatience = absl::Minutes(1);
// How long it stays in a match room without being dealt in.
constexpr absl::Duration kLonely = absl::Milliseconds(1500);

// Unlike a sleep, this keeps the view and the diary up to date.
absl::Status Idle(Client& client, absl::Duration time) {
  const absl::Status status = client.WaitUntil([] { return false; }, time);
  return absl::IsDeadlineExceeded(status) ? absl::OkStatus() : status;
}

}  // namespace

Regular::Regular(content::ContentPtr content, std::vector<client::Endpoint> nodes, Habits habits)
    : content_(std::move(content)),
      nodes_(std::move(nodes)),
      habits_(habits),
      thread_([this] { Live(); }) {}

Regular::~Regular() {
  AskToStop();
  thread_.join();
}

void Regular::AskToStop() {
  if (!stopping()) stop_.Notify();
}

void Regular::WithDiary(absl::FunctionRef<void(Diary&)> use) {
  const absl::MutexLock lock(&mutex_);
  use(diary_);
}

void Regular::Count(int64_t Counts::* count) {
  WithDiary([&](Diary& diary) { ++(diary.counts.*count); });
}

Deeds Regular::deeds() {
  const absl::MutexLock lock(&mutex_);
  return diary_.memory->deeds();
}

void Regular::Live() {
  do {
    const absl::Status ended = Visit();
    WithDiary([&](Diary& diary) {
      if (!ended.ok()) diary.CutOff(ended);
      diary.LoseSeat(absl::Now());
    });
    if (ended.ok()) ChangePlayer();
  } while (!stop_.WaitForNotificationWithTimeout(kRetryPause));
}

void Regular::ChangePlayer() {
  WithDiary([&](Diary& diary) {
    devices_.back().memory = std::move(diary.memory);
    if (Chance(habits_.newcomer_percent)) {
      devices_.emplace_back();
    } else if (Chance(50)) {
      // Otherwise the same player is back at once, and may find its seat.
      std::swap(devices_.back(), devices_[random_() % devices_.size()]);
    }
    diary.memory = std::move(devices_.back().memory);
  });
}

absl::Status Regular::Visit() {
  const Client* connected = nullptr;
  const auto witness = [&](const room::v1::ServerFrame& frame) {
    const auto node =
        std::ranges::find(nodes_, connected->endpoint().port, &client::Endpoint::port);
    WithDiary([&](Diary& diary) {
      diary.node = node - nodes_.begin();
      if (diary.memory) diary.Hear(frame, absl::Now());
    });
  };
  ASSIGN_OR_RETURN(Client client, Client::Connect({.endpoint = nodes_[random_() % nodes_.size()],
                                                   .patience = kPatience,
                                                   .connect_patience = kConnectPatience,
                                                   .keep_history = false,
                                                   .witness = witness}));
  connected = &client;
  RETURN_IF_ERROR(LogIn(client));
  while (!stopping()) {
    const absl::Status turn = TakeTurn(client);
    if (turn.ok() && Chance(habits_.quit_percent)) return Quit(client);
    if (turn.ok()) continue;
    // A refusal is no reason to hang up. If the connection has ended, the wait says so.
    WithDiary([&](Diary& diary) { diary.last_trouble = turn; });
    RETURN_IF_ERROR(Idle(client, kRetryPause));
  }
  return absl::OkStatus();
}

absl::Status Regular::LogIn(Client& client) {
  ASSIGN_OR_RETURN(const auto login, client.Login(devices_.back().secret));
  WithDiary([&](Diary& diary) {
    ++diary.counts.logins;
    if (diary.memory) return;
    ++diary.counts.new_players;
    diary.memory.emplace(PlayerId(login.player_id()));
  });
  return absl::OkStatus();
}

// Each turn is chosen afresh from the view, so it does not matter where the last one broke off.
absl::Status Regular::TakeTurn(Client& client) {
  bool seated = false;
  WithDiary([&](Diary& diary) {
    seated = diary.room().has_value();
    diary.moving = false;
  });
  if (!seated) RETURN_IF_ERROR(TakeSeat(client));
  if (!client.view().room().mode().empty()) return PlayRound(client);

  RETURN_IF_ERROR(SeeWarden(client));
  RETURN_IF_ERROR(KillOne(client));
  if (Chance(habits_.travel_percent)) return Travel(client);
  if (Chance(habits_.match_percent)) return JoinMatch(client);
  return Idle(client, habits_.rest * std::uniform_real_distribution(0.5, 1.5)(random_));
}

absl::Status Regular::TakeSeat(Client& client) {
  if (client.endpoint().transport == client::Transport::kGrpc) {
    // This is the call that one room node forwards to another.
    using room::v1::RoomService;
    RoomService::Stub stub(rpc::Connect(nodes_[random_() % nodes_.size()].Address()));
    RETURN_IF_ERROR(rpc::Call(stub, &RoomService::Stub::JoinRoom, {}, client.token()).status());
  }
  return client.Join();
}

absl::Status Regular::SeeWarden(Client& client) {
  const NpcId warden(client.view().room().map_id());
  const auto state = [&](QuestId quest) { return client.view().quest(quest).state(); };
  if (state(kTally) == quest::v1::QUEST_STATE_UNSPECIFIED) {
    RETURN_IF_ERROR(client.Call(input::Accept(warden, kTally)).status());
  }
  if (state(kErrand) == quest::v1::QUEST_STATE_READY) {
    RETURN_IF_ERROR(client.Call(input::TurnIn(warden, kErrand)).status());
    Count(&Counts::turn_ins);
  }
  if (state(kErrand) == quest::v1::QUEST_STATE_UNSPECIFIED ||
      state(kErrand) == quest::v1::QUEST_STATE_COMPLETED) {
    RETURN_IF_ERROR(client.Call(input::Accept(warden, kErrand)).status());
  }
  return absl::OkStatus();
}

absl::Status Regular::KillOne(Client& client) {
  std::ostream nowhere(nullptr);
  bot::Narrator narrator(*content_, nowhere);
  bot::Adventurer adventurer(client, *content_, narrator, kPatience);
  return adventurer.Pursue(
      "kill a mole", [&] { return adventurer.KillsOf(kMole) > 0 || stopping(); },
      [&] { return adventurer.Hunt(*content_->FindMonster(kMole)); });
}

absl::Status Regular::Travel(Client& client) {
  WithDiary([](Diary& diary) { diary.moving = true; });
  client::Walker walker(client, *content_);
  const PlaceId from = walker.here().map;
  ASSIGN_OR_RETURN(const auto next, walker.FindPlace(PlaceId(from.value() % kMeadows + 1)));
  while (walker.here().map == from && !stopping()) RETURN_IF_ERROR(walker.StepToward(next));
  Count(&Counts::portals);
  return absl::OkStatus();
}

absl::Status Regular::JoinMatch(Client& client) {
  WithDiary([](Diary& diary) { diary.moving = true; });
  room::v1::JoinRoomRequest request;
  request.set_mode(kMode);
  return client.Join(request);
}

absl::Status Regular::PlayRound(Client& client) {
  const int64_t rounds = deeds().rounds;
  const absl::Time arrived = absl::Now();
  const int snapshots = client.view().snapshots();
  const auto done = [&] {
    const absl::MutexLock lock(&mutex_);
    const bool lonely = !diary_.memory->in_round() && absl::Now() - arrived > kLonely;
    return diary_.memory->deeds().rounds > rounds || lonely || stopping() ||
           client.view().snapshots() > snapshots;
  };
  RETURN_IF_ERROR(bot::PlayMatch(client, *content_, done, kPatience));
  // A node that drains has moved it.
  if (client.view().snapshots() > snapshots) return absl::OkStatus();
  return Leave(client);
}

absl::Status Regular::Leave(Client& client) {
  WithDiary([](Diary& diary) { diary.memory->WalkOut(); });
  RETURN_IF_ERROR(client.Call(input::Leave()).status());
  WithDiary([](Diary& diary) { diary.LoseSeat(absl::Now()); });
  return absl::OkStatus();
}

absl::Status Regular::Quit(Client& client) {
  const bool polite = Chance(50);
  Count(polite ? &Counts::leaves : &Counts::drops);
  return polite ? Leave(client) : absl::OkStatus();
}

}  // namespace madang::crowd
