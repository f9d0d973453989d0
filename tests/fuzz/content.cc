// A whole content folder, through decoding, reading, every check and the reachability analysis.

#include <cstddef>
#include <cstdint>

#include "libs/base/check.h"
#include "libs/content/loader/load.h"
#include "tests/fuzz/bundle.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const madang::content::Loaded loaded = madang::content::LoadSources(
      madang::content::Unbundle({reinterpret_cast<const char*>(data), size}));
  CHECK((loaded.content != nullptr) == loaded.status().ok());
  if (loaded.content == nullptr) return 0;
  // Content travels to clients, and protobuf refuses text that is not UTF-8.
  CHECK(
      madang::content::v1::GameData().ParseFromString(loaded.content->data().SerializeAsString()));
  return 0;
}
