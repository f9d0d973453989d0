// A blocking client of the realtime protocol, for bots and tests. It is the same over every
// transport. Use each Client from one thread at a time.
//
//   ASSIGN_OR_RETURN(Client client, Client::Connect({.endpoint = Endpoint::Local(7400)}));
//   RETURN_IF_ERROR(client.Login(NewDeviceSecret()).status());
//   RETURN_IF_ERROR(client.Join());
//   RETURN_IF_ERROR(client.Act(input::Move(room::v1::DIRECTION_UP)));
//
// Frames are received in the background and applied only inside the calls that wait, so view()
// never changes under its reader. When the connection ends, or the server breaks the protocol,
// every later wait fails with the cause: the goodbye's reason where there was one, or else
// UNAVAILABLE.
//
// A redirect is followed inside the wait that meets it, which returns with the player seated on the
// other node. An input that the old node left unanswered is refused with REDIRECTED.

#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>
#include <absl/status/statusor.h>
#include <absl/time/time.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "clients/cpp/endpoint.h"
#include "clients/cpp/input.h"
#include "clients/cpp/link.h"
#include "clients/cpp/replica/replica.h"

namespace madang::client {

// A random secret, which Login turns into a new player.
std::string NewDeviceSecret();

// OK for a reply that is no refusal.
absl::Status StatusOf(const room::v1::Reply& reply);

struct ClientOptions {
  Endpoint endpoint;
  // A player token; without one, call Login. gRPC sends it as metadata, and WebSocket with `join`.
  std::string token;
  // How long each call waits, unless it is given a limit.
  absl::Duration patience = absl::Seconds(30);
  // How long a connection may take to open, if not as long as that.
  std::optional<absl::Duration> connect_patience;
  // Whether to keep every frame and event for inspection. A long run should not.
  bool keep_history = true;
  // Over WebSocket, makes StopReading reach the server after fewer bytes.
  bool small_buffers = false;
  // How many redirects in a row are followed. One more ends the client with REDIRECTED.
  int max_redirects = 8;
  // Sees every frame before it is applied, whoever else observes the client.
  std::function<void(const room::v1::ServerFrame&)> witness;
};

class Client {
 public:
  static absl::StatusOr<Client> Connect(ClientOptions options);

  // Trades the secret for a token, which the client keeps.
  absl::StatusOr<room::v1::LoginResponse> Login(absl::string_view device_secret);
  // Takes a seat, and waits for the first snapshot.
  absl::Status Join(const room::v1::JoinRoomRequest& room = {});

  // Numbers the input and sends it, without waiting. If it cannot be sent, the next wait says why.
  uint32_t Send(room::v1::ClientFrame input);
  // For an input that is answered: sends it, and returns its reply or its refusal.
  absl::StatusOr<room::v1::Reply> Call(room::v1::ClientFrame input);
  // For an input that is answered only when refused: sends it and waits for its ack or refusal.
  absl::Status Act(room::v1::ClientFrame input);
  // The reply to an input that Send sent.
  absl::StatusOr<room::v1::Reply> WaitForReply(uint32_t seq);
  // Whether that would not have to wait: the input has its reply, or will never have one.
  bool IsSettled(uint32_t seq) const {
    return replies_.contains(seq) || (seq != 0 && seq <= left_behind_seq_);
  }

  // Applies frames, one at a time, until `condition` holds. Running out of time is
  // kDeadlineExceeded, and the client carries on.
  absl::Status WaitUntil(absl::FunctionRef<bool()> condition,
                         std::optional<absl::Duration> limit = {});
  // Applies every frame that has arrived, waiting up to `limit` if none has.
  absl::Status Poll(absl::Duration limit = absl::ZeroDuration());
  // Applies frames until the connection ends, and returns why it did, or kDeadlineExceeded.
  absl::Status WaitForEnd();

  const Replica& view() const { return view_; }
  const std::string& token() const { return options_.token; }
  // The node that the client is on now, and how many redirects it has followed in all.
  const Endpoint& endpoint() const { return options_.endpoint; }
  int redirects() const { return redirects_; }
  const std::optional<room::v1::Goodbye>& goodbye() const { return goodbye_; }

  // What has been applied since the connection opened, or since ClearHistory. Raw frames are the
  // messages as they came: protobuf, or JSON text.
  const std::vector<room::v1::Event>& events() const { return events_; }
  const std::vector<room::v1::ServerFrame>& frames() const { return frames_; }
  const std::vector<std::string>& raw_frames() const { return raw_frames_; }
  void ClearHistory();

  // `observer` sees each frame just before it is applied, while those who leave in it are in view.
  void Observe(std::function<void(const room::v1::ServerFrame&)> observer);

  // Sends any bytes as one message: a text message over JSON WebSocket, and binary otherwise.
  void SendRaw(std::string bytes);
  // Leaves frames in the network's buffers, as a stalled client does.
  void StopReading();
  void ResumeReading();
  // Cuts the connection without a goodbye, as the destructor does.
  void Drop();

 private:
  explicit Client(ClientOptions options) : options_(std::move(options)) {}

  bool Uses(Transport transport) const { return options_.endpoint.transport == transport; }
  LinkOptions link_options() const;
  absl::Status Open();
  // Returns whether a frame came before `deadline`.
  absl::StatusOr<bool> ApplyNext(absl::Time deadline);
  absl::StatusOr<bool> ApplyFromLink(absl::Time deadline);
  absl::Status Apply(std::string message);
  absl::Status FollowRedirects();
  absl::Status Rejoin(const room::v1::Redirect& redirect, uint32_t seq);
  room::v1::ClientFrame JoinInput(const room::v1::JoinRoomRequest& room) const;
  void Write(const room::v1::ClientFrame& input);

  ClientOptions options_;
  std::unique_ptr<Link> link_;
  absl::Status ended_;
  uint32_t last_seq_ = 0;
  // The join that has no reply yet, or 0.
  uint32_t join_seq_ = 0;
  // The last input sent to the node that the client has left, and the last that it took.
  uint32_t left_behind_seq_ = 0;
  uint32_t left_behind_ack_ = 0;
  std::optional<room::v1::Redirect> redirect_;
  int redirects_ = 0;
  Replica view_;
  absl::flat_hash_map<uint32_t, room::v1::Reply> replies_;
  std::optional<room::v1::Goodbye> goodbye_;
  std::vector<room::v1::Event> events_;
  std::vector<room::v1::ServerFrame> frames_;
  std::vector<std::string> raw_frames_;
  std::function<void(const room::v1::ServerFrame&)> observer_;
};

}  // namespace madang::client
