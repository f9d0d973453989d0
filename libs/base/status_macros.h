// Early returns for absl::Status and absl::StatusOr, which Abseil itself does not ship.

#pragma once

#include <absl/status/status.h>
#include <absl/status/statusor.h>

#include <utility>

#define RETURN_IF_ERROR(expression)                                     \
  do {                                                                  \
    if (absl::Status macro_status = (expression); !macro_status.ok()) { \
      return macro_status;                                              \
    }                                                                   \
  } while (false)

// ASSIGN_OR_RETURN(const Quest* quest, FindQuest(id));
#define ASSIGN_OR_RETURN(target, expression) \
  MADANG_ASSIGN_OR_RETURN(MADANG_JOIN(macro_result_, __COUNTER__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` is a declaration.
#define MADANG_ASSIGN_OR_RETURN(result, target, expression) \
  auto result = (expression);                               \
  if (!result.ok()) return std::move(result).status();      \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define MADANG_JOIN(a, b) MADANG_JOIN_TOKENS(a, b)
#define MADANG_JOIN_TOKENS(a, b) a##b
