#include <grpcpp/create_channel_posix.h>
#include <grpcpp/generic/generic_stub.h>

#include <deque>

#include "bench/realtime/tcp_counts.h"
#include "bench/realtime/wire.h"
#include "clients/cpp/client.h"
#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/rpc/client.h"
#include "madang/room/v1/room_service.grpc.pb.h"

namespace madang::bench {
namespace {

using room::v1::RoomService;

class PlayStreams final : public Wires {
 public:
  explicit PlayStreams(Receiver receiver) : receiver_(std::move(receiver)) {}

  ~PlayStreams() override {
    for (const Stream& stream : streams_) stream.context->TryCancel();
    queue_.Shutdown();
    void* tag = nullptr;
    for (bool ok = false; queue_.Next(&tag, &ok);) continue;
  }

  absl::Status Open(int port) override {
    ASSIGN_OR_RETURN(process::Descriptor socket, Dial(port));
    const auto channel = grpc::CreateInsecureChannelFromFd("localhost", dup(socket.get()));
    RoomService::Stub stub(channel);
    room::v1::LoginRequest request;
    request.set_device_secret(client::NewDeviceSecret());
    ASSIGN_OR_RETURN(const auto login, rpc::Call(stub, &RoomService::Stub::Login, request, ""));

    const size_t index = streams_.size();
    Stream& stream = streams_.emplace_back();
    stream.socket = std::move(socket);
    stream.context = rpc::NewContext(login.token(), absl::InfiniteDuration());
    stream.call = grpc::GenericStub(channel).PrepareCall(
        stream.context.get(), absl::StrCat("/", RoomService::service_full_name(), "/Play"),
        &queue_);
    stream.on_read = [this, index] { Deliver(index); };
    stream.on_written = [&stream] {
      stream.outgoing.pop_front();
      if (!stream.outgoing.empty()) stream.call->Write(stream.outgoing.front(), &stream.on_written);
    };
    // The start holds up the first write, just as another write would.
    stream.outgoing.emplace_back();
    stream.call->StartCall(&stream.on_written);
    stream.call->Read(&stream.incoming, &stream.on_read);
    return absl::OkStatus();
  }

  void Send(size_t wire, std::string message) override {
    Stream& stream = streams_[wire];
    const grpc::Slice slice(message);
    stream.outgoing.emplace_back(&slice, 1);
    if (stream.outgoing.size() == 1) stream.call->Write(stream.outgoing[0], &stream.on_written);
  }

  absl::Status Poll() override {
    // Each look serves one socket, and what that held may have completed nothing.
    constexpr int kEmptyLooks = 4;
    int empty = 0;
    for (size_t left = 4 * streams_.size(); left > 0 && empty < kEmptyLooks; --left) {
      void* tag = nullptr;
      bool ok = false;
      const auto next = queue_.AsyncNext(&tag, &ok, gpr_time_0(GPR_CLOCK_MONOTONIC));
      empty = next == grpc::CompletionQueue::GOT_EVENT ? 0 : empty + 1;
      if (empty > 0) continue;
      if (!ok) return Refuse(REASON_UNAVAILABLE, "a bot's Play stream has ended");
      (*static_cast<Completion*>(tag))();
    }
    return absl::OkStatus();
  }

  int64_t BytesReceived() override {
    int64_t bytes = 0;
    for (const Stream& stream : streams_) bytes += TcpBytesReceived(stream.socket.get());
    return bytes;
  }

 private:
  using Completion = std::function<void()>;

  struct Stream {
    process::Descriptor socket;
    std::unique_ptr<grpc::ClientContext> context;
    std::unique_ptr<grpc::GenericClientAsyncReaderWriter> call;
    grpc::ByteBuffer incoming;
    std::deque<grpc::ByteBuffer> outgoing;
    Completion on_read;
    Completion on_written;
  };

  void Deliver(size_t index) {
    Stream& stream = streams_[index];
    grpc::Slice bytes;
    CHECK(stream.incoming.DumpToSingleSlice(&bytes).ok());
    receiver_(index, {reinterpret_cast<const char*>(bytes.begin()), bytes.size()});
    stream.call->Read(&stream.incoming, &stream.on_read);
  }

  const Receiver receiver_;
  grpc::CompletionQueue queue_;
  std::deque<Stream> streams_;
};

}  // namespace

std::unique_ptr<Wires> NewPlayStreams(Wires::Receiver receiver) {
  rpc::SetUpGrpc();
  return std::make_unique<PlayStreams>(std::move(receiver));
}

}  // namespace madang::bench
