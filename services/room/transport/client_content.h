// The answer to GetContent, prepared once for each version of the content. Any thread may call.

#pragma once

#include <atomic>
#include <memory>

#include "libs/content/content.h"
#include "madang/room/v1/room_service.pb.h"

namespace madang::room {

class ClientContent {
 public:
  explicit ClientContent(const content::Content& content) { Publish(content); }

  // Answers with `content` from now on. It takes time in proportion to the content's size, so
  // never call it on the loop.
  void Publish(const content::Content& content);

  void Answer(const v1::GetContentRequest& request, v1::GetContentResponse& response) const;

 private:
  std::atomic<std::shared_ptr<const v1::GetContentResponse>> prepared_;
};

}  // namespace madang::room
