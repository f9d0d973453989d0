#pragma once

#include "bench/calls/script.h"

namespace madang::bench {

// Times each Watch stream `count` times: from adding the veteran to the first message, as
// SERVICE.Watch_add, and from sending a change to the message that shows it, as SERVICE.Watch.
absl::Status TimeWatches(local::Stack& stack, int count, Samples& samples);

}  // namespace madang::bench
