#include "libs/local/stack.h"

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/local/record.h"
#include "libs/process/system.h"

namespace madang::local {
namespace {

namespace fs = std::filesystem;

// A run that was killed a moment ago may still hold its folder and ports.
constexpr absl::Duration kDyingTime = absl::Seconds(3);

}  // namespace

absl::StatusOr<std::unique_ptr<Stack>> Stack::Start(StackOptions options) {
  if (options.data.empty()) return Refuse(REASON_INVALID_ARGUMENT, "the data folder has no name");
  options.data = fs::absolute(options.data);
  for (fs::path& folder : options.content) folder = fs::absolute(folder);
  if (!options.config.empty()) options.config = fs::absolute(options.config);

  std::unique_ptr<Stack> stack(new Stack(std::move(options)));
  RETURN_IF_ERROR(stack->Claim());
  RETURN_IF_ERROR(stack->StartStores());
  RETURN_IF_ERROR(stack->StartServices());
  return stack;
}

Stack::~Stack() {
  // Callers stop first, so that they can finish what they have begun.
  while (!replicas_.empty()) replicas_.erase(std::prev(replicas_.end()));
}

absl::Status Stack::Claim() {
  if (!MakeFolder(data(), 0711).ok() || access(data().c_str(), R_OK | W_OK | X_OK) != 0) {
    return Refuse(REASON_INVALID_ARGUMENT, "this user cannot keep data in ", data().string(),
                  ": choose another folder with --data");
  }
  absl::StatusOr<process::Descriptor> lock = process::LockFolder(data(), kDyingTime);
  if (ReasonOf(lock.status()) == REASON_BUSY) {
    return Refuse(REASON_BUSY, "another Madang is using ", data().string(),
                  ": stop it, or choose another folder with --data");
  }
  ASSIGN_OR_RETURN(lock_, std::move(lock));

  ASSIGN_OR_RETURN(port_, options_.port ? *options_.port : process::FindFreePorts(kPortCount));
  for (int port = port_; port < port_ + kPortCount; ++port) {
    if (!process::WaitUntil([port] { return process::IsPortFree(port); }, kDyingTime)) {
      return Refuse(REASON_BUSY, "port ", port, " is taken: stop what is using it, or name the ",
                    "first of four free ports with --port");
    }
  }
  return absl::OkStatus();
}

absl::Status Stack::StartStores() {
  ASSIGN_OR_RETURN(postgres_, Postgres::Open(data()));
  ASSIGN_OR_RETURN(redis_, Redis::Open(data()));
  RETURN_IF_ERROR(
      process::OutputOf({.arguments = {options_.program, "init", "--keys", keys_folder(),
                                       "--database", postgres_->address()}})
          .status());
  ASSIGN_OR_RETURN(tokens_, auth::Tokens::Open(keys_folder()));
  return WriteRecord(data(), {.port = port_,
                              .database = postgres_->address(),
                              .content = options_.content,
                              .config = options_.config});
}

absl::Status Stack::StartServices() {
  for (const Service service : {Service::kInventory, Service::kQuest, Service::kRoom}) {
    ServiceProcess& first = AddProcess(service, port_, {});
    if (options_.services.contains(service)) RETURN_IF_ERROR(first.Start());
  }
  return absl::OkStatus();
}

absl::StatusOr<ServiceProcess*> Stack::AddReplica(Service service,
                                                  const std::vector<std::string>& flags) {
  ASSIGN_OR_RETURN(const int port, process::FindFreePorts(kPortCount));
  ServiceProcess& replica = AddProcess(service, port, flags);
  RETURN_IF_ERROR(replica.Start());
  return &replica;
}

ServiceProcess& Stack::AddProcess(Service service, int port,
                                  const std::vector<std::string>& flags) {
  std::vector<std::string> all;
  const auto add = [&all](const char* name, const std::string& value) {
    all.insert(all.end(), {name, value});
  };
  add("--database", postgres_->address());
  add("--redis", redis_->address());
  add("--keys", keys_folder());
  add("--quest-address", LoopbackAddress(GrpcPort(port_, Service::kQuest)));
  add("--inventory-address", LoopbackAddress(GrpcPort(port_, Service::kInventory)));
  add("--gateway", "all");      // On loopback, the HTTP port is as private as the others.
  add("--drain-seconds", "0");  // Ctrl-C must not wait for a round to end.
  for (const fs::path& folder : options_.content) add("--content", folder);
  if (!options_.config.empty()) add("--config", options_.config);
  all.insert(all.end(), options_.flags.begin(), options_.flags.end());
  all.insert(all.end(), flags.begin(), flags.end());
  return *replicas_[service].emplace_back(
      std::make_unique<ServiceProcess>(options_.program, service, port, all));
}

std::vector<Part*> Stack::parts() {
  std::vector<Part*> all = {postgres_.get(), redis_.get()};
  for (const auto& [service, replicas] : replicas_) {
    for (const auto& replica : replicas) all.push_back(replica.get());
  }
  return all;
}

fs::path Stack::keys_folder() const { return KeysFolder(data()); }

absl::StatusOr<std::string> Stack::ServiceToken() const {
  return tokens_->ForService({.name = "stack"});
}

std::string Stack::PlayerToken(const PlayerId& player) const { return tokens_->ForPlayer(player); }

}  // namespace madang::local
