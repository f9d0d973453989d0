#include "services/room/gateway/gateway.h"

#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <google/protobuf/descriptor.h>
#include <google/protobuf/util/json_util.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include <optional>
#include <utility>

#include "libs/base/check.h"
#include "libs/base/refusal.h"
#include "libs/base/status_macros.h"
#include "libs/rpc/client.h"
#include "libs/rpc/status.h"
#include "services/room/loop/loop.h"

namespace madang::room {
namespace {

namespace pb = google::protobuf;

constexpr size_t kMaxCalls = 1024;
// All that a player sends is a few ids. Only a service token may use the port's whole limit.
constexpr size_t kMaxPlayerBodyBytes = 16 << 10;

// Null unless the path names a unary method of Madang's.
const pb::MethodDescriptor* FindMethod(absl::string_view path) {
  const absl::string_view name = path.substr(kGatewayPrefix.size());
  if (!absl::StartsWith(name, "madang.")) return nullptr;
  const std::pair<std::string, std::string> parts = absl::StrSplit(name, absl::MaxSplits('/', 1));
  const auto* service = pb::DescriptorPool::generated_pool()->FindServiceByName(parts.first);
  const auto* method = service == nullptr ? nullptr : service->FindMethodByName(parts.second);
  const bool unary =
      method != nullptr && !method->client_streaming() && !method->server_streaming();
  return unary ? method : nullptr;
}

std::unique_ptr<pb::Message> NewMessage(const pb::Descriptor* type) {
  return std::unique_ptr<pb::Message>(
      pb::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

// For the gateway's own refusals. A service records those that it makes.
HttpResponse Refusal(const absl::Status& why) {
  rpc::RecordRefusal("gateway", "", why);
  return HttpRefusal(why);
}

HttpResponse Refusal(const absl::Status& why, unsigned status) {
  HttpResponse response = Refusal(why);
  response.status = status;
  return response;
}

HttpResponse WrongVerb() {
  HttpResponse response = Refusal(Refuse(REASON_INVALID_ARGUMENT, "a call is a POST"), 405);
  response.headers.emplace_back("Allow", "POST, OPTIONS");
  return response;
}

HttpResponse Preflight() {
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Methods", "POST"},
                      {"Access-Control-Allow-Headers", "authorization, content-type"},
                      {"Access-Control-Max-Age", "600"}}};
}

// Lets the page at `origin`, if there is one, read the answer, and keeps it out of caches.
HttpRespond ForOrigin(std::string origin, HttpRespond respond) {
  return [origin = std::move(origin), respond = std::move(respond)](HttpResponse response) mutable {
    if (!origin.empty()) response.headers.emplace_back("Access-Control-Allow-Origin", origin);
    response.headers.emplace_back("Vary", "Origin");
    response.headers.emplace_back("Cache-Control", "no-store");
    respond(std::move(response));
  };
}

}  // namespace

struct Gateway::Call {
  HttpResponse Answer(const grpc::Status& status) const {
    const absl::Status refusal = rpc::FromGrpc(status);
    // The service was sent no token, so it cannot know what was wrong with the caller's.
    if (ReasonOf(refusal) == REASON_TOKEN_MISSING && !token.ok()) return HttpRefusal(token);
    if (!refusal.ok()) return HttpRefusal(refusal);
    HttpResponse answer{.content_type = "application/json"};
    if (pb::util::MessageToJsonString(*response, &answer.body).ok()) return answer;
    return Refusal(Refuse(REASON_INTERNAL, "the answer cannot be written as JSON"));
  }

  HttpRequest http;
  HttpRespond respond;
  const pb::MethodDescriptor* method = nullptr;
  // gRPC keeps a pointer to it.
  std::string path = absl::StrCat("/", method->service()->full_name(), "/", method->name());
  absl::Status token;
  std::optional<auth::ProvenPlayer> player;
  std::unique_ptr<grpc::ClientContext> context = rpc::NewContext("");
  std::unique_ptr<pb::Message> request;
  std::unique_ptr<pb::Message> response;
};

absl::StatusOr<GatewayMode> GatewayModeNamed(absl::string_view name) {
  if (name == "off") return GatewayMode::kOff;
  if (name == "players") return GatewayMode::kPlayers;
  if (name == "all") return GatewayMode::kAll;
  return Refuse(REASON_INVALID_ARGUMENT, "there is no gateway mode named \"", name,
                "\": choose off, players or all");
}

Gateway::Gateway(GatewayOptions options)
    : options_(std::move(options)),
      standings_(options_.database_url),
      worker_({.max_waiting_per_lane = kMaxCalls}, [](size_t, std::vector<Job>& jobs) {
        for (Job& job : jobs) job();
      }) {}

Gateway::~Gateway() {
  const absl::MutexLock lock(&mutex_);
  for (const auto& [call, owner] : calls_) call->context->TryCancel();
  mutex_.Await(absl::Condition(+[](decltype(calls_)* calls) { return calls->empty(); }, &calls_));
}

void Gateway::Handle(HttpRequest request, HttpRespond respond) {
  if (options_.mode == GatewayMode::kOff) {
    return respond(Refusal(Refuse(REASON_INVALID_ARGUMENT, "the gateway is turned off"), 404));
  }
  if (const absl::Status origin = options_.origins.Check(request); !origin.ok()) {
    return respond(Refusal(origin));
  }
  respond = ForOrigin(std::string(request.Header("origin")), std::move(respond));
  if (request.method == "OPTIONS") return respond(Preflight());
  if (request.method != "POST") return respond(WrongVerb());
  const pb::MethodDescriptor* method = FindMethod(request.path);
  if (method == nullptr) {
    return respond(Refusal(
        Refuse(REASON_INVALID_ARGUMENT, "the path is not /v1/<package.Service>/<unary method>"),
        404));
  }

  auto owner = std::make_unique<Call>(std::move(request), std::move(respond), method);
  Call& call = *owner;
  if (!Admit(owner)) return call.respond(Refusal(Refuse(REASON_BUSY, "too many calls are open")));
  Post([this, &call] {
    const absl::Status prepared = Prepare(call);
    prepared.ok() ? SendInGoodStanding(call) : End(call, Refusal(prepared));
  });
}

void Gateway::Post(Job job) { CHECK(worker_.Submit({}, job)); }

bool Gateway::Admit(std::unique_ptr<Call>& call) {
  const absl::MutexLock lock(&mutex_);
  if (calls_.size() >= kMaxCalls) return false;
  Call* const key = call.get();
  calls_.emplace(key, std::move(call));
  return true;
}

absl::Status Gateway::Prepare(Call& call) {
  const absl::string_view header = call.http.Header("authorization");
  const absl::StatusOr<auth::Caller> caller = options_.tokens->VerifyBearer(header);
  const bool service = caller.ok() && caller->CheckIsService().ok();
  // A proxy marks what comes from the public, so that one node can serve its operators too.
  if (service && !call.http.Header("madang-door").empty()) {
    return Refuse(REASON_PLAYER_TOKEN_REQUIRED, "the public door takes no service tokens");
  }
  if (service && options_.mode != GatewayMode::kAll) {
    return Refuse(REASON_PLAYER_TOKEN_REQUIRED,
                  "this port takes service tokens only when it is started with --gateway all");
  }
  if (!service) {
    RETURN_IF_ERROR(caller.ok() ? rates_.AdmitPlayer(caller->name, SteadyNow())
                                : rates_.AdmitStranger(SteadyNow()));
  }
  // Only a token that has been judged here is passed on. Some methods need none.
  call.token = caller.status();
  if (caller.ok() && caller->role == auth::Role::kPlayer) call.player = *caller->AsPlayer();
  if (caller.ok()) rpc::AddToken(*call.context, auth::BearerToken(header));

  const std::string body = std::move(call.http.body);
  if (!service && body.size() > kMaxPlayerBodyBytes) {
    if (!header.empty()) RETURN_IF_ERROR(caller.status());
    return Refuse(REASON_LIMIT_EXCEEDED, "without a service token, a body may have ",
                  kMaxPlayerBodyBytes, " bytes");
  }
  call.request = NewMessage(call.method->input_type());
  call.response = NewMessage(call.method->output_type());
  const auto parsed = pb::util::JsonStringToMessage(body.empty() ? "{}" : body, call.request.get());
  if (parsed.ok()) return absl::OkStatus();
  return Refuse(REASON_INVALID_ARGUMENT, "the body is not a ", call.method->input_type()->name(),
                " in JSON: ", parsed.message().ToString());
}

// The quest and inventory services know nothing of bans and resets, and this is the public's only
// way to them.
void Gateway::SendInGoodStanding(Call& call) {
  if (!call.player || absl::StartsWith(call.path, "/madang.room.")) return Send(call);
  standings_.Check(*call.player, [this, &call](const absl::Status& standing) {
    // Held, so that the gateway cannot go before Post has returned.
    const absl::MutexLock lock(&mutex_);
    Post([this, &call, standing] { standing.ok() ? Send(call) : End(call, Refusal(standing)); });
  });
}

void Gateway::Send(Call& call) {
  const std::string& service = call.method->service()->full_name();
  const auto channel = absl::StartsWith(service, "madang.quest.") ? options_.quest->channel()
                       : absl::StartsWith(service, "madang.inventory.")
                           ? options_.inventory->channel()
                           : options_.room;
  grpc::TemplatedGenericStub<pb::Message, pb::Message>(channel).UnaryCall(
      call.context.get(), call.path, {}, call.request.get(), call.response.get(),
      [this, &call](const grpc::Status& status) {
        // Held, so that the gateway cannot go before Post has returned.
        const absl::MutexLock lock(&mutex_);
        Post([this, &call, status] { End(call, call.Answer(status)); });
      });
}

void Gateway::End(Call& call, HttpResponse response) {
  call.respond(std::move(response));
  const absl::MutexLock lock(&mutex_);
  calls_.erase(&call);
}

}  // namespace madang::room
