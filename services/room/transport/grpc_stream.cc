#include "services/room/transport/grpc_stream.h"

#include <memory>
#include <utility>

#include "libs/rpc/status.h"
#include "services/room/transport/play_quota.h"

namespace madang::room {
namespace {

// Every reaction only posts to the loop, so the stream's state needs no lock. OnDone comes last
// and posts the release of the stream, so no task can outlive it.
class GrpcConnection : public Connection, public PlayReactor {
 public:
  GrpcConnection(const SessionContext& context, grpc::CallbackServerContext& call)
      : Connection(context.loop), context_(context), call_(call) {}

  void Start(absl::StatusOr<auth::ProvenPlayer> player) {
    keep_alive_ = shared_from_this();
    share_ = player.ok() ? PlayConnections().Take() : player.status();
    loop().Post([this, player = std::move(player)] {
      rpc::RecordRefusal("Play", "", share_.status());
      if (!share_.ok()) return End(share_.status());
      session_ = Session::Open(context_, *this, *player);
      StartRead(&received_);
    });
  }

 private:
  // A client that has closed its sending side, as grpcurl does, still gets its frames.
  void OnReadDone(bool ok) override {
    if (ok) loop().Post([this] { Deliver(); });
  }

  void OnWriteDone(bool) override {
    loop().Post([this] { Written(); });
  }

  void OnCancel() override {
    loop().Post([this] {
      DropSession();
      Close(absl::CancelledError("the call was cancelled"));
    });
  }

  void OnDone() override {
    loop().Post([last_owner = std::move(keep_alive_)] {});
  }

  void Deliver() {
    if (!session_) return;
    grpc::Slice bytes;
    received_.DumpToSingleSlice(&bytes).ok();
    session_->Receive(DecodeFrame({reinterpret_cast<const char*>(bytes.begin()), bytes.size()},
                                  Encoding::kBinary));
    if (session_) StartRead(&received_);
  }

  void Write(const std::string& bytes) override {
    if (finished_) return;
    const grpc::Slice slice(bytes);
    sending_ = grpc::ByteBuffer(&slice, 1);
    StartWrite(&sending_);
  }

  void End(const absl::Status& why) override {
    DropSession();
    if (!std::exchange(finished_, true)) Finish(rpc::ToGrpc(why));
  }

  // Fails the write that is stuck, which lets the connection drain and End.
  void Abort() override {
    if (!finished_) call_.TryCancel();
  }

  void DropSession() {
    if (session_) std::exchange(session_, nullptr)->Ended();
  }

  const SessionContext context_;
  grpc::CallbackServerContext& call_;
  std::shared_ptr<Connection> keep_alive_;
  absl::StatusOr<Quota::Share> share_;
  std::shared_ptr<Session> session_;
  grpc::ByteBuffer received_;
  grpc::ByteBuffer sending_;
  bool finished_ = false;
};

}  // namespace

PlayReactor* ServeGrpcStream(const SessionContext& context, grpc::CallbackServerContext& call,
                             absl::StatusOr<auth::ProvenPlayer> player) {
  const auto connection = std::make_shared<GrpcConnection>(context, call);
  connection->Start(std::move(player));
  return connection.get();
}

}  // namespace madang::room
