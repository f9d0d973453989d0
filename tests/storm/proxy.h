// A loopback TCP proxy that can lose a server's replies after the requests have arrived.

#pragma once

#include <atomic>
#include <list>
#include <string>
#include <thread>

#include "libs/process/descriptor.h"

namespace madang::storm {

class Proxy {
 public:
  explicit Proxy(int server_port);
  ~Proxy();

  std::string address() const;

  // The next `connections` on which the server answers get nothing more from it, and are cut a
  // moment later. Thread-safe.
  void LoseReplies(int connections = 1) { losses_due_ += connections; }
  void Calm() { losses_due_ = 0; }

 private:
  // One client's connection, and ours to the server. Destroying it cuts both.
  struct Link {
    ~Link() { Cut(); }
    void Cut() const;

    process::Descriptor client;
    process::Descriptor server;
    std::atomic<bool> ended = false;
    std::jthread requests;
    std::jthread replies;
  };

  void Accept();
  void Copy(Link& link, int from, int to);
  bool TakeLoss();

  const int server_port_;
  process::Descriptor listener_;
  std::atomic<int> losses_due_ = 0;
  // Only the acceptor uses them.
  std::list<Link> links_;
  std::jthread acceptor_;
};

}  // namespace madang::storm
