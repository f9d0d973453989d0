// The ways in to the unary methods. Requests and answers are JSON at every door, so that one script
// can go through them all.

#pragma once

#include <absl/status/statusor.h>
#include <absl/time/time.h>
#include <google/protobuf/descriptor.h>

#include <functional>
#include <map>
#include <string>

#include "libs/local/stack.h"

namespace madang::bench {

// Of the quest, inventory, room and support services, by names such as "quest.TalkToNpc".
const std::map<std::string, const google::protobuf::MethodDescriptor*>& Methods();

struct Answer {
  std::string json;
  absl::Duration took;
};

// Makes one call and waits for it. A door keeps its connections open.
using Door = std::function<absl::StatusOr<Answer>(
    const std::string& method, const std::string& request, const std::string& token)>;

// Turning JSON into messages and back is no part of `took`.
Door GrpcDoor(local::Stack& stack);

Door GatewayDoor(const local::Stack& stack);

}  // namespace madang::bench
