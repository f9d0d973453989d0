#include "libs/content/parse/source.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <fstream>

#include "libs/base/utf8.h"

namespace madang::content {
namespace {

namespace fs = std::filesystem;

icu::LocalUConverterPointer OpenConverter(const std::string& encoding) {
  // People mean Windows code pages. ICU's own "cp949" is IBM's, where a backslash is a won sign.
  std::string name = absl::AsciiStrToLower(encoding);
  if (name.starts_with("cp")) name.replace(0, 2, "windows-");
  UErrorCode error = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &error));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &error);
  return converter;
}

// The longest key that is an end of the path wins.
std::optional<std::string> EncodingOf(const fs::path& path, const Encodings& encodings) {
  std::optional<std::string> encoding;
  size_t longest = 0;
  for (const auto& [key, name] : encodings) {
    if (key.size() > longest && absl::EndsWithIgnoreCase("/" + path.string(), "/" + key)) {
      longest = key.size();
      encoding = name;
    }
  }
  return encoding;
}

std::optional<std::string> ReadBytes(const Source& source, Where file, Report& report) {
  if (source.bytes) return std::string(*source.bytes);
  std::error_code error;
  const uintmax_t size = fs::file_size(source.path, error);
  if (error) {
    report.Error(file, "cannot read the file: ", error.message());
    return std::nullopt;
  }
  if (size > kMaxFileBytes) {
    report.Error(file, "the file is larger than the limit of ", kMaxFileBytes >> 20U, " MiB");
    return std::nullopt;
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(source.path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    report.Error(file, "cannot read the file");
    return std::nullopt;
  }
  return bytes;
}

struct Decoded {
  std::string text;  // Up to the first byte that is not text.
  bool complete = false;
};

Decoded Decode(absl::string_view bytes, const std::string& encoding) {
  std::u16string units(bytes.size() * 2 + 1, u'\0');
  char16_t* end = units.data();
  const char* next = bytes.data();
  UErrorCode error = U_ZERO_ERROR;
  ucnv_toUnicode(OpenConverter(encoding).getAlias(), &end, units.data() + units.size(), &next,
                 next + bytes.size(), nullptr, /*flush=*/1, &error);
  char16_t* nul = std::find(units.data(), end, u'\0');
  std::string text;
  icu::UnicodeString(0, units.data(), static_cast<int32_t>(nul - units.data())).toUTF8String(text);
  return {absl::StrReplaceAll(text, {{"\r\n", "\n"}, {"\r", "\n"}}),
          U_SUCCESS(error) != 0 && nul == end};
}

std::optional<std::string> ToText(absl::string_view bytes, const fs::path& path,
                                  const Encodings& encodings, Where file, Report& report) {
  UErrorCode error = U_ZERO_ERROR;
  int32_t mark_bytes = 0;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), static_cast<int32_t>(bytes.size()),
                                                   &mark_bytes, &error);
  const std::string encoding =
      marked != nullptr ? marked : EncodingOf(path, encodings).value_or("UTF-8");
  Decoded decoded = Decode(bytes.substr(mark_bytes), encoding);
  if (!decoded.complete) {
    report.Error(file.AtLine(1 + static_cast<int>(std::ranges::count(decoded.text, '\n'))),
                 "this line is not ", encoding, " text; save the file as UTF-8, or name its ",
                 "encoding in the working folder's config.json or in --config FILE, ",
                 R"(such as "encodings": {")", path.filename().string(), R"(": "cp949"})");
    return std::nullopt;
  }
  if (marked == nullptr && encoding != "UTF-8" && IsStorableText(bytes) &&
      decoded.text != Decode(bytes, "UTF-8").text) {
    report.Warn(file, "the file is valid UTF-8, but the encodings setting has it read as ",
                encoding);
  }
  return std::move(decoded.text);
}

std::optional<int> FindMergeMarker(absl::string_view text) {
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    ++number;
    if (absl::StartsWith(line, "<<<<<<<") || absl::StartsWith(line, ">>>>>>>")) return number;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::vector<Source>> ListFolder(const fs::path& folder, Report& report) {
  const Where where = report.File(folder);
  std::vector<Source> sources;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    sources.push_back({entry->path()});
  }
  if (error) {
    report.Error(where, "cannot read the folder: ", error.message());
    return std::nullopt;
  }
  std::ranges::sort(sources, {}, &Source::path);
  return sources;
}

bool IsKnownEncoding(const std::string& name) {
  return !name.empty() && OpenConverter(name).isValid() != 0;
}

std::optional<std::string> ReadText(const Source& source, const Encodings& encodings,
                                    Report& report) {
  const Where file = report.File(source.path);
  const std::optional<std::string> bytes = ReadBytes(source, file, report);
  if (!bytes) return std::nullopt;
  std::optional<std::string> text = ToText(*bytes, source.path, encodings, file, report);
  if (!text) return std::nullopt;
  if (absl::StripAsciiWhitespace(*text).empty()) {
    report.Error(file, "the file is empty");
    return std::nullopt;
  }
  if (const std::optional<int> line = FindMergeMarker(*text)) {
    report.Error(file.AtLine(*line), "the file has merge markers; finish the merge");
    return std::nullopt;
  }
  return text;
}

bool IsStorableText(absl::string_view text) {
  return IsUtf8(text) && !absl::StrContains(text, '\0');
}

}  // namespace madang::content
