#include "libs/auth/issuer.h"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>

#include <array>
#include <vector>

#include "libs/base/ids.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::auth {
namespace {

constexpr int kMinRsaBits = 2048;
constexpr int kP256NumberBytes = 32;
constexpr size_t kMaxClaimBytes = 512;
constexpr size_t kMaxPrefixBytes = 32;

template <typename T>
std::unique_ptr<T, void (*)(T*)> Own(T* object, void (*release)(T*)) {
  return {object, release};
}

const unsigned char* BytesOf(absl::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

bool IsRsa(const EVP_PKEY* key) { return EVP_PKEY_is_a(key, "RSA") == 1; }

bool IsStrong(const EVP_PKEY* key) {
  if (IsRsa(key)) return EVP_PKEY_get_bits(key) >= kMinRsaBits;
  std::array<char, 64> curve{};
  return EVP_PKEY_get_group_name(key, curve.data(), curve.size(), nullptr) == 1 &&
         absl::string_view(curve.data()) == SN_X9_62_prime256v1;
}

// A JWT holds ECDSA's two numbers side by side, and OpenSSL wants them in DER.
std::string ToDer(absl::string_view signature) {
  if (std::ssize(signature) != 2 * kP256NumberBytes) return "";
  const auto pair = Own(ECDSA_SIG_new(), ECDSA_SIG_free);
  ECDSA_SIG_set0(pair.get(), BN_bin2bn(BytesOf(signature), kP256NumberBytes, nullptr),
                 BN_bin2bn(BytesOf(signature) + kP256NumberBytes, kP256NumberBytes, nullptr));
  std::string der(static_cast<size_t>(i2d_ECDSA_SIG(pair.get(), nullptr)), '\0');
  auto* out = reinterpret_cast<unsigned char*>(der.data());
  i2d_ECDSA_SIG(pair.get(), &out);
  return der;
}

}  // namespace

absl::StatusOr<Issuer> Issuer::Make(IssuerSettings settings) {
  if (settings.issuer.empty() || settings.audience.empty()) {
    return Refuse(REASON_INVALID_ARGUMENT, "an outside key needs an issuer and an audience");
  }
  RETURN_IF_ERROR(CheckText("the issuer", settings.issuer, kMaxClaimBytes));
  RETURN_IF_ERROR(CheckText("the audience", settings.audience, kMaxClaimBytes));
  RETURN_IF_ERROR(CheckText("the player prefix", settings.player_prefix, kMaxPrefixBytes));

  const std::string& pem = settings.public_key;
  const auto text = Own(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free_all);
  Issuer issuer;
  if (!absl::StrContains(pem, "PRIVATE KEY")) {
    issuer.key_ = Own(PEM_read_bio_PUBKEY(text.get(), nullptr, nullptr, nullptr), EVP_PKEY_free);
  }
  const bool usable = issuer.key_ != nullptr && IsStrong(issuer.key_.get());
  ERR_clear_error();
  if (!usable) {
    return Refuse(REASON_INVALID_ARGUMENT, "the key must be a PEM \"PUBLIC KEY\": RSA of ",
                  kMinRsaBits, " bits or more, or EC on P-256");
  }
  issuer.settings_ = std::move(settings);
  return issuer;
}

absl::StatusOr<Issuer> Issuer::Parse(absl::string_view text) {
  std::vector<absl::string_view> lines = absl::StrSplit(text, absl::MaxSplits('\n', 3));
  if (lines.size() != 4 || !absl::ConsumePrefix(&lines[0], "issuer=") ||
      !absl::ConsumePrefix(&lines[1], "audience=") ||
      !absl::ConsumePrefix(&lines[2], "player_prefix=")) {
    return Refuse(REASON_INVALID_ARGUMENT, "`madang keys trust` did not write it");
  }
  return Make(
      {std::string(lines[0]), std::string(lines[1]), std::string(lines[2]), std::string(lines[3])});
}

std::string Issuer::Serialize() const {
  return absl::StrCat("issuer=", settings_.issuer, "\naudience=", settings_.audience,
                      "\nplayer_prefix=", settings_.player_prefix, "\n", settings_.public_key);
}

absl::string_view Issuer::algorithm() const { return IsRsa(key_.get()) ? "RS256" : "ES256"; }

bool Issuer::HasSigned(absl::string_view text, absl::string_view signature) const {
  const std::string bytes = IsRsa(key_.get()) ? std::string(signature) : ToDer(signature);
  const auto digest = Own(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  const bool valid =
      EVP_DigestVerifyInit(digest.get(), nullptr, EVP_sha256(), nullptr, key_.get()) == 1 &&
      EVP_DigestVerify(digest.get(), BytesOf(bytes), bytes.size(), BytesOf(text), text.size()) == 1;
  // libpq would take what is left in this thread's queue for a failure of its own.
  ERR_clear_error();
  return valid;
}

}  // namespace madang::auth
