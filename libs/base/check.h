// Always-on checks for bugs. No input may be able to trip one: bad input gets a refusal.

#pragma once

namespace madang {

[[noreturn]] void CheckFailed(const char* condition, const char* file, int line);

}  // namespace madang

#define CHECK(condition) \
  ((condition) ? static_cast<void>(0) : ::madang::CheckFailed(#condition, __FILE__, __LINE__))
