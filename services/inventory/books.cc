#include "services/inventory/books.h"

#include <utility>

#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "services/inventory/store.h"

namespace madang::inventory {
namespace {

// The locked players of one transaction, and what its commands have done to them so far.
class Group {
 public:
  explicit Group(const content::Content& content) : content_(content) {}

  absl::Status Load(postgres::Transaction& transaction, const std::vector<PlayerId>& players,
                    const std::vector<RequestKey>& requests) {
    LockPlayers(transaction, players);
    ASSIGN_OR_RETURN(belongings_, LoadBelongings(transaction, players));
    ASSIGN_OR_RETURN(outcomes_, LoadOutcomes(transaction, requests));
    return absl::OkStatus();
  }

  Result Run(const Command& command) {
    const RequestKey key{command.player, command.request_id};
    std::string fingerprint = Fingerprint(command.request);
    if (const auto earlier = outcomes_.find(key); earlier != outcomes_.end()) {
      if (earlier->second.fingerprint != fingerprint) {
        return {Refuse(REASON_REQUEST_ID_REUSED, "the request id was used for another request")};
      }
      return Answer(command, earlier->second, /*replayed=*/true);
    }
    Outcome outcome = Apply(command);
    Result result = Answer(command, outcome, /*replayed=*/false);
    if (result.stored) {
      outcome.fingerprint = std::move(fingerprint);
      outcomes_.emplace(key, std::move(outcome));
      new_outcomes_.push_back(key);
    }
    return result;
  }

  size_t posting_count() const { return postings_.size(); }

  void Save(postgres::Transaction& transaction) const {
    SavePostings(transaction, postings_, belongings_);
    SaveOutcomes(transaction, new_outcomes_, outcomes_);
  }

 private:
  Outcome Apply(const Command& command) {
    Belongings& belongings = belongings_[command.player];
    absl::StatusOr<Entries> entries = Decide(content_, belongings, command);
    Outcome outcome{.refusal = entries.status()};
    if (!entries.ok() || entries->empty()) return outcome;

    belongings.PostChange(*entries);
    for (const Entry& entry : *entries) {
      if (entry.key.account != Account::kMail) continue;
      v1::ItemCount* mailed = outcome.receipt.add_mailed();
      mailed->set_item_id(entry.key.item.value());
      mailed->set_count(entry.delta);
    }
    postings_.push_back({.request = {command.player, command.request_id},
                         .version = belongings.version,
                         .reason = LedgerReason(command.request),
                         .actor = command.actor,
                         .entries = *std::move(entries)});
    return outcome;
  }

  Result Answer(const Command& command, const Outcome& outcome, bool replayed) {
    const bool stored = !command.request_id.empty();
    if (!outcome.refusal.ok()) return {outcome.refusal, stored};
    v1::TransactResponse response = outcome.receipt;
    *response.mutable_inventory() = Show(content_, belongings_[command.player]);
    response.set_replayed(replayed);
    return {std::move(response), stored};
  }

  const content::Content& content_;
  BelongingsByPlayer belongings_;
  Outcomes outcomes_;
  std::vector<Posting> postings_;
  std::vector<RequestKey> new_outcomes_;
};

}  // namespace

Books::Books(content::ContentPtr content, const std::string& database_url, size_t lanes,
             watch::Hub& hub)
    : content_(std::move(content)),
      hub_(hub),
      commits_({.url = database_url, .batcher = {.lanes = lanes}},
               std::bind_front(&Books::RunGroup, this),
               std::bind_front(&Books::FinishGroup, this)) {}

void Books::Change(std::vector<Command> commands, Done done) {
  if (commands.empty()) return done({});
  const PlayerId first = commands.front().player;
  const auto call = std::make_shared<Call>(Call{.size = commands.size(), .done = std::move(done)});
  std::vector<Job> jobs;
  jobs.reserve(commands.size());
  for (Command& command : commands) jobs.push_back({std::move(command), call});
  commits_.SubmitTogether(first, std::move(jobs));
}

absl::Status Books::RunGroup(postgres::Transaction& transaction, std::span<Job> jobs) const {
  std::vector<PlayerId> players;
  std::vector<RequestKey> requests;
  for (const Job& job : jobs) {
    const Command& command = job.command;
    players.push_back(command.player);
    if (!command.request_id.empty()) requests.emplace_back(command.player, command.request_id);
  }
  Group group(*content_);
  RETURN_IF_ERROR(group.Load(transaction, players, requests));
  for (Job& job : jobs) {
    const size_t postings_before = group.posting_count();
    job.result = group.Run(job.command);
    job.changed = group.posting_count() > postings_before;
  }
  group.Save(transaction);
  return absl::OkStatus();
}

void Books::FinishGroup(std::span<Job> jobs, const absl::Status& status) const {
  std::vector<PlayerId> changed;
  for (const Job& job : jobs) {
    if (status.ok() && job.changed) changed.push_back(job.command.player);
  }
  hub_.Changed(changed);
  for (Job& job : jobs) {
    Call& call = *job.call;
    call.results.push_back(status.ok() ? std::move(job.result) : Result{status});
    if (call.results.size() == call.size) call.done(std::move(call.results));
  }
}

}  // namespace madang::inventory
