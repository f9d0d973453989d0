#include <grpcpp/generic/generic_stub.h>

#include "clients/cpp/link.h"
#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/rpc/client.h"
#include "madang/room/v1/room_service.grpc.pb.h"

namespace madang::client {
namespace {

using room::v1::RoomService;

// The stream is untyped, so that tests see and send the very bytes.
class GrpcLink final : public Link,
                       private grpc::ClientBidiReactor<grpc::ByteBuffer, grpc::ByteBuffer> {
 public:
  GrpcLink(std::shared_ptr<grpc::Channel> channel, absl::string_view token)
      : stub_(std::move(channel)), context_(rpc::NewContext(token, absl::InfiniteDuration())) {
    stub_.PrepareBidiStreamingCall(
        context_.get(), absl::StrCat("/", RoomService::service_full_name(), "/Play"), {}, this);
    // Keeps the call alive for operations that begin outside its reactions.
    AddHold();
    StartReading();
    StartCall();
  }

  ~GrpcLink() override {
    context_->TryCancel();
    Close();
    const absl::MutexLock lock(&mutex_, absl::Condition(&done_));
  }

  bool Write(std::string message, absl::Time deadline) override {
    const absl::MutexLock lock(&mutex_);
    if (!open_ || !idle_) return false;
    const grpc::Slice slice(message);
    outgoing_ = grpc::ByteBuffer(&slice, 1);
    idle_ = false;
    StartWrite(&outgoing_);
    return mutex_.AwaitWithDeadline(absl::Condition(&idle_), deadline) && written_;
  }

 private:
  void StartReading() override {
    const absl::MutexLock lock(&mutex_);
    if (open_) StartRead(&incoming_);
  }

  void Close() {
    {
      const absl::MutexLock lock(&mutex_);
      if (!std::exchange(open_, false)) return;
    }
    RemoveHold();
  }

  void OnReadDone(bool ok) override {
    if (!ok) return Close();
    grpc::Slice slice;
    CHECK(incoming_.DumpToSingleSlice(&slice).ok());
    Received(std::string(slice.begin(), slice.end()));
  }

  void OnWriteDone(bool ok) override {
    const absl::MutexLock lock(&mutex_);
    written_ = ok;
    idle_ = true;
  }

  void OnDone(const grpc::Status& status) override {
    Ended(status.ok() ? Refuse(REASON_UNAVAILABLE, "the server ended the stream")
                      : rpc::FromGrpc(status));
    const absl::MutexLock lock(&mutex_);
    done_ = true;
  }

  grpc::GenericStub stub_;
  std::unique_ptr<grpc::ClientContext> context_;
  grpc::ByteBuffer incoming_;
  grpc::ByteBuffer outgoing_;
  absl::Mutex mutex_;
  bool open_ = true;
  bool idle_ = true;
  bool written_ = false;
  bool done_ = false;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Link>> OpenGrpcStream(const LinkOptions& options) {
  std::shared_ptr<grpc::Channel> channel = rpc::Connect(options.endpoint.Address());
  // A stream would report a missing server only at its first read.
  if (!channel->WaitForConnected(absl::ToChronoTime(absl::Now() + options.patience))) {
    return Refuse(REASON_UNAVAILABLE, "no gRPC server answers at ", options.endpoint.Address());
  }
  return std::make_unique<GrpcLink>(std::move(channel), options.token);
}

absl::StatusOr<room::v1::LoginResponse> LoginByGrpc(const LinkOptions& options,
                                                    const room::v1::LoginRequest& request) {
  RoomService::Stub stub(rpc::Connect(options.endpoint.Address()));
  return rpc::Call(stub, &RoomService::Stub::Login, request, /*token=*/"", options.patience);
}

}  // namespace madang::client
