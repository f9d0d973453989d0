#include "libs/telemetry/log.h"

#include <absl/strings/escaping.h>
#include <google/protobuf/stubs/logging.h>
#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <array>
#include <memory>

#include "libs/base/check.h"

namespace madang {
namespace {

spdlog::level::level_enum ToSpdlog(LogLevel level) {
  constexpr std::array kLevels = {spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                  spdlog::level::err};
  return kLevels[static_cast<size_t>(level)];
}

// Protobuf reports a client's bad bytes by a blocking write of its own, which could stall a tick.
void AdoptProtobufLog() {
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel level, const char*, int, const std::string& text) {
        if (level == google::protobuf::LOGLEVEL_FATAL)
          CheckFailed(text.c_str(), __FILE__, __LINE__);
        Log(LogLevel::kDebug, "protobuf", {{"message", text}});
      });
}

spdlog::logger& Logger() {
  static const auto logger = [] {
    AdoptProtobufLog();
    spdlog::init_thread_pool(/*q_size=*/2048, /*thread_count=*/1);
    auto made = spdlog::create_async_nb<spdlog::sinks::stderr_sink_st>("madang");
    made->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
    return made;
  }();
  return *logger;
}

}  // namespace

void Log(LogLevel level, absl::string_view event, std::initializer_list<LogField> fields) {
  if (!Logger().should_log(ToSpdlog(level))) return;
  std::string line(event);
  for (const LogField& field : fields) {
    absl::StrAppend(&line, " ", field.key, "=\"", absl::Utf8SafeCEscape(field.value), "\"");
  }
  Logger().log(ToSpdlog(level), line);
}

void SetLogLevel(LogLevel level) { Logger().set_level(ToSpdlog(level)); }

}  // namespace madang
