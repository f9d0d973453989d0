// Clients' messages, through DecodeFrame and Session into the sample game's world, and the frames
// that come back.
//
// An input is messages with a blank line between them. The first byte of each is not sent: bit 0
// says which of two clients sends it, bit 1 that it is JSON, and bits 2 and 3 how much time passes
// after it. The first client is known from the start, as over gRPC; the other must log in.

#include <absl/strings/str_split.h>
#include <google/protobuf/util/json_util.h>

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <utility>

#include "libs/base/check.h"
#include "libs/base/utf8.h"
#include "libs/content/loader/load.h"
#include "libs/telemetry/log.h"
#include "services/room/session/seat.h"
#include "services/room/session/session.h"
#include "services/room/sim/inputs.h"
#include "services/room/sim/players.h"
#include "services/room/sim/tick.h"

namespace madang::room {
namespace {

std::shared_ptr<const auth::Tokens> NewTokens() {
  std::string folder = std::filesystem::temp_directory_path() / "madang-fuzz-XXXXXX";
  CHECK(mkdtemp(folder.data()) != nullptr);
  auto tokens = auth::Tokens::Open(folder).value();
  std::filesystem::remove_all(folder);
  return tokens;
}

// Whatever a client has sent, what it gets back must parse.
class CheckedConnection final : public Connection {
 public:
  CheckedConnection(Loop& loop, Encoding encoding) : Connection(loop) { set_encoding(encoding); }

  void Flush() {
    while (backlog() > 0) Written();
  }

 private:
  void Write(const std::string& bytes) override {
    v1::ServerFrame frame;
    if (encoding() == Encoding::kJson) {
      CHECK(IsUtf8(bytes) && google::protobuf::util::JsonStringToMessage(bytes, &frame).ok());
    } else {
      CHECK(frame.ParseFromString(bytes));
    }
  }
  void End(const absl::Status&) override {}
  void Abort() override {}
};

// A node without stores or services: one room of the world, and one match for any join with a mode.
class Host final : public SessionHost {
 public:
  Host(const content::ContentPtr& content, const auth::Tokens& tokens)
      : tokens_(tokens),
        worlds_{sim::MakeWorld(content, content->start_map()->id(), /*seed=*/1).value(),
                sim::MakeMatchWorld(content, "hide-and-seek", /*seed=*/1).value()} {}

  void Login(const v1::LoginRequest&, Done<absl::StatusOr<v1::LoginResponse>> done) override {
    static const std::string token = tokens_.ForPlayer(PlayerId("bo"));
    v1::LoginResponse response;
    response.set_token(token);
    done(response);
  }

  void Join(const auth::ProvenPlayer& player, const v1::JoinRoomRequest& request,
            Done<Admission> done) override {
    if (!seats_.contains(player.id)) {
      const RoomId room(request.mode().empty() ? 0 : 1);
      const auto entity = sim::AddPlayer(worlds_[room.value()], {player.id, request.name()});
      if (!entity.ok()) return done(entity.status());
      Seat& seat = seats_.try_emplace(player.id, player.id).first->second;
      seat.place.emplace(room, replication::Viewer(*entity));
      seat.state().TakeInventory({});
    }
    done(v1::RoomInfo());
  }

  void Attach(const PlayerId& player, Connection& connection, uint32_t join_seq) override {
    Seat& seat = seats_.at(player);
    seat.Attach(connection, /*attachment=*/0);
    seat.ResendAll();
    seat.Reply(join_seq, absl::OkStatus());
  }

  void Input(const PlayerId& player, const Connection&, const v1::ClientFrame& frame) override {
    Seat& seat = seats_.at(player);
    const absl::Status queued =
        sim::QueueInput(WorldOf(seat), seat.entity(), frame, seat.place->viewer.TargetOf(frame));
    if (!queued.ok()) seat.Reply(frame.seq(), queued);
  }

  void Leave(const PlayerId& player, const Connection&) override {
    sim::RemovePlayer(WorldOf(seats_.at(player)), seats_.at(player).entity());
    seats_.erase(player);
  }

  void Detach(const PlayerId& player, const Connection&) override {
    seats_.at(player).Detach(SteadyNow());
  }

  void Tick(sim::Time elapsed) {
    for (sim::World& world : worlds_) sim::Tick(world, elapsed);
    v1::ServerFrame frame;
    for (auto& [player, seat] : seats_) {
      for (const sim::Reply& reply : WorldOf(seat).output.replies) {
        if (reply.player == seat.entity()) seat.Reply(reply.seq, reply.status);
      }
      seat.SendFrame(WorldOf(seat), {}, SteadyNow(), frame);
    }
  }

 private:
  sim::World& WorldOf(const Seat& seat) { return worlds_[seat.place->room.value()]; }

  const auth::Tokens& tokens_;
  std::array<sim::World, 2> worlds_;
  std::map<PlayerId, Seat> seats_;
};

void Play(absl::string_view input) {
  static const content::ContentPtr content = content::Load({}).content;
  static const auto tokens = NewTokens();
  SetLogLevel(LogLevel::kError);

  Loop loop;  // Never started, so no timer fires.
  Host host(content, *tokens);
  const SessionContext context{loop, *tokens, host};
  const std::array connections = {std::make_shared<CheckedConnection>(loop, Encoding::kBinary),
                                  std::make_shared<CheckedConnection>(loop, Encoding::kJson)};
  const std::array sessions = {
      Session::Open(context, *connections[0], auth::ProvenPlayer{PlayerId("ada")}),
      Session::Open(context, *connections[1], std::nullopt)};

  constexpr std::array kMilliseconds = {0, 50, 250, 10'000};
  for (const absl::string_view message : absl::StrSplit(input, "\n\n", absl::SkipEmpty())) {
    const auto control = static_cast<uint8_t>(message.front());
    const Encoding encoding = (control & 2) != 0 ? Encoding::kJson : Encoding::kBinary;
    sessions[control & 1]->Receive(DecodeFrame(message.substr(1), encoding));
    if (const int elapsed = kMilliseconds[control >> 2 & 3]; elapsed > 0) {
      host.Tick(std::chrono::milliseconds(elapsed));
    }
    for (const auto& connection : connections) connection->Flush();
  }
  for (const auto& session : sessions) session->Ended();
}

}  // namespace
}  // namespace madang::room

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  madang::room::Play({reinterpret_cast<const char*>(data), size});
  return 0;
}
