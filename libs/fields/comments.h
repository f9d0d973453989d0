// The comments of the content protos, each on one line and with keys spelled as in files.

#pragma once

#include <google/protobuf/descriptor.h>

#include <string>

namespace madang::fields {

std::string CommentOf(const google::protobuf::Descriptor* type);
std::string CommentOf(const google::protobuf::FieldDescriptor* field);
std::string CommentOf(const google::protobuf::EnumDescriptor* type);
std::string CommentOf(const google::protobuf::EnumValueDescriptor* value);

}  // namespace madang::fields
