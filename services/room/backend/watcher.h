// Follows a changing set of players on a service's `Watch` stream, and opens the stream again
// whenever it ends. Used on the loop only, and destroyed after the loop has stopped.

#pragma once

#include <absl/container/flat_hash_set.h>
#include <absl/synchronization/notification.h>
#include <grpcpp/client_context.h>
#include <grpcpp/support/client_callback.h>

#include <functional>
#include <memory>
#include <utility>

#include "libs/base/ids.h"
#include "libs/rpc/client.h"
#include "services/room/backend/services.h"
#include "services/room/loop/loop.h"

namespace madang::room {

template <typename Request, typename Response>
class Watcher {
 public:
  using Reactor = grpc::ClientBidiReactor<Request, Response>;
  using Open = std::function<void(grpc::ClientContext*, Reactor*)>;

  // `deliver` gets each player's state after Add, after each change and after each new stream.
  Watcher(Loop& loop, const Services& services, Open open, std::function<void(Response)> deliver)
      : loop_(loop), services_(services), open_(std::move(open)), deliver_(std::move(deliver)) {
    loop_.Post([this] { Reopen(); });
  }

  void Add(const PlayerId& player) {
    players_.insert(player);
    Tell(player);
  }

  void Remove(const PlayerId& player) {
    players_.erase(player);
    Tell(player);
  }

 private:
  static constexpr absl::Duration kReopenPause = absl::Milliseconds(250);

  // Reactions only post to the loop. The hold keeps the call open for writes that start there.
  class Stream : public Reactor {
   public:
    explicit Stream(Watcher& watcher)
        : watcher_(watcher),
          context_(rpc::NewContext(watcher.services_.Token(), absl::InfiniteDuration())) {
      watcher.open_(context_.get(), this);
      this->AddHold();
      this->StartRead(&received_);
      this->StartCall();
    }

    ~Stream() override {
      context_->TryCancel();
      Release();
      done_.WaitForNotification();
    }

    bool writable() const { return held_ && !writing_; }

    void Write(Request request) {
      writing_ = true;
      sending_ = std::move(request);
      this->StartWrite(&sending_);
    }

   private:
    void OnReadDone(bool ok) override {
      watcher_.loop_.Post([this, ok] {
        if (!ok) return Release();
        watcher_.deliver_(std::move(received_));
        this->StartRead(&received_);
      });
    }

    void OnWriteDone(bool ok) override {
      if (!ok) return;
      watcher_.loop_.Post([this] {
        writing_ = false;
        watcher_.Flush();
      });
    }

    void OnDone(const grpc::Status&) override {
      watcher_.loop_.Post([&watcher = watcher_] {
        watcher.loop_.After(kReopenPause, [&watcher] { watcher.Reopen(); });
      });
      done_.Notify();
    }

    void Release() {
      if (std::exchange(held_, false)) this->RemoveHold();
    }

    Watcher& watcher_;
    const std::unique_ptr<grpc::ClientContext> context_;
    Request sending_;
    Response received_;
    bool held_ = true;
    bool writing_ = false;
    absl::Notification done_;
  };

  void Reopen() {
    stream_ = std::make_unique<Stream>(*this);
    untold_ = players_;
    Flush();
  }

  void Tell(const PlayerId& player) {
    untold_.insert(player);
    Flush();
  }

  void Flush() {
    if (untold_.empty() || !stream_ || !stream_->writable()) return;
    Request request;
    for (const PlayerId& player : std::exchange(untold_, {})) {
      *(players_.contains(player) ? request.add_add_player_ids()
                                  : request.add_remove_player_ids()) = player.value();
    }
    stream_->Write(std::move(request));
  }

  Loop& loop_;
  const Services& services_;
  const Open open_;
  const std::function<void(Response)> deliver_;
  absl::flat_hash_set<PlayerId> players_;
  // Those who have come or gone since the last write.
  absl::flat_hash_set<PlayerId> untold_;
  std::unique_ptr<Stream> stream_;
};

}  // namespace madang::room
