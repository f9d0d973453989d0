// A gRPC server as its reflection describes it, and calls made from that description alone.

#pragma once

#include <absl/status/status.h>
#include <grpcpp/channel.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace madang::test {

struct ListedMethod {
  // Sends a request that holds nothing but `player`, where it has a field for one. Returns OK at
  // the first response, or else the status that ended the call.
  absl::Status Call(const std::string& token, const std::string& player) const;

  // The same request in JSON.
  std::string Json(const std::string& player) const;

  std::shared_ptr<grpc::Channel> channel;
  std::string name;  // "madang.quest.v1.QuestService/Watch"
  bool unary = false;

  struct Field {
    int number = 0;
    std::string name;
    bool repeated = false;
  };
  std::optional<Field> player_field;
};

// Every method but those of health and of reflection itself. Throws on failure.
std::vector<ListedMethod> ListMethods(const std::string& address);

}  // namespace madang::test
