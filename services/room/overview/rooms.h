// Describes a node's rooms for operators. Used on the loop only, and changes nothing.

#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>

#include <functional>

#include "madang/overview/v1/overview_service.pb.h"
#include "services/room/hosting/room.h"

namespace madang::overview {

// Visits every open room, by rising id.
using ForEachRoom = std::function<void(absl::FunctionRef<void(room::Room&)>)>;

absl::Status DescribeRooms(const ForEachRoom& rooms, const v1::ListRoomsRequest& request,
                           v1::ListRoomsResponse& response);

// Refuses with UNKNOWN_ROOM.
absl::Status DescribeRoom(const ForEachRoom& rooms, const v1::GetRoomRequest& request,
                          v1::GetRoomResponse& response);

}  // namespace madang::overview
