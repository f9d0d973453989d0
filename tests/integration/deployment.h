// The running Madang that this suite tests, which serves the sample game.
//
// With MADANG_TEST_COMMAND set, the environment describes it:
//
//   MADANG_TEST_ROOM, _QUEST, _INVENTORY, _HTTP   host:port of each
//   MADANG_TEST_TOKEN                             a service token
//   MADANG_TEST_COMMAND                           shell words that run `madang` against it
//
// Otherwise the suite starts `madang dev` itself. Either way it may have been used before, so tests
// take their players from NewPlayerId(), and stop nothing. Tests that do are in tests/faults.

#pragma once

#include <string>
#include <vector>

#include "libs/process/child.h"

namespace madang::test {

struct Deployment {
  std::string room;
  std::string quest;
  std::string inventory;
  std::string http;
  std::string service_token;
  // Holds, as variables or words, all that tells `madang` where this deployment is.
  process::Command madang;

  // Runs a subcommand against this deployment: Run({"audit"}).
  process::Finished Run(const std::vector<std::string>& arguments) const;

  std::string PlayerToken(const std::string& player_id) const;
};

const Deployment& TheDeployment();

// An id that no run has used.
std::string NewPlayerId();

}  // namespace madang::test
