#include "services/room/session/json.h"

#include <gmock/gmock.h>
#include <google/protobuf/util/json_util.h>

#include "madang/room/v1/room.pb.h"

namespace madang::room {
namespace {

using google::protobuf::Message;
using Field = google::protobuf::FieldDescriptor;

// Gives every field a value and every list two, so that a field of a new kind is tried as well.
void Fill(Message& message, const std::string& text) {
  const google::protobuf::Reflection& fields = *message.GetReflection();
#define PUT(Type, ...)                                                   \
  (field->is_repeated() ? fields.Add##Type(&message, field, __VA_ARGS__) \
                        : fields.Set##Type(&message, field, __VA_ARGS__))
  for (int turn = 0; turn < 2 * message.GetDescriptor()->field_count(); ++turn) {
    const Field* field = message.GetDescriptor()->field(turn / 2);
    const Field::CppType type = field->cpp_type();
    if (type == Field::CPPTYPE_INT32) PUT(Int32, -turn - 1);
    if (type == Field::CPPTYPE_UINT32) PUT(UInt32, UINT32_MAX - turn);
    if (type == Field::CPPTYPE_INT64) PUT(Int64, INT64_MIN + turn);
    if (type == Field::CPPTYPE_UINT64) PUT(UInt64, UINT64_MAX - turn);
    if (type == Field::CPPTYPE_FLOAT) PUT(Float, 0.1F);
    if (type == Field::CPPTYPE_DOUBLE) PUT(Double, 0.1);
    if (type == Field::CPPTYPE_BOOL) PUT(Bool, true);
    if (type == Field::CPPTYPE_ENUM) PUT(EnumValue, field->name() == "facing" ? 99 : 1);
    if (type == Field::CPPTYPE_STRING) PUT(String, text);
    if (type != Field::CPPTYPE_MESSAGE) continue;
    Fill(field->is_repeated() ? *fields.AddMessage(&message, field)
                              : *fields.MutableMessage(&message, field),
         text);
  }
#undef PUT
}

std::string JsonOf(const Message& message) {
  std::string json;
  AppendJson(message, json);
  return json;
}

TEST(FrameJson, IsWhatProtobufWrites) {
  v1::ServerFrame full;
  Fill(full, R"(마당 "a\b"???)");
  v1::ServerFrame zeros;
  zeros.add_changes()->set_hp(0);
  zeros.add_entered()->set_hp(0);
  zeros.mutable_self();
  for (const v1::ServerFrame& frame : {full, zeros, v1::ServerFrame()}) {
    std::string expected;
    ASSERT_TRUE(google::protobuf::util::MessageToJsonString(frame, &expected).ok());
    EXPECT_EQ(JsonOf(frame), expected);
  }
}

TEST(FrameJson, CarriesEveryAsciiCharacter) {
  std::string text;
  for (int letter = 0; letter < 128; ++letter) text += static_cast<char>(letter);
  v1::ServerFrame frame;
  Fill(frame, text);
  const std::string json = JsonOf(frame);
  EXPECT_THAT(json, ::testing::Each(::testing::Ge(' ')));
  v1::ServerFrame read;
  ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(json, &read).ok());
  EXPECT_EQ(read.SerializeAsString(), frame.SerializeAsString());
}

}  // namespace
}  // namespace madang::room
