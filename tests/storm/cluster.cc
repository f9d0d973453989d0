#include "tests/storm/cluster.h"

#include <functional>
#include <utility>

#include "libs/redis/connection.h"
#include "tests/stack/madang.h"
#include "tests/stack/must.h"
#include "tests/stack/stores.h"

namespace madang::storm {
namespace {

using local::Service;
using test::Must;

int PortOf(const local::ServiceProcess& process, Service service) {
  return local::GrpcPort(process.first_port(), service);
}

}  // namespace

Site::Site(local::Stack& stack)
    : inventory_process(*Must(stack.AddReplica(Service::kInventory))),
      to_inventory(PortOf(inventory_process, Service::kInventory)),
      between(PortOf(inventory_process, Service::kInventory)),
      quest_process(
          *Must(stack.AddReplica(Service::kQuest, {"--inventory-address", between.address()}))),
      to_quest(PortOf(quest_process, Service::kQuest)),
      inventory(to_inventory.address(), Must(stack.ServiceToken())),
      quests(to_quest.address(), Must(stack.ServiceToken())) {}

Cluster::Cluster()
    : stack_(test::StartStack({.data = folder_.path(),
                               .content = {test::SourceDir() / "tests/data/storm"},
                               .services = {},
                               .flags = {"--log-level", "error"}})),
      sites_{Site(*stack_), Site(*stack_)} {}

std::string Cluster::Strike(int number, std::mt19937& random) {
  Site& site = sites_[random() % sites_.size()];
  const auto flush_redis = [&] {
    redis::Connection redis(Must(redis::ParseAddress(stack_->redis().address())));
    // A flush alone would spare the subscriptions.
    Must(redis.Command({"FLUSHALL"}));
    Must(redis.Command({"CLIENT", "KILL", "TYPE", "pubsub"}));
  };
  const std::pair<const char*, std::function<void()>> faults[] = {
      {"inventory's replies lost", [&] { site.to_inventory.LoseReplies(); }},
      {"quest killed", [&] { site.quest_process.Kill(); }},
      {"replies between the services lost", [&] { site.between.LoseReplies(); }},
      {"PostgreSQL killed", [&] { stack_->postgres().Kill(); }},
      {"Redis flushed", flush_redis},
      {"inventory killed", [&] { site.inventory_process.Kill(); }},
      {"quest's replies lost", [&] { site.to_quest.LoseReplies(); }},
      {"PostgreSQL restarted", [&] { stack_->postgres().Stop(); }},
      {"Redis killed", [&] { stack_->redis().Kill(); }},
      {"a site restarted", [&] { site.inventory_process.Stop(), site.quest_process.Stop(); }},
      {"everything killed", [&] { std::ranges::for_each(stack_->parts(), &local::Part::Kill); }},
  };
  const auto& [name, cause] = faults[number % std::size(faults)];
  cause();
  Must(stack_->postgres().Start());
  Must(stack_->redis().Start());
  for (Site& each : sites_) {
    Must(each.inventory_process.Start());
    Must(each.quest_process.Start());
  }
  return name;
}

void Cluster::StrandClaims() {
  for (Site& site : sites_) site.between.LoseReplies(1'000'000);
}

void Cluster::Calm() {
  for (Site& site : sites_) {
    for (Proxy* proxy : {&site.to_inventory, &site.between, &site.to_quest}) proxy->Calm();
  }
}

std::string Cluster::Sql(const std::string& sql) {
  return Must(test::Sql(stack_->postgres().address(), sql));
}

process::Finished Cluster::Audit() { return test::RunMadang({"audit", "--data", folder_.path()}); }

}  // namespace madang::storm
