#include "services/inventory/books.h"

#include <utility>

#include "libs/base/status_macros.h"
#include "services/inventory/group.h"

namespace madang::inventory {
Books::Books(const content::Live& content, const std::string& database_url, size_t lanes,
             watch::Hub& hub)
    : content_(content),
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
  const content::ContentPtr content = content_.Get();
  Group group(*content);
  RETURN_IF_ERROR(group.Load(transaction, players, requests));
  for (Job& job : jobs) {
    const int64_t version = group.VersionOf(job.command.player);
    job.result = group.Run(job.command);
    job.changed = group.VersionOf(job.command.player) != version;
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
