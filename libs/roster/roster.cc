#include "libs/roster/roster.h"

#include <absl/strings/str_cat.h>
#include <absl/time/clock.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "libs/base/periodic.h"
#include "libs/base/status_macros.h"
#include "libs/base/times.h"
#include "libs/crypto/crypto.h"

namespace madang::roster {
namespace {

constexpr absl::Duration kRenewalPeriod = absl::Seconds(1);

// Answers 1 if this process was not listed, or else 0, and then every entry.
constexpr absl::string_view kExchange = R"(
  local prefix, id, entry, lease_ms = unpack(ARGV)
  redis.call('SET', prefix .. id, entry, 'PX', lease_ms)
  local entries = {redis.call('SADD', 'madang:nodes', id)}
  for _, member in ipairs(redis.call('SMEMBERS', 'madang:nodes')) do
    local listed = redis.call('GET', prefix .. member)
    if listed then table.insert(entries, listed) else redis.call('SREM', 'madang:nodes', member) end
  end
  return entries)";

// A process that was killed is still listed when the next one takes its address.
bool IsReplacedBy(const Node& node, const Node& me) {
  return node.id() != me.id() && node.address() == me.address() &&
         FromTimestamp(node.start_time()) < FromTimestamp(me.start_time());
}

}  // namespace

Roster::Roster(redis::Address redis, const std::string& service)
    : id_(crypto::RandomId()), redis_(std::move(redis)) {
  self_.set_id(id_);
  self_.set_service(service);
  *self_.mutable_start_time() = ToTimestamp(absl::Now());
}

Roster::~Roster() {
  if (!renewing_.joinable()) return;
  renewing_ = {};
  // Without Redis, the lease runs out by itself.
  redis_.Command({"DEL", absl::StrCat(kNodeKeyPrefix, id_)}).IgnoreError();
}

void Roster::Enlist(const std::string& address) {
  Update([&](Node& node) { node.set_address(address); });
  Exchange().IgnoreError();
  renewing_ = RunEvery(kRenewalPeriod, [this] { Exchange().IgnoreError(); });
}

Node Roster::self() const {
  const std::lock_guard lock(mutex_);
  return self_;
}

void Roster::Update(absl::FunctionRef<void(Node&)> change) {
  const std::lock_guard lock(mutex_);
  change(self_);
}

std::shared_ptr<const std::vector<Node>> Roster::others() const {
  if (!in_touch()) return std::make_shared<const std::vector<Node>>();
  const std::lock_guard lock(mutex_);
  return others_;
}

bool Roster::in_touch() const {
  const std::lock_guard lock(mutex_);
  return absl::FromChrono(std::chrono::steady_clock::now() - others_read_at_) <= kLease;
}

absl::StatusOr<std::vector<Node>> Roster::Exchange() {
  const std::lock_guard redis_lock(redis_mutex_);
  ASSIGN_OR_RETURN(
      const redis::Reply reply,
      redis_.Command({"EVAL", kExchange, "0", kNodeKeyPrefix, id_, self().SerializeAsString(),
                      absl::StrCat(absl::ToInt64Milliseconds(kLease))}));
  const Node me = self();
  std::vector<Node> nodes;
  for (const redis::Reply& entry : reply.elements) {
    Node node;
    if (!entry.text || !node.ParseFromString(*entry.text)) continue;
    if (IsReplacedBy(node, me)) {
      RETURN_IF_ERROR(redis_.Command({"DEL", absl::StrCat(kNodeKeyPrefix, node.id())}).status());
    } else {
      nodes.push_back(std::move(node));
    }
  }
  std::ranges::sort(nodes, {},
                    [](const Node& node) { return std::tie(node.service(), node.id()); });

  std::vector<Node> others = nodes;
  std::erase_if(others, [this](const Node& node) { return node.id() == id_; });
  const std::lock_guard lock(mutex_);
  if (reply.elements.front().integer == 1) whole_at_ = absl::Now() + 1.5 * kRenewalPeriod;
  // After a flush, those who are missing have only not written their entries yet.
  if (absl::Now() >= whole_at_ || others.size() >= others_->size()) {
    others_ = std::make_shared<std::vector<Node>>(std::move(others));
  }
  others_read_at_ = std::chrono::steady_clock::now();
  return nodes;
}

absl::StatusOr<std::vector<Node>> Roster::Everyone() {
  ASSIGN_OR_RETURN(std::vector<Node> nodes, Exchange());
  std::unique_lock lock(mutex_);
  const absl::Duration wait = whole_at_ - absl::Now();
  lock.unlock();
  if (wait <= absl::ZeroDuration()) return nodes;
  absl::SleepFor(wait);
  return Exchange();
}

}  // namespace madang::roster
