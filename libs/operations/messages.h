// What the loader found, as the OperationsService says it.

#pragma once

#include <google/protobuf/repeated_ptr_field.h>

#include <span>

#include "libs/content/analysis/quest_graph.h"
#include "libs/content/parse/diagnostic.h"
#include "madang/operations/v1/operations_service.pb.h"

namespace madang::operations {

using Faults = google::protobuf::RepeatedPtrField<v1::Fault>;

Faults ToFaults(std::span<const content::Diagnostic> diagnostics);
content::Diagnostic ToDiagnostic(const v1::Fault& fault);

// Keeps one of each, by file and line.
void MergeFaults(const Faults& more, Faults& all);

v1::QuestLink ToQuestLink(const content::QuestNode& quest);

}  // namespace madang::operations
