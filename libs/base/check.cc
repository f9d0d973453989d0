#include "libs/base/check.h"

#include <cstdio>
#include <cstdlib>

namespace madang {

void CheckFailed(const char* condition, const char* file, int line) {
  std::fprintf(stderr, "%s:%d: check failed: %s\n", file, line, condition);
  std::abort();
}

}  // namespace madang
