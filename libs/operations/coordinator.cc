#include "libs/operations/coordinator.h"

#include <absl/strings/str_cat.h>
#include <absl/time/clock.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/operations/messages.h"

namespace madang::operations {
namespace {

using Nodes = std::vector<v1::Node>;
using Prepared = std::vector<absl::StatusOr<v1::PrepareContentResponse>>;

// Long enough for a node that has died to leave the roster.
const absl::Duration kPatience = roster::kLease + absl::Seconds(2);
constexpr absl::Duration kPauseBetweenTries = absl::Milliseconds(400);

std::string NameOf(const v1::Node& node) {
  return absl::StrCat(node.service(), " at ", node.address());
}

absl::StatusOr<Nodes> Explained(absl::StatusOr<Nodes> nodes) {
  if (nodes.ok()) return nodes;
  return Refuse(REASON_UNAVAILABLE, "the nodes are listed in Redis, which does not answer (",
                nodes.status().message(), ")");
}

// One that is draining keeps what it runs: its files may be those of the release before.
absl::StatusOr<Nodes> Participants(roster::Roster& roster) {
  ASSIGN_OR_RETURN(Nodes nodes, Explained(roster.Everyone()));
  std::erase_if(nodes, [](const v1::Node& node) { return node.draining(); });
  return nodes;
}

// The first node is the lock: of two reloads at once, only one gets past it.
Prepared PrepareAll(const Peers& peers, std::span<const v1::Node> nodes) {
  v1::PrepareContentRequest request;
  request.set_coordinator_id(peers.own_id);
  Prepared answers = peers.Ask(nodes.first(1), &Stub::PrepareContent, request);
  if (!answers.front().ok()) return answers;
  std::ranges::move(peers.Ask(nodes.subspan(1), &Stub::PrepareContent, request),
                    std::back_inserter(answers));
  return answers;
}

absl::Status CheckAnswered(const Nodes& nodes, const Prepared& answers) {
  for (size_t index = 0; index < answers.size(); ++index) {
    const absl::Status& status = answers[index].status();
    if (status.ok()) continue;
    const Reason reason = ReasonOf(status);
    return Refuse(reason == REASON_UNKNOWN_NODE ? REASON_UNAVAILABLE : reason,
                  "nothing was reloaded, because of ", NameOf(nodes[index]), ": ",
                  status.message());
  }
  return absl::OkStatus();
}

absl::Status CheckClean(const Faults& faults) {
  int count = 0;
  std::string lines;
  for (const v1::Fault& fault : faults) {
    if (fault.severity() != v1::SEVERITY_ERROR) continue;
    ++count;
    absl::StrAppend(&lines, "\n", ToDiagnostic(fault).ToString());
  }
  if (count == 0) return absl::OkStatus();
  return Refuse(REASON_CONTENT_BROKEN, "nothing was reloaded: the content has ", count,
                count == 1 ? " error" : " errors", ", which CheckContent lists in full", lines);
}

absl::Status CheckAgreed(const Nodes& nodes, const Prepared& answers) {
  std::set<std::string> versions;
  std::string lines;
  for (size_t index = 0; index < nodes.size(); ++index) {
    versions.insert(answers[index]->version());
    absl::StrAppend(&lines, "\n", NameOf(nodes[index]), " has ", answers[index]->version());
  }
  if (versions.size() == 1) return absl::OkStatus();
  return Refuse(REASON_CONTENT_MISMATCH, "nothing was reloaded: the nodes' files differ", lines);
}

// The version that all the nodes hold, and its warnings.
absl::StatusOr<v1::ReloadContentResponse> Judge(const Nodes& nodes, const Prepared& answers) {
  RETURN_IF_ERROR(CheckAnswered(nodes, answers));
  v1::ReloadContentResponse response;
  for (const auto& answer : answers) MergeFaults(answer->faults(), *response.mutable_faults());
  RETURN_IF_ERROR(CheckClean(response.faults()));
  RETURN_IF_ERROR(CheckAgreed(nodes, answers));
  response.set_version(answers.front()->version());
  return response;
}

void CallOff(const Peers& peers, std::span<const v1::Node> nodes) {
  v1::FinishContentRequest request;
  request.set_coordinator_id(peers.own_id);
  peers.Ask(nodes, &Stub::FinishContent, request);
}

// Service by service. The roster's order puts inventory before quest and both before room, so a
// caller never names something new to a service that lacks it.
void SwapAll(const Peers& peers, const Nodes& nodes, v1::ReloadContentResponse& response) {
  v1::FinishContentRequest request;
  request.set_coordinator_id(peers.own_id);
  request.set_version(response.version());
  std::map<std::string, Nodes> services;
  for (const v1::Node& node : nodes) services[node.service()].push_back(node);
  for (const auto& [service, replicas] : services) {
    const auto answers = peers.Ask(replicas, &Stub::FinishContent, request);
    for (size_t index = 0; index < replicas.size(); ++index) {
      v1::NodeContent& entry = *response.add_nodes();
      *entry.mutable_node() = replicas[index];
      entry.set_disk_version(response.version());
      if (!answers[index].ok()) {
        entry.set_failure(std::string(answers[index].status().message()));
        continue;
      }
      entry.mutable_node()->set_content_version(response.version());
      if (answers[index]->changed()) response.set_changed(true);
    }
  }
}

// Those that are draining, and any that joined the roster meanwhile.
void AddBystanders(roster::Roster& roster, const Nodes& asked,
                   v1::ReloadContentResponse& response) {
  for (const v1::Node& node : roster.Exchange().value_or(Nodes())) {
    if (std::ranges::count(asked, node.id(), &v1::Node::id) > 0) continue;
    *response.add_nodes()->mutable_node() = node;
  }
}

absl::StatusOr<v1::ReloadContentResponse> TryReload(roster::Roster& roster, const Peers& peers,
                                                    const Nodes& nodes) {
  const Prepared answers = PrepareAll(peers, nodes);
  absl::StatusOr<v1::ReloadContentResponse> response = Judge(nodes, answers);
  if (!response.ok()) {
    CallOff(peers, std::span(nodes).first(answers.size()));
    return response;
  }
  SwapAll(peers, nodes, *response);
  AddBystanders(roster, nodes, *response);
  response->set_complete(std::ranges::all_of(response->nodes(), [&](const v1::NodeContent& entry) {
    return entry.node().draining() || entry.node().content_version() == response->version();
  }));
  return response;
}

bool MayPass(const absl::Status& status) {
  return ReasonOf(status) == REASON_BUSY || ReasonOf(status) == REASON_UNAVAILABLE;
}

}  // namespace

absl::StatusOr<v1::ListNodesResponse> ListAll(roster::Roster& roster) {
  ASSIGN_OR_RETURN(const Nodes nodes, Explained(roster.Exchange()));
  v1::ListNodesResponse response;
  std::set<std::string> versions;
  for (const v1::Node& node : nodes) {
    *response.add_nodes() = node;
    if (!node.draining()) versions.insert(node.content_version());
  }
  response.set_content_mismatch(versions.size() > 1);
  return response;
}

absl::StatusOr<v1::CheckContentResponse> CheckAll(roster::Roster& roster, const Peers& peers) {
  ASSIGN_OR_RETURN(v1::CheckContentResponse response, peers.stage.Run(v1::CheckContentRequest()));
  v1::NodeContent& own = *response.add_nodes();
  *own.mutable_node() = roster.self();
  own.set_disk_version(response.disk_version());

  Nodes others = Participants(roster).value_or(Nodes());
  std::erase_if(others, [&](const v1::Node& node) { return node.id() == peers.own_id; });
  const auto answers = peers.Ask(others, &Stub::CheckContent, v1::CheckContentRequest());
  for (size_t index = 0; index < others.size(); ++index) {
    v1::NodeContent& entry = *response.add_nodes();
    *entry.mutable_node() = others[index];
    if (!answers[index].ok()) {
      entry.set_failure(std::string(answers[index].status().message()));
      continue;
    }
    entry.set_disk_version(answers[index]->disk_version());
    MergeFaults(answers[index]->faults(), *response.mutable_faults());
  }
  return response;
}

absl::StatusOr<v1::ReloadContentResponse> ReloadAll(roster::Roster& roster, const Peers& peers) {
  const absl::Time give_up_at = absl::Now() + kPatience;
  while (true) {
    ASSIGN_OR_RETURN(const Nodes nodes, Participants(roster));
    if (std::ranges::count(nodes, peers.own_id, &v1::Node::id) == 0) {
      return Refuse(REASON_SHUTTING_DOWN, "this node is stopping: ask another");
    }
    absl::StatusOr<v1::ReloadContentResponse> response = TryReload(roster, peers, nodes);
    if (!MayPass(response.status()) || absl::Now() >= give_up_at) return response;
    absl::SleepFor(kPauseBetweenTries);
  }
}

}  // namespace madang::operations
