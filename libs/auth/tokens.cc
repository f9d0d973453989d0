#include "libs/auth/tokens.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include "libs/auth/jwt.h"
#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"

namespace madang::auth {
namespace {

constexpr absl::string_view kOwnNamePrefix = "madang/";
constexpr absl::Duration kOwnTokenLifetime = absl::Hours(1);
constexpr size_t kMaxVerified = 8192;

}  // namespace

absl::StatusOr<std::shared_ptr<const Tokens>> Tokens::Open(const std::filesystem::path& keys_dir) {
  ASSIGN_OR_RETURN(std::vector<Key> keys, LoadOrCreateKeys(keys_dir));
  return std::make_shared<const Tokens>(std::move(keys));
}

Tokens::Tokens(std::vector<Key> keys) : keys_(std::move(keys)) { CHECK(!keys_.empty()); }

std::string Tokens::ForPlayer(const PlayerId& player, absl::Time expires) const {
  return EncodeJwt({Role::kPlayer, player.value(), expires}, keys_.front());
}

absl::StatusOr<std::string> Tokens::ForService(const ServiceGrant& grant) const {
  RETURN_IF_ERROR(CheckIdText("the service's name", grant.name));
  if (absl::StartsWith(grant.name, kOwnNamePrefix)) {
    return Refuse(REASON_INVALID_ARGUMENT, "names that start with \"", kOwnNamePrefix,
                  "\" belong to Madang's own services");
  }
  return EncodeJwt({grant.read_only ? Role::kReader : Role::kWriter, grant.name, grant.expires},
                   keys_.front());
}

std::string Tokens::ForOwn(OwnService service, absl::Time now) const {
  const std::lock_guard lock(mutex_);
  OwnToken& token = own_[service];
  if (now >= token.renew_at) {
    const bool quest = service == OwnService::kQuest;
    token.text = EncodeJwt({.role = quest ? Role::kQuestService : Role::kWriter,
                            .name = absl::StrCat(kOwnNamePrefix, quest ? "quest" : "room"),
                            .expires = now + kOwnTokenLifetime},
                           keys_.front());
    token.renew_at = now + kOwnTokenLifetime / 3;
  }
  return token.text;
}

absl::StatusOr<Caller> Tokens::Verify(absl::string_view token, absl::Time now) const {
  if (token.empty()) return Refuse(REASON_TOKEN_MISSING, "the call has no bearer token");
  ASSIGN_OR_RETURN(Caller caller, Decode(token));
  RETURN_IF_ERROR(caller.CheckNotExpired(now));
  return caller;
}

absl::StatusOr<Caller> Tokens::VerifyBearer(absl::string_view header) const {
  constexpr absl::string_view kScheme = "bearer ";
  if (!absl::StartsWithIgnoreCase(header, kScheme)) {
    return Refuse(REASON_TOKEN_MISSING, "the call needs the header `authorization: Bearer TOKEN`");
  }
  return Verify(absl::StripAsciiWhitespace(header.substr(kScheme.size())));
}

absl::StatusOr<Caller> Tokens::Decode(absl::string_view token) const {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = verified_.find(token); found != verified_.end()) return found->second;
  }
  ASSIGN_OR_RETURN(Caller caller, DecodeJwt(token, keys_));
  const std::lock_guard lock(mutex_);
  // Forgetting everything is cheap: the few tokens that make most calls are back at once.
  if (verified_.size() >= kMaxVerified) verified_.clear();
  verified_.emplace(token, caller);
  return caller;
}

}  // namespace madang::auth
