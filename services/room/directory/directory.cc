#include "services/room/directory/directory.h"

#include <absl/strings/str_cat.h>

#include <array>
#include <utility>

#include "libs/base/refusal.h"

namespace madang::room {
namespace {

// A topic is a hash from slot to entry. An entry counts while its own lease and its node's last.
// One that is promised waits for its room to be opened.
constexpr absl::string_view kPrelude = R"(
  local node_prefix, lease_ms, me = ARGV[1], tonumber(ARGV[2]), ARGV[3]
  local clock = redis.call('TIME')
  local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
  local function key(topic) return 'madang:rooms:' .. topic end
  local function live(text)
    local entry = text and cjson.decode(text)
    return entry and entry.ends > now and
      (entry.node == me or redis.call('EXISTS', node_prefix .. entry.node) == 1) and entry
  end
  local function write(topic, slot, entry)
    entry.ends = now + lease_ms
    redis.call('HSET', key(topic), slot, cjson.encode(entry))
    redis.call('PEXPIRE', key(topic), lease_ms)
  end)";

constexpr absl::string_view kFind = R"(
  local topic, ticket, candidate, numbered = ARGV[4], 'madang:sent:' .. ARGV[5], ARGV[6], ARGV[7]
  local refusing = {}
  for index = 8, #ARGV do refusing[ARGV[index]] = true end
  -- The roster is late with this, and two full nodes would send a player to and fro.
  if refusing[me] then redis.call('SET', 'madang:refusing:' .. me, '', 'PX', 2000) end
  local function refuses(node)
    return refusing[node] or (node ~= me and redis.call('EXISTS', 'madang:refusing:' .. node) == 1)
  end
  local assigns = candidate ~= ''
  local stays = assigns and not refuses(me) and redis.call('GET', ticket) == me .. topic
  if stays or refuses(candidate) then candidate = me end

  local taken, slot, found = {}
  local fields = redis.call('HGETALL', key(topic))
  for index = 1, #fields, 2 do
    local name, entry = fields[index], live(fields[index + 1])
    taken[name] = entry
    if not entry then
      redis.call('HDEL', key(topic), name)
    elseif entry.open and not (assigns and refuses(entry.node)) and
           (entry.node == me or not stays) and
           (not slot or #name < #slot or (#name == #slot and name < slot)) then
      slot, found = name, entry
    end
  end
  if not found then
    if not assigns or refuses(candidate) then return {} end
    found = {node = candidate, open = true, promised = true}
    local number = 1
    while taken[tostring(number)] do number = number + 1 end
    slot = numbered == '1' and tostring(number) or found.node
    write(topic, slot, found)
  end
  if found.node == me then
    return {slot, found.note or '', found.rounds or 0, found.players or 0}
  end
  redis.call('SET', ticket, found.node .. topic, 'PX', lease_ms)
  return {slot, '', 0, 0, redis.call('GET', node_prefix .. found.node)})";

constexpr absl::string_view kPublish = R"(
  local lost = {}
  for index = 4, #ARGV, 3 do
    local topic, slot, door = ARGV[index], ARGV[index + 1], ARGV[index + 2]
    local entry = live(redis.call('HGET', key(topic), slot))
    local theirs = entry and entry.node ~= me
    if not theirs and door ~= 'gone' then
      write(topic, slot, {node = me, open = door == 'open'})
    elseif not theirs and entry and not entry.promised then
      redis.call('HDEL', key(topic), slot)
    end
    table.insert(lost, theirs and 1 or 0)
  end
  return lost)";

constexpr absl::string_view kBequeath = R"(
  write(ARGV[4], ARGV[5], {node = ARGV[6], open = true, note = ARGV[7],
                           rounds = tonumber(ARGV[8]), players = tonumber(ARGV[9])}))";

constexpr std::array kDoorNames = {"open", "shut", "gone"};

absl::StatusOr<std::optional<Found>> FoundIn(const redis::Reply& reply) {
  const std::vector<redis::Reply>& parts = reply.elements;
  if (parts.size() < 4) return std::nullopt;
  const auto count = [&](int at) { return static_cast<uint32_t>(parts[at].integer.value_or(0)); };
  Found found{.slot = parts[0].text.value_or(""),
              .bequest = {parts[1].text.value_or(""), count(2), count(3)}};
  if (parts.size() == 4) return found;
  const std::optional<std::string>& node = parts[4].text;
  if (!node || !found.node.emplace().ParseFromString(*node)) {
    return Refuse(REASON_UNAVAILABLE, "the node that was chosen has gone");
  }
  return found;
}

}  // namespace

Directory::Directory(Loop& loop, redis::Address redis, std::string node_id)
    : loop_(loop),
      node_id_(std::move(node_id)),
      redis_(std::move(redis)),
      jobs_({}, [this](size_t, std::vector<Job>& jobs) { RunBatch(jobs); }) {}

void Directory::Find(Search search, Done<absl::StatusOr<std::optional<Found>>> done) {
  std::vector<std::string> arguments = {search.topic, search.player.value(), search.candidate,
                                        search.numbered ? "1" : "0"};
  arguments.insert(arguments.end(), search.refusing.begin(), search.refusing.end());
  Run(kFind, std::move(arguments),
      [done = std::move(done)](const absl::StatusOr<redis::Reply>& reply) mutable {
        done(reply.ok() ? FoundIn(*reply) : reply.status());
      });
}

void Directory::Publish(std::vector<Listing> listings,
                        Done<absl::StatusOr<std::vector<bool>>> done) {
  std::vector<std::string> arguments;
  for (Listing& listing : listings) {
    arguments.push_back(std::move(listing.topic));
    arguments.push_back(std::move(listing.slot));
    arguments.emplace_back(kDoorNames.at(static_cast<size_t>(listing.door)));
  }
  Run(kPublish, std::move(arguments),
      [done = std::move(done)](const absl::StatusOr<redis::Reply>& reply) mutable {
        if (!reply.ok()) return done(reply.status());
        std::vector<bool> lost;
        lost.reserve(reply->elements.size());
        for (const redis::Reply& flag : reply->elements) lost.push_back(flag.integer == 1);
        done(std::move(lost));
      });
}

void Directory::Bequeath(const Listing& listing, const std::string& heir, const Bequest& bequest,
                         Done<absl::Status> done) {
  Run(kBequeath,
      {listing.topic, listing.slot, heir, bequest.note, absl::StrCat(bequest.rounds_begun),
       absl::StrCat(bequest.players)},
      [done = std::move(done)](const absl::StatusOr<redis::Reply>& reply) mutable {
        done(reply.status());
      });
}

void Directory::Run(absl::string_view script, std::vector<std::string> arguments,
                    Done<absl::StatusOr<redis::Reply>> done) {
  Job job{absl::StrCat(kPrelude, script), std::move(arguments), std::move(done)};
  if (!jobs_.Submit({}, job)) job.done(Refuse(REASON_BUSY, "too many searches for rooms wait"));
}

void Directory::RunBatch(std::vector<Job>& jobs) {
  const std::string lease_ms = absl::StrCat(absl::ToInt64Milliseconds(roster::kLease));
  absl::StatusOr<redis::Reply> reply = redis::Reply();
  for (Job& job : jobs) {
    std::vector<absl::string_view> command = {"EVAL",   job.script, "0", roster::kNodeKeyPrefix,
                                              lease_ms, node_id_};
    command.insert(command.end(), job.arguments.begin(), job.arguments.end());
    // In an outage the whole batch waits for one timeout, not for one each.
    if (!absl::IsUnavailable(reply.status())) reply = redis_.Command(command);
    loop_.Post([done = std::move(job.done), reply]() mutable { done(std::move(reply)); });
  }
}

}  // namespace madang::room
