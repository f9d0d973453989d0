#include "libs/auth/tokens.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include "libs/auth/jwt.h"
#include "libs/auth/keys.h"
#include "libs/base/periodic.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/telemetry/log.h"

namespace madang::auth {
namespace {

constexpr absl::Duration kOwnTokenLifetime = absl::Hours(1);
constexpr size_t kMaxVerified = 1024;

}  // namespace

absl::StatusOr<std::shared_ptr<const Tokens>> Tokens::Open(const std::filesystem::path& keys_dir) {
  RETURN_IF_ERROR(LoadOrCreateKeys(keys_dir).status());
  std::shared_ptr<Tokens> tokens(new Tokens(std::filesystem::absolute(keys_dir)));
  RETURN_IF_ERROR(tokens->Refresh());
  tokens->poller_ =
      RunEvery(kKeyPollPeriod, [self = tokens.get(), last = absl::Status()]() mutable {
        const absl::Status status = self->Refresh();
        if (!status.ok() && status != last) {
          Log(LogLevel::kWarning, "keeping the keys last read", {{"cause", status}});
        }
        last = status;
      });
  return tokens;
}

std::string Tokens::ForPlayer(const PlayerId& player, absl::Time expires, absl::Time issued) const {
  return EncodeJwt({Role::kPlayer, player.value(), expires, issued}, ring()->keys.front());
}

absl::StatusOr<std::string> Tokens::ForService(const ServiceGrant& grant) const {
  RETURN_IF_ERROR(CheckIdText("the service's name", grant.name));
  if (absl::StartsWith(grant.name, kOwnNamePrefix)) {
    return Refuse(REASON_INVALID_ARGUMENT, "names that start with \"", kOwnNamePrefix,
                  "\" belong to Madang's own services");
  }
  const Role role = grant.read_only ? Role::kReader : Role::kWriter;
  return EncodeJwt({role, grant.name, grant.expires, absl::Now()}, ring()->keys.front());
}

std::string Tokens::ForOwn(OwnService service, absl::Time now) const {
  const std::lock_guard lock(mutex_);
  OwnToken& token = own_[service];
  if (now >= token.renew_at) {
    const bool quest = service == OwnService::kQuest;
    token.text = EncodeJwt({.role = quest ? Role::kQuestService : Role::kWriter,
                            .name = absl::StrCat(kOwnNamePrefix, quest ? "quest" : "room"),
                            .expires = now + kOwnTokenLifetime,
                            .issued = now},
                           ring_->keys.front());
    token.renew_at = now + kOwnTokenLifetime / 3;
  }
  return token.text;
}

absl::StatusOr<Caller> Tokens::Verify(absl::string_view token, absl::Time now) const {
  if (token.empty()) return Refuse(REASON_TOKEN_MISSING, "the call has no bearer token");
  ASSIGN_OR_RETURN(Caller caller, Decode(token));
  RETURN_IF_ERROR(caller.CheckValidAt(now));
  return caller;
}

absl::StatusOr<Caller> Tokens::VerifyBearer(absl::string_view header) const {
  const absl::string_view token = BearerToken(header);
  if (!token.empty()) return Verify(token);
  return Refuse(REASON_TOKEN_MISSING, "the call needs the header `authorization: Bearer TOKEN`");
}

std::shared_ptr<const KeyRing> Tokens::ring() const {
  const std::lock_guard lock(mutex_);
  return ring_;
}

absl::StatusOr<Caller> Tokens::Decode(absl::string_view token) const {
  std::shared_ptr<const KeyRing> used;
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = verified_.find(token); found != verified_.end()) return found->second;
    used = ring_;
  }
  absl::StatusOr<Caller> caller = DecodeJwt(token, *used);
  if (!caller.ok() && NamesNewKey(token, *used) && Refresh().ok()) {
    used = ring();
    caller = DecodeJwt(token, *used);
  }
  if (!caller.ok()) return caller;
  const std::lock_guard lock(mutex_);
  // Forgetting everything is cheap: the few tokens that make most calls are back at once.
  if (verified_.size() >= kMaxVerified) verified_.clear();
  if (used == ring_) verified_.emplace(token, *caller);
  return caller;
}

// A made-up token costs one look at the folder's entries at most.
bool Tokens::NamesNewKey(absl::string_view token, const KeyRing& ring) const {
  const std::optional<uint32_t> id = ClaimedKeyId(token);
  std::error_code unreadable;
  return id && *id > ring.keys.front().id &&
         std::filesystem::exists(KeyPath(folder_, *id), unreadable);
}

absl::Status Tokens::Refresh() const {
  const std::lock_guard refreshing(refresh_mutex_);
  ASSIGN_OR_RETURN(KeyFiles files, ReadKeyFiles(folder_));
  if (!files.empty() && files == files_) return absl::OkStatus();
  ASSIGN_OR_RETURN(KeyRing ring, ParseKeyFiles(files));
  files_ = std::move(files);
  const std::lock_guard lock(mutex_);
  ring_ = std::make_shared<const KeyRing>(std::move(ring));
  own_.clear();
  verified_.clear();
  return absl::OkStatus();
}

absl::string_view BearerToken(absl::string_view header) {
  constexpr absl::string_view kScheme = "bearer ";
  if (!absl::StartsWithIgnoreCase(header, kScheme)) return "";
  return absl::StripAsciiWhitespace(header.substr(kScheme.size()));
}

}  // namespace madang::auth
