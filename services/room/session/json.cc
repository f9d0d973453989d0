#include "services/room/session/json.h"

#include <absl/strings/escaping.h>
#include <absl/strings/str_cat.h>

#include <array>
#include <charconv>
#include <vector>

namespace madang::room {
namespace {

using google::protobuf::Message;
using Field = google::protobuf::FieldDescriptor;

template <typename Number>
void AppendNumber(Number number, std::string& out) {
  std::array<char, 32> digits;
  const char* end = std::to_chars(digits.begin(), digits.end(), number).ptr;
  out.append(digits.data(), end - digits.data());
}

void AppendText(const std::string& text, std::string& out) {
  out += '"';
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') out += '\\';
    if (static_cast<unsigned char>(letter) < ' ') {
      absl::StrAppend(&out, "\\u", absl::Hex(letter, absl::kZeroPad4));
    } else {
      out += letter;
    }
  }
  out += '"';
}

// `index` counts only in a list.
void AppendValue(const Message& message, const Field* field, int index, std::string& out) {
  const google::protobuf::Reflection& fields = *message.GetReflection();
#define VALUE(Type)                                                       \
  (field->is_repeated() ? fields.GetRepeated##Type(message, field, index) \
                        : fields.Get##Type(message, field))
  switch (field->cpp_type()) {
    case Field::CPPTYPE_INT32:
      return AppendNumber(VALUE(Int32), out);
    case Field::CPPTYPE_UINT32:
      return AppendNumber(VALUE(UInt32), out);
    case Field::CPPTYPE_INT64:
      return AppendText(absl::StrCat(VALUE(Int64)), out);
    case Field::CPPTYPE_UINT64:
      return AppendText(absl::StrCat(VALUE(UInt64)), out);
    case Field::CPPTYPE_FLOAT:
      return AppendNumber(VALUE(Float), out);
    case Field::CPPTYPE_DOUBLE:
      return AppendNumber(VALUE(Double), out);
    case Field::CPPTYPE_BOOL:
      return absl::StrAppend(&out, VALUE(Bool) ? "true" : "false");
    case Field::CPPTYPE_ENUM: {
      const auto* named = field->enum_type()->FindValueByNumber(VALUE(EnumValue));
      if (named == nullptr) return AppendNumber(VALUE(EnumValue), out);
      return absl::StrAppend(&out, "\"", named->name(), "\"");
    }
    case Field::CPPTYPE_STRING:
      return AppendText(
          field->type() == Field::TYPE_BYTES ? absl::Base64Escape(VALUE(String)) : VALUE(String),
          out);
    case Field::CPPTYPE_MESSAGE:
      return AppendJson(VALUE(Message), out);
  }
#undef VALUE
}

void AppendList(const Message& message, const Field* field, std::string& out) {
  const int size = message.GetReflection()->FieldSize(message, field);
  out += '[';
  for (int index = 0; index < size; ++index) {
    if (index > 0) out += ',';
    AppendValue(message, field, index, out);
  }
  out += ']';
}

}  // namespace

void AppendJson(const Message& message, std::string& out) {
  std::vector<const Field*> present;
  message.GetReflection()->ListFields(message, &present);
  out += '{';
  for (const Field* field : present) {
    absl::StrAppend(&out, field == present.front() ? "\"" : ",\"", field->json_name(), "\":");
    if (field->is_repeated()) {
      AppendList(message, field, out);
    } else {
      AppendValue(message, field, 0, out);
    }
  }
  out += '}';
}

}  // namespace madang::room
