// Protobuf's standard JSON, for frames. The library's own writer rebuilds its description of every
// type for each message, which costs several times as much as sending the frame.

#pragma once

#include <google/protobuf/message.h>

#include <string>

namespace madang::room {

// The message must hold no map, no well-known type such as a Timestamp, and only finite numbers.
void AppendJson(const google::protobuf::Message& message, std::string& out);

}  // namespace madang::room
