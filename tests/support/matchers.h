// Matchers for absl::Status and absl::StatusOr.

#pragma once

#include <absl/status/statusor.h>
#include <gmock/gmock.h>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::test {

inline const absl::Status& StatusOf(const absl::Status& status) { return status; }

template <typename T>
const absl::Status& StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

MATCHER(IsOk, "is OK") {
  *result_listener << StatusOf(arg);
  return StatusOf(arg).ok();
}

MATCHER_P(IsRefused, reason, absl::StrCat("is refused with ", ReasonName(reason))) {
  *result_listener << StatusOf(arg);
  return !StatusOf(arg).ok() && ReasonOf(StatusOf(arg)) == reason;
}

}  // namespace madang::test

#define EXPECT_OK(expression) EXPECT_THAT(expression, ::madang::test::IsOk())
#define ASSERT_OK(expression) ASSERT_THAT(expression, ::madang::test::IsOk())

#define ASSERT_OK_AND_ASSIGN(target, expression) \
  MADANG_ASSERT_OK_AND_ASSIGN(MADANG_JOIN(macro_result_, __COUNTER__), target, expression)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` is a declaration.
#define MADANG_ASSERT_OK_AND_ASSIGN(result, target, expression) \
  auto result = (expression);                                   \
  ASSERT_OK(result.status());                                   \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
