#include "tests/storm/model.h"

#include <absl/strings/str_join.h>

#include "libs/base/refusal.h"
#include "tests/storm/game.h"

namespace madang::storm {
namespace {

using inventory::v1::LedgerEntry;
using test::Must;

bool LeavesItOpen(Reason reason) {
  return reason == REASON_UNAVAILABLE || reason == REASON_BUSY || reason == REASON_QUEST_CLAIMING;
}

// The requests are well formed and have ids of their own.
bool IsNeverDeserved(Reason reason) {
  return reason == REASON_INTERNAL || reason == REASON_INVALID_ARGUMENT ||
         reason == REASON_REQUEST_ID_REUSED;
}

std::string InWords(Sums sums) {
  std::erase_if(sums, [](const auto& sum) { return sum.second == 0; });
  return absl::StrJoin(sums, ", ", absl::PairFormatter(": "));
}

// Calls `visit` with each balance's account, item and count.
void ForEachBalance(const Inventory& inventory, const auto& visit) {
  visit(inventory::v1::ACCOUNT_EXP, 0, inventory.exp());
  visit(inventory::v1::ACCOUNT_BAG, test::kGold, inventory.money());
  for (const int32_t item : inventory.worn()) visit(inventory::v1::ACCOUNT_WORN, item, 1);
  for (const auto& item : inventory.items()) {
    visit(inventory::v1::ACCOUNT_BAG, item.item_id(), item.count());
  }
  for (const auto& item : inventory.mail()) {
    visit(inventory::v1::ACCOUNT_MAIL, item.item_id(), item.count());
  }
}

std::string Balance(inventory::v1::Account account, int32_t item) {
  return absl::StrCat(Account_Name(account), " ", item);
}

Sums StoredSums(const std::string& player, const Inventory& inventory, const Site& site) {
  Sums sums;
  ForEachBalance(inventory, [&](auto account, int32_t item, int64_t count) {
    sums[account == inventory::v1::ACCOUNT_EXP ? "exp" : Item(item)] += count;
  });
  for (const auto& [item, count] : kKit) sums[Item(item)] -= count;
  const auto log = Must(site.quests.List(player));
  for (const quest::v1::QuestProgress& quest : log.quests()) {
    const int32_t id = quest.quest_id();
    sums[OfQuest(id, "completed")] = quest.times_completed();
    if (id == kFavour) continue;
    sums[OfQuest(id, "open")] = quest.state() == quest::v1::QUEST_STATE_ACTIVE ||
                                quest.state() == quest::v1::QUEST_STATE_READY;
    if (id == kTally) sums[OfQuest(id, "kills")] = quest.goals(0).count();
  }
  return sums;
}

}  // namespace

std::string Item(int32_t id) { return absl::StrCat("item ", id); }
std::string OfQuest(int32_t id, const char* what) { return absl::StrCat("quest ", id, " ", what); }

size_t Model::Add(Request request) {
  const std::lock_guard lock(mutex_);
  if (request.method == "ErasePlayer") doomed_.insert(request.player);
  records_.push_back({std::move(request)});
  return records_.size() - 1;
}

size_t Model::size() const {
  const std::lock_guard lock(mutex_);
  return records_.size();
}

bool Model::Send(size_t number, const Site& site) {
  std::unique_lock lock(mutex_);
  const auto send = records_[number].request.send;
  lock.unlock();
  const absl::StatusOr<Told> told = send(site);
  lock.lock();
  Record& record = records_[number];
  if (LeavesItOpen(ReasonOf(told.status()))) {
    ++figures_.unanswered;
    record.went_unanswered = true;
    return false;
  }
  ++figures_.answered;
  Settle(record, told);
  return true;
}

void Model::Settle(Record& record, const absl::StatusOr<Told>& told) {
  const Request& request = record.request;
  const Reason reason = ReasonOf(told.status());
  const std::string answer =
      told.ok() ? "applied " + told->receipt : std::string(ReasonName(reason));
  const std::string subject = absl::StrCat(request.player, "'s ", request.method, " ", request.id);
  if (IsNeverDeserved(reason)) violations_.push_back(subject + ": " + told.status().ToString());
  if (told.ok() && told->inventory) Saw(request.player, *told->inventory);
  if (record.answer) {
    if (!doomed_.contains(request.player)) Expect("a repeat of " + subject, *record.answer, answer);
    return;
  }
  record.answer = answer;
  ++(told.ok() ? figures_.applied[request.method] : figures_.refused);
  if (!told.ok()) return;
  if (told->replayed && record.went_unanswered) ++figures_.lost_after_commit;
  for (const auto& [player, sums] : request.effect) {
    for (const auto& [what, count] : sums) sums_[player][what] += count;
  }
}

std::vector<size_t> Model::Unsettled() const {
  const std::lock_guard lock(mutex_);
  std::vector<size_t> numbers;
  for (size_t number = 0; number < records_.size(); ++number) {
    if (!records_[number].answer) numbers.push_back(number);
  }
  return numbers;
}

void Model::Saw(const std::string& player, const Inventory& inventory) {
  Sums balances;
  ForEachBalance(inventory, [&](auto account, int32_t item, int64_t count) {
    balances[Balance(account, item)] = count;
  });
  const std::string words = InWords(std::move(balances));
  const std::lock_guard lock(mutex_);
  const std::string& first = inventories_[player].emplace(inventory.version(), words).first->second;
  Expect(absl::StrCat(player, " at version ", inventory.version()), first, words);
}

int64_t Model::SumOf(const std::string& player, const std::string& what) const {
  const std::lock_guard lock(mutex_);
  const auto sums = sums_.find(player);
  return sums != sums_.end() && sums->second.contains(what) ? sums->second.at(what) : 0;
}

void Model::Verify(const std::string& player, const Site& site) {
  const Inventory inventory = Must(site.inventory.Get(player));
  const std::lock_guard lock(mutex_);
  if (doomed_.contains(player)) {
    Expect(player + "'s quests, erased", "", site.quests.Log(player));
    Inventory nothing;
    nothing.set_level(1);
    nothing.set_version(inventory.version());
    return Expect(player + ", erased", nothing.ShortDebugString(), inventory.ShortDebugString());
  }
  Saw(player, inventory);
  Expect(player + "'s sums", InWords(sums_[player]), InWords(StoredSums(player, inventory, site)));
  if (sums_[player][OfQuest(kOnce, "completed")] > 1) {
    violations_.push_back(player + " was paid again for a quest that does not repeat");
  }
  VerifyHistory(player, site);
}

// Every inventory that anyone was shown must be one that the ledger passed through.
void Model::VerifyHistory(const std::string& player, const Site& site) {
  std::vector<LedgerEntry> entries;
  std::string token;
  do {
    const auto page = Must(site.inventory.Ledger(player, /*size=*/100, token));
    entries.insert(entries.end(), page.entries().begin(), page.entries().end());
    token = page.next_page_token();
  } while (!token.empty());

  Sums balances;
  for (const auto& [version, shown] : inventories_[player]) {
    if (version == 0) continue;  // The starting kit, shown before it is stored.
    for (; !entries.empty() && entries.back().version() <= version; entries.pop_back()) {
      const LedgerEntry& entry = entries.back();
      balances[Balance(entry.account(), entry.item_id())] += entry.delta();
    }
    Expect(absl::StrCat(player, "'s ledger at version ", version), shown, InWords(balances));
  }
}

void Model::Expect(const std::string& subject, const std::string& told, const std::string& found) {
  if (told == found) return;
  violations_.push_back(absl::StrCat(subject, ": told [", told, "], and then [", found, "]"));
}

Model::Figures Model::figures() const {
  const std::lock_guard lock(mutex_);
  return figures_;
}

std::vector<std::string> Model::violations() const {
  const std::lock_guard lock(mutex_);
  return violations_;
}

}  // namespace madang::storm
