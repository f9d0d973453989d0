// Hashes and randomness, from OpenSSL. Thread-safe.

#pragma once

#include <absl/strings/string_view.h>

#include <cstddef>
#include <string>

namespace madang::crypto {

// The digest's 32 bytes.
std::string Sha256(absl::string_view bytes);

// 16 hexadecimal digits, for a name that no other process will choose.
std::string RandomId();

// 64 hexadecimal digits, for a key or a device secret.
std::string RandomSecret();

}  // namespace madang::crypto
