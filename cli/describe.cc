#include "cli/describe.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>

#include <vector>

#include "libs/base/times.h"

namespace madang::cli {
namespace {

namespace iv = inventory::v1;
namespace qv = quest::v1;
namespace sv = support::v1;

std::string When(const google::protobuf::Timestamp& time) { return SpellTime(FromTimestamp(time)); }

// "ACTION_KIND_RESET_DEVICE" reads "reset device".
std::string Words(const std::string& name, absl::string_view prefix) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(absl::StripPrefix(name, prefix)), {{"_", " "}});
}

std::string Line(absl::string_view label, absl::string_view text) {
  return absl::StrFormat("  %-10s %s\n", label, text);
}

std::string ItemName(int32_t id, const content::Content* content) {
  if (ItemId(id) == kMoney) return "money";
  const auto* item = content == nullptr ? nullptr : content->FindItem(ItemId(id));
  if (item == nullptr || item->name().empty()) return absl::StrCat("item ", id);
  return absl::StrCat(item->name(), " (item ", id, ")");
}

std::string Items(absl::string_view label,
                  const google::protobuf::RepeatedPtrField<iv::ItemCount>& items,
                  const content::Content* content) {
  std::string lines = items.empty() ? Line(label, "empty") : "";
  for (const iv::ItemCount& item : items) {
    lines += Line(lines.empty() ? label : "",
                  absl::StrCat(item.count(), " x ", ItemName(item.item_id(), content)));
  }
  return lines;
}

std::string StandingOf(const sv::Account& account) {
  if (account.erasure() == sv::ERASURE_STATE_FINISHED) return "erased";
  if (account.erasure() == sv::ERASURE_STATE_BEGUN) return "partly erased: run the erasure again";
  if (!account.has_ban()) return "may play";
  const sv::Ban& ban = account.ban();
  return absl::StrCat("banned ", ban.has_end_time() ? "until " + When(ban.end_time()) : "for good",
                      ": ", ban.reason());
}

std::string GoalOf(const qv::GoalProgress& goal) {
  const std::string target =
      goal.kind() == qv::GOAL_KIND_CUSTOM ? goal.event_name() : absl::StrCat(goal.target_id());
  return absl::StrCat(Words(GoalKind_Name(goal.kind()), "GOAL_KIND_"), " ", target, ": ",
                      goal.count(), "/", goal.required());
}

std::string StateOf(const qv::QuestProgress& quest) {
  if (quest.state() == qv::QUEST_STATE_UNSPECIFIED) return "[never accepted]";
  std::vector<std::string> parts = {Words(QuestState_Name(quest.state()), "QUEST_STATE_")};
  if (quest.times_completed() > 0)
    parts.push_back(absl::StrCat("done ", quest.times_completed(), "x"));
  if (quest.state() != qv::QUEST_STATE_COMPLETED) {
    for (const qv::GoalProgress& goal : quest.goals()) parts.push_back(GoalOf(goal));
  }
  return absl::StrCat("[", absl::StrJoin(parts, ", "), "]");
}

// Who made a change, and why.
std::string Signature(const auto& change) {
  return absl::StrCat(", by ", change.actor(), change.reason().empty() ? "" : ": ",
                      change.reason());
}

}  // namespace

std::string Describe(const sv::Account& account) {
  std::string lines = Line("standing", StandingOf(account));
  if (!account.exists() && account.erasure() == sv::ERASURE_STATE_UNSPECIFIED) {
    lines += Line("note", "this id has never logged in, joined a room or been issued a token");
  }
  if (!account.name().empty()) lines += Line("name", account.name());
  if (account.has_map_id()) lines += Line("last map", absl::StrCat(account.map_id()));
  if (account.has_device()) {
    lines += Line("device", account.has_last_login_time()
                                ? "last used " + When(account.last_login_time())
                                : "not used yet");
  }
  if (account.has_reset_time()) lines += Line("reset", When(account.reset_time()));
  return lines;
}

std::string Describe(const sv::Action& action) {
  return absl::StrCat(
      "  ", When(action.time()), "  ", Words(ActionKind_Name(action.kind()), "ACTION_KIND_"), " ",
      action.player_id(), action.has_end_time() ? " until " + When(action.end_time()) : "",
      Signature(action), "\n");
}

std::string Describe(const qv::QuestProgress& quest) {
  return Line(absl::StrCat(quest.quest_id()), absl::StrCat(quest.title(), " ", StateOf(quest)));
}

std::string Describe(const qv::QuestAction& action) {
  return absl::StrCat("  ", When(action.time()), "  quest ", action.after().quest_id(), " from ",
                      StateOf(action.before()), " to ", StateOf(action.after()), Signature(action),
                      "\n");
}

std::string Describe(const iv::Inventory& inventory, const content::Content* content) {
  std::string lines =
      Line("level", absl::StrCat(inventory.level(), " (", inventory.exp(), " exp)")) +
      Line("money", absl::StrCat(inventory.money()));
  for (const int32_t item : inventory.worn()) lines += Line("worn", ItemName(item, content));
  return lines + Items("bag", inventory.items(), content) +
         Items("mail", inventory.mail(), content);
}

std::string Describe(const iv::LedgerEntry& entry, const content::Content* content) {
  std::string what =
      entry.account() == iv::ACCOUNT_EXP ? "exp" : ItemName(entry.item_id(), content);
  if (entry.account() == iv::ACCOUNT_WORN) what += " worn";
  if (entry.account() == iv::ACCOUNT_MAIL) what += " in the mail";
  return absl::StrFormat("  %s  %+d %s%s%s\n", When(entry.time()), entry.delta(), what,
                         Signature(entry),
                         entry.request_id().empty() ? "" : " [" + entry.request_id() + "]");
}

}  // namespace madang::cli
