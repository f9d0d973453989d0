#include "bench/realtime/floor.h"

#include <absl/strings/numbers.h>
#include <netinet/in.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/timerfd.h>

#include <array>
#include <iostream>
#include <vector>

#include "bench/realtime/wire.h"
#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/process/system.h"

namespace madang::bench {
namespace {

using process::Descriptor;

constexpr timespec kTick = {.tv_nsec = 50'000'000};

// A binary WebSocket message that holds a ServerFrame of seven steps.
constexpr std::array<uint8_t, 11> kFrame = {0x82, 9, 0x12, 7, 8, 16, 24, 32, 40, 48, 56};

absl::StatusOr<Descriptor> ListenAndPrintPort() {
  Descriptor listener(socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener.get(), generic, size) != 0 || listen(listener.get(), SOMAXCONN) != 0 ||
      getsockname(listener.get(), generic, &size) != 0) {
    return process::SystemError("listen on loopback", errno);
  }
  std::cout << ntohs(address.sin_port) << std::endl;
  return listener;
}

void Watch(const Descriptor& epoll, const Descriptor& source) {
  epoll_event event = {.events = EPOLLIN, .data = {.fd = source.get()}};
  CHECK(epoll_ctl(epoll.get(), EPOLL_CTL_ADD, source.get(), &event) == 0);
}

}  // namespace

absl::Status ServeFloor() {
  ASSIGN_OR_RETURN(const Descriptor listener, ListenAndPrintPort());
  const Descriptor epoll(epoll_create1(0));
  const Descriptor timer(timerfd_create(CLOCK_MONOTONIC, 0));
  const itimerspec every_tick = {kTick, kTick};
  CHECK(timerfd_settime(timer.get(), 0, &every_tick, nullptr) == 0);
  Watch(epoll, listener);
  Watch(epoll, timer);

  std::vector<Descriptor> players;
  std::array<epoll_event, 256> events{};
  std::array<char, 1024> ignored{};
  while (true) {
    const int ready = epoll_wait(epoll.get(), events.data(), events.size(), -1);
    for (int i = 0; i < ready; ++i) {
      const int source = events[i].data.fd;
      if (source == listener.get()) {
        players.emplace_back(accept(source, nullptr, nullptr));
        RETURN_IF_ERROR(AcceptWebSocket(players.back()));
        Watch(epoll, players.back());
      } else if (read(source, ignored.data(), ignored.size()) <= 0) {
        return absl::OkStatus();
      } else if (source == timer.get()) {
        for (const Descriptor& player : players)
          send(player.get(), kFrame.data(), kFrame.size(), 0);
      }
    }
  }
}

absl::StatusOr<Floor> StartFloor() {
  Floor floor;
  ASSIGN_OR_RETURN(floor.process,
                   process::Child::Start(
                       {.arguments = {process::ThisProgram(), kFloorCommand}, .capture = true}));
  const auto listens = [&] { return absl::SimpleAtoi(floor.process->out(), &floor.port); };
  if (!process::WaitUntil(listens, absl::Seconds(30))) {
    return Refuse(REASON_UNAVAILABLE, "the socket floor did not start: ", floor.process->err());
  }
  return floor;
}

}  // namespace madang::bench
