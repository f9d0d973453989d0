// Watches a crowd through faults, and says whether the promises held. Each check returns its
// figures as words for the table.

#pragma once

#include <absl/status/statusor.h>

#include <string>

#include "clients/cpp/crowd/crowd.h"
#include "madang/inventory/v1/inventory_service.grpc.pb.h"
#include "madang/quest/v1/quest_service.grpc.pb.h"

namespace madang::test {

class Referee {
 public:
  // The stores are read through the services whose ports count from `first_port`.
  Referee(crowd::Crowd& crowd, int first_port, std::string service_token);

  // Both room nodes come to host meadows and matches.
  absl::StatusOr<std::string> CheckSpread();
  // Waits until every bot plays, and marks the time.
  absl::StatusOr<std::string> Begin();
  // No meadow has fallen silent since Begin. Gives the longest silence.
  absl::StatusOr<std::string> CheckTicking();
  // From now, every bot makes a gain that both services store. Gives how many did so since
  // Begin, and then the median and the longest time.
  absl::StatusOr<std::string> CheckResumed();
  // The services hold all that any bot was told and has earned, and no round was paid twice.
  absl::StatusOr<std::string> CheckKept();
  // Since Begin, nobody was thrown out and every round has had its result.
  absl::StatusOr<std::string> CheckUninterrupted();

  void ForgiveUnpaidKills();
  std::string Summary();

 private:
  void Mark();
  int CountGainers();
  int64_t CountRoundsCutShort();
  bool BothNodesHostBothKinds();
  std::string DescribeStraggler();
  absl::StatusOr<crowd::Standing> ReadStored(const PlayerId& player);
  absl::Status CheckKept(size_t bot);

  crowd::Crowd& crowd_;
  inventory::v1::InventoryService::Stub inventory_;
  quest::v1::QuestService::Stub quest_;
  std::string token_;
  crowd::Counts counts_at_begin_;
  int64_t cut_short_at_begin_ = 0;
};

}  // namespace madang::test
