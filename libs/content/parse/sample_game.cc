#include "libs/content/parse/source.h"

namespace madang::content {

std::vector<Source> SampleGame() {
  return {
#include "content/sample.inc"
  };
}

}  // namespace madang::content
