#include "libs/crypto/crypto.h"

#include <absl/strings/escaping.h>
#include <gmock/gmock.h>

namespace madang::crypto {
namespace {

using ::testing::MatchesRegex;

// Stored fingerprints and device secrets depend on these bytes. The value is FIPS 180-2's example.
TEST(Sha256, GivesTheStandardDigest) {
  EXPECT_EQ(absl::BytesToHexString(Sha256("abc")),
            "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(RandomText, HasItsLengthAndDoesNotRepeat) {
  EXPECT_THAT(RandomId(), MatchesRegex("[0-9a-f]{16}"));
  EXPECT_THAT(RandomSecret(), MatchesRegex("[0-9a-f]{64}"));
  EXPECT_NE(RandomId(), RandomId());
  EXPECT_NE(RandomSecret(), RandomSecret());
}

}  // namespace
}  // namespace madang::crypto
