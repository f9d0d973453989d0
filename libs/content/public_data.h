// The part of the content that any player may read.

#pragma once

#include "madang/content/v1/content.pb.h"

namespace madang::content {

// A copy of `data` with only the fields that public_data.cc lists, so a field that is added to the
// protos stays on the server until someone decides otherwise. Drop rates, spawns, monsters'
// strength, effects and dialogue are among those left out.
v1::GameData PublicData(const v1::GameData& data);

}  // namespace madang::content
