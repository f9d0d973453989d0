#include "bench/calls/watches.h"

#include <absl/time/clock.h>

#include "bench/calls/client.h"
#include "bench/seeded/sizes.h"

namespace madang::bench {
namespace {

// `change` raises a count and returns it, and `shown` finds that count in a message.
template <typename Request, typename Response, typename Change, typename Shown>
absl::Status Time(const std::string& name, grpc::ClientReaderWriter<Request, Response>& stream,
                  int count, Change change, Shown shown, Samples& samples) {
  const auto add_sample = [&](const std::string& key, absl::Time start) {
    samples[key].push_back(absl::ToDoubleMilliseconds(absl::Now() - start));
  };
  Request add;
  add.add_add_player_ids(kVeteran);
  Response message;
  for (int index = 0; index < count; ++index) {
    const absl::Time start = absl::Now();
    if (!stream.Write(add) || !stream.Read(&message)) return absl::InternalError(name + " ended");
    add_sample(name + "_add", start);
  }
  for (int index = 0; index < count; ++index) {
    const absl::Time start = absl::Now();
    ASSIGN_OR_RETURN(const int64_t expected, change(kVeteran, absl::StrCat("watched-", index)));
    while (shown(message) != expected) {
      if (!stream.Read(&message)) return absl::InternalError(name + " never showed a change");
    }
    add_sample(name, start);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status TimeWatches(local::Stack& stack, int count, Samples& samples) {
  ASSIGN_OR_RETURN(const std::string token, stack.ServiceToken());
  Client client(stack, token);
  RETURN_IF_ERROR(Time("quest.Watch",
                       *client.quests.Watch(rpc::NewContext(token, absl::Minutes(1)).get()), count,
                       std::bind_front(&Client::ReportKill, &client),
                       Client::KillsIn<quest::v1::WatchResponse>, samples));
  return Time(
      "inventory.Watch", *client.inventories.Watch(rpc::NewContext(token, absl::Minutes(1)).get()),
      count, std::bind_front(&Client::GiveExp, &client),
      [](const auto& message) { return message.inventory().exp(); }, samples);
}

}  // namespace madang::bench
