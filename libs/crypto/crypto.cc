#include "libs/crypto/crypto.h"

#include <absl/strings/escaping.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include "libs/base/check.h"

namespace madang::crypto {
namespace {

std::string RandomHex(int byte_count) {
  std::string bytes(byte_count, '\0');
  CHECK(RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), byte_count) == 1);
  return absl::BytesToHexString(bytes);
}

}  // namespace

std::string Sha256(absl::string_view bytes) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  CHECK(SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
               reinterpret_cast<unsigned char*>(digest.data())) != nullptr);
  return digest;
}

std::string RandomId() { return RandomHex(8); }

std::string RandomSecret() { return RandomHex(32); }

}  // namespace madang::crypto
