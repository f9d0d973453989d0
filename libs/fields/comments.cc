#include "libs/fields/comments.h"

#include <absl/strings/ascii.h>
#include <google/protobuf/descriptor.pb.h>

#include <map>
#include <utility>
#include <vector>

#include "libs/base/check.h"

namespace madang::fields {
namespace {

namespace pb = google::protobuf;

constexpr char kDescriptorSet[] =
#include "content/commented.inc"
    ;

// A file's name, and the field numbers and indexes that lead to a declaration in it.
using Place = std::pair<std::string, std::vector<int>>;

std::string Tidy(std::string comment) {
  absl::RemoveExtraAsciiWhitespace(&comment);
  std::string text;
  for (const char letter : comment) {
    if (text.ends_with('_') && absl::ascii_islower(letter)) {
      text.back() = absl::ascii_toupper(letter);
    } else {
      text += letter;
    }
  }
  return text;
}

std::map<Place, std::string> ReadComments() {
  pb::FileDescriptorSet files;
  CHECK(files.ParseFromArray(kDescriptorSet, sizeof kDescriptorSet - 1));
  std::map<Place, std::string> comments;
  for (const pb::FileDescriptorProto& file : files.file()) {
    for (const pb::SourceCodeInfo::Location& location : file.source_code_info().location()) {
      if (!location.has_leading_comments()) continue;
      comments[{file.name(), {location.path().begin(), location.path().end()}}] =
          Tidy(location.leading_comments());
    }
  }
  return comments;
}

std::string CommentAt(const pb::FileDescriptor* file, const std::vector<int>& path) {
  static const auto& comments = *new auto(ReadComments());
  const auto found = comments.find({file->name(), path});
  return found == comments.end() ? "" : found->second;
}

constexpr int kMessages = pb::FileDescriptorProto::kMessageTypeFieldNumber;
constexpr int kEnums = pb::FileDescriptorProto::kEnumTypeFieldNumber;

}  // namespace

std::string CommentOf(const pb::Descriptor* type) {
  CHECK(type->containing_type() == nullptr);
  return CommentAt(type->file(), {kMessages, type->index()});
}

std::string CommentOf(const pb::FieldDescriptor* field) {
  return CommentAt(field->file(), {kMessages, field->containing_type()->index(),
                                   pb::DescriptorProto::kFieldFieldNumber, field->index()});
}

std::string CommentOf(const pb::EnumDescriptor* type) {
  CHECK(type->containing_type() == nullptr);
  return CommentAt(type->file(), {kEnums, type->index()});
}

std::string CommentOf(const pb::EnumValueDescriptor* value) {
  return CommentAt(value->file(), {kEnums, value->type()->index(),
                                   pb::EnumDescriptorProto::kValueFieldNumber, value->index()});
}

}  // namespace madang::fields
