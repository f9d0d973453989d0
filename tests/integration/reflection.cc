#include "tests/integration/reflection.h"

#include <absl/strings/str_cat.h>
#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/unknown_field_set.h>
#include <grpcpp/generic/generic_stub.h>

#include <map>

#include "libs/rpc/client.h"
#include "tests/stack/must.h"

namespace madang::test {
namespace {

namespace pb = google::protobuf;

// Debian ships no stub for reflection, so its few fields are named here.
constexpr const char* kReflection = "grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
constexpr int kFileContainingSymbol = 4;
constexpr int kFileResponse = 4;
constexpr int kListServices = 7;
constexpr int kListResponse = 6;
constexpr int kFirstField = 1;

std::string MessageWith(int number, const std::string& text) {
  pb::UnknownFieldSet fields;
  fields.AddLengthDelimited(number, text);
  std::string bytes;
  fields.SerializeToString(&bytes);
  return bytes;
}

std::vector<std::string> FieldsIn(const std::string& message, int number) {
  pb::UnknownFieldSet fields;
  fields.ParseFromString(message);
  std::vector<std::string> values;
  for (int index = 0; index < fields.field_count(); ++index) {
    const pb::UnknownField& field = fields.field(index);
    if (field.number() == number) values.push_back(field.length_delimited());
  }
  return values;
}

// One message each way, which on the wire suits every kind of method.
absl::StatusOr<std::string> Exchange(const std::shared_ptr<grpc::Channel>& channel,
                                     const std::string& method, const std::string& token,
                                     const std::string& request) {
  grpc::CompletionQueue queue;
  const auto step = [&queue] {
    void* tag = nullptr;
    bool done = false;
    return queue.Next(&tag, &done) && done;
  };
  const auto context = rpc::NewContext(token, absl::Seconds(60));
  const std::string path = "/" + method;
  const auto call = grpc::GenericStub(channel).PrepareCall(context.get(), path, &queue);
  call->StartCall(&queue);
  step();
  const grpc::Slice bytes(request);
  call->WriteLast(grpc::ByteBuffer(&bytes, 1), {}, &queue);
  step();
  grpc::ByteBuffer response;
  call->Read(&response, &queue);
  const bool answered = step();
  if (answered) context->TryCancel();
  grpc::Status status;
  call->Finish(&status, &queue);
  step();
  if (!answered) RETURN_IF_ERROR(rpc::FromGrpc(status));
  grpc::Slice whole;
  response.DumpToSingleSlice(&whole).ok();
  return std::string(whole.begin(), whole.end());
}

std::optional<ListedMethod::Field> PlayerFieldOf(const pb::DescriptorProto& request) {
  for (const pb::FieldDescriptorProto& field : request.field()) {
    if (field.name() == "player_id" || field.name().ends_with("player_ids")) {
      return ListedMethod::Field{field.number(), field.name(),
                                 field.label() == pb::FieldDescriptorProto::LABEL_REPEATED};
    }
  }
  return std::nullopt;
}

void AddMethodsOf(const std::string& service_name, const std::shared_ptr<grpc::Channel>& channel,
                  std::vector<ListedMethod>& methods) {
  const std::string answer =
      Must(Exchange(channel, kReflection, "", MessageWith(kFileContainingSymbol, service_name)));
  std::map<std::string, pb::DescriptorProto> messages;
  pb::ServiceDescriptorProto service;
  for (const std::string& bytes : FieldsIn(FieldsIn(answer, kFileResponse).at(0), kFirstField)) {
    pb::FileDescriptorProto file;
    file.ParseFromString(bytes);
    for (const pb::DescriptorProto& message : file.message_type()) {
      messages[absl::StrCat(".", file.package(), ".", message.name())] = message;
    }
    for (const pb::ServiceDescriptorProto& each : file.service()) {
      if (file.package() + "." + each.name() == service_name) service = each;
    }
  }
  for (const pb::MethodDescriptorProto& method : service.method()) {
    methods.push_back({channel, service_name + "/" + method.name(),
                       !method.client_streaming() && !method.server_streaming(),
                       PlayerFieldOf(messages.at(method.input_type()))});
  }
}

}  // namespace

absl::Status ListedMethod::Call(const std::string& token, const std::string& player) const {
  return Exchange(channel, name, token,
                  player_field ? MessageWith(player_field->number, player) : "")
      .status();
}

std::string ListedMethod::Json(const std::string& player) const {
  if (!player_field) return "{}";
  const std::string text = "\"" + player + "\"";
  return absl::StrCat("{\"", player_field->name,
                      "\":", player_field->repeated ? "[" + text + "]" : text, "}");
}

std::vector<ListedMethod> ListMethods(const std::string& address) {
  const auto channel = rpc::Connect(address);
  const std::string list = Must(Exchange(channel, kReflection, "", MessageWith(kListServices, "")));
  std::vector<ListedMethod> methods;
  for (const std::string& service : FieldsIn(FieldsIn(list, kListResponse).at(0), kFirstField)) {
    const std::string name = FieldsIn(service, kFirstField).at(0);
    if (!name.starts_with("grpc.")) AddMethodsOf(name, channel, methods);
  }
  return methods;
}

}  // namespace madang::test
