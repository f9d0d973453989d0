#include "cli/operator.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <iostream>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/operations/messages.h"
#include "libs/rpc/client.h"

namespace madang::cli {
namespace {

namespace v1 = operations::v1;
using local::Service;
using Stub = v1::OperationsService::Stub;

// Longer than a coordinator takes when a node hangs at every step.
constexpr absl::Duration kTimeout = absl::Minutes(2);

std::string Describe(const v1::Node& node) {
  std::string line = absl::StrFormat("%-9s  %s  %-21s  runs %s", node.service(), node.id(),
                                     node.address(), node.content_version());
  if (node.has_hosting()) absl::StrAppend(&line, "  players ", node.hosting().players());
  if (node.draining()) absl::StrAppend(&line, "  draining");
  return line;
}

void Print(const v1::NodeContent& entry) {
  std::cout << Describe(entry.node());
  if (!entry.disk_version().empty() && entry.disk_version() != entry.node().content_version()) {
    std::cout << "  has " << entry.disk_version() << " on disk";
  }
  if (!entry.failure().empty()) std::cout << "  failed: " << entry.failure();
  std::cout << '\n';
}

void Print(const operations::Faults& faults) {
  for (const v1::Fault& fault : faults) {
    std::cout << operations::ToDiagnostic(fault).ToString() << '\n';
  }
}

}  // namespace

absl::StatusOr<Operator> Operator::Connect(const Remote& remote) {
  Operator found;
  ASSIGN_OR_RETURN(found.token_, remote.FindToken());
  absl::Status failure;
  for (const Service service : {Service::kRoom, Service::kQuest, Service::kInventory}) {
    const auto channel = remote.Connect(service);
    if (!channel.ok()) {
      failure.Update(channel.status());
      continue;
    }
    found.stub_ = v1::OperationsService::NewStub(*channel);
    const auto listed = rpc::Call(*found.stub_, &Stub::ListNodes, {}, found.token_);
    if (listed.ok()) {
      found.listed_ = *listed;
      return found;
    }
    if (!absl::IsUnavailable(listed.status())) return listed.status();
    // What a node said is worth more than the silence of a service that is not there.
    failure = listed.status();
  }
  return failure;
}

bool Operator::PrintNodes() const {
  for (const v1::Node& node : listed_.nodes()) std::cout << Describe(node) << '\n';
  if (listed_.content_mismatch()) {
    std::cout << "the nodes run different versions of the content: run `madang reload`\n";
  }
  return !listed_.content_mismatch();
}

absl::StatusOr<bool> Operator::Check() const {
  ASSIGN_OR_RETURN(const auto found, rpc::Call(*stub_, &Stub::CheckContent, {}, token_, kTimeout));
  Print(found.faults());
  bool ready = !found.disk_version().empty();
  for (const v1::NodeContent& entry : found.nodes()) {
    Print(entry);
    ready &= entry.disk_version() == found.disk_version();
  }
  std::cout << (ready ? "content " + found.disk_version() + " can be reloaded\n"
                      : "a reload would be refused\n");
  return ready;
}

absl::StatusOr<bool> Operator::Reload() const {
  const auto done = rpc::Call(*stub_, &Stub::ReloadContent, {}, token_, kTimeout);
  if (ReasonOf(done.status()) == REASON_CONTENT_BROKEN) {
    // The refusal had room for only the first errors.
    ASSIGN_OR_RETURN(const auto all, rpc::Call(*stub_, &Stub::CheckContent, {}, token_, kTimeout));
    Print(all.faults());
    return Refuse(REASON_CONTENT_BROKEN, "the content has errors, so nothing was reloaded");
  }
  RETURN_IF_ERROR(done.status());
  Print(done->faults());
  for (const v1::NodeContent& entry : done->nodes()) Print(entry);
  std::cout << "content " << done->version()
            << (!done->complete() ? " does not run on every node: reload again"
                : done->changed() ? " is live"
                                  : " was already live")
            << std::endl;
  return done->complete();
}

}  // namespace madang::cli
