#include "libs/operations/messages.h"

#include <absl/strings/escaping.h>

#include <set>
#include <string>
#include <vector>

#include "libs/content/parse/source.h"

namespace madang::operations {
namespace {

// A file's name can be any bytes, and one that is not UTF-8 would spoil the whole message.
std::string AsText(const std::string& bytes) {
  return content::IsStorableText(bytes) ? bytes : absl::CHexEscape(bytes);
}

}  // namespace

Faults ToFaults(std::span<const content::Diagnostic> diagnostics) {
  Faults faults;
  for (const content::Diagnostic& diagnostic : diagnostics) {
    v1::Fault& fault = *faults.Add();
    fault.set_severity(diagnostic.severity == content::Severity::kError ? v1::SEVERITY_ERROR
                                                                        : v1::SEVERITY_WARNING);
    fault.set_file(AsText(diagnostic.file));
    fault.set_line(diagnostic.line);
    fault.set_cause(AsText(diagnostic.cause));
  }
  return faults;
}

content::Diagnostic ToDiagnostic(const v1::Fault& fault) {
  return {.file = fault.file(),
          .line = fault.line(),
          .severity = fault.severity() == v1::SEVERITY_ERROR ? content::Severity::kError
                                                             : content::Severity::kWarning,
          .cause = fault.cause()};
}

void MergeFaults(const Faults& more, Faults& all) {
  std::set<content::Diagnostic> merged;
  for (const v1::Fault& fault : all) merged.insert(ToDiagnostic(fault));
  for (const v1::Fault& fault : more) merged.insert(ToDiagnostic(fault));
  all = ToFaults(std::vector(merged.begin(), merged.end()));
}

v1::QuestLink ToQuestLink(const content::QuestNode& quest) {
  v1::QuestLink link;
  link.set_quest_id(quest.id.value());
  link.set_title(quest.title);
  link.set_min_level(quest.min_level);
  for (const QuestId id : quest.prerequisites) link.add_prerequisites(id.value());
  for (const content::QuestNode::Giver& npc : quest.givers) {
    v1::QuestGiver& giver = *link.add_givers();
    giver.set_npc_id(npc.id.value());
    giver.set_name(npc.name);
  }
  link.set_enabled(quest.enabled);
  link.set_why_not(quest.why_not);
  return link;
}

}  // namespace madang::operations
