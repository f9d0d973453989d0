// Blocking calls to a quest service, with one token.

#pragma once

#include <google/protobuf/text_format.h>

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "libs/base/check.h"
#include "libs/rpc/client.h"
#include "madang/quest/v1/quest_service.grpc.pb.h"
#include "tests/quest/messages.h"
#include "tests/stack/must.h"

namespace madang::test {

struct AtNpc {
  int32_t npc = 1;
  std::string id;
  // Map, x and y.
  std::optional<std::array<int32_t, 3>> position;
};

class QuestClient {
 public:
  using Stub = quest::v1::QuestService::Stub;

  // One Watch call on one player, which is cancelled with this object.
  class Watch {
   public:
    Watch(Stub& stub, const std::string& token, const std::string& player)
        : context_(rpc::NewContext(token, absl::Seconds(90))), call_(stub.Watch(context_.get())) {
      quest::v1::WatchRequest request;
      request.add_add_player_ids(player);
      call_->Write(request);
    }
    ~Watch() { context_->TryCancel(); }

    // Reads until the log shows as `expected`, and returns its version.
    absl::StatusOr<int64_t> Until(const std::string& expected) {
      quest::v1::WatchResponse response;
      while (call_->Read(&response)) {
        if (response.whole()) log_.clear();
        for (const auto& quest : response.quests()) log_[quest.quest_id()] = quest;
        google::protobuf::RepeatedPtrField<quest::v1::QuestProgress> quests;
        for (const auto& [id, quest] : log_) *quests.Add() = quest;
        if (Show(quests) == expected) return response.version();
      }
      RETURN_IF_ERROR(rpc::FromGrpc(call_->Finish()));
      return absl::OutOfRangeError("the stream ended");
    }

    // The next message as it is, which Until then knows nothing of.
    quest::v1::WatchResponse Next() {
      quest::v1::WatchResponse response;
      call_->Read(&response);
      return response;
    }

   private:
    std::map<int32_t, quest::v1::QuestProgress> log_;
    std::unique_ptr<grpc::ClientContext> context_;
    std::unique_ptr<grpc::ClientReaderWriter<quest::v1::WatchRequest, quest::v1::WatchResponse>>
        call_;
  };

  QuestClient(const std::string& address, std::string token)
      : stub_(quest::v1::QuestService::NewStub(rpc::Connect(address))), token_(std::move(token)) {}

  auto Talk(const std::string& player, const AtNpc& at = {}) const {
    return Call(&Stub::TalkToNpc, Visit<quest::v1::TalkToNpcRequest>(player, at));
  }

  auto Accept(const std::string& player, int32_t quest, const AtNpc& at = {},
              const std::vector<int32_t>& places = {}) const {
    auto request = Visit<quest::v1::AcceptQuestRequest>(player, at);
    request.set_quest_id(quest);
    request.set_request_id(at.id);
    request.mutable_place_ids()->Assign(places.begin(), places.end());
    return Call(&Stub::AcceptQuest, request);
  }

  auto Report(const std::vector<quest::v1::Event>& events) const {
    return Call(&Stub::ReportEvents, ReportOf(events));
  }

  auto TurnIn(const std::string& player, int32_t quest, const AtNpc& at = {},
              std::optional<int32_t> choice = {}) const {
    auto request = Visit<quest::v1::TurnInQuestRequest>(player, at);
    if (choice) request.set_choice_item_id(*choice);
    request.set_quest_id(quest);
    request.set_request_id(at.id);
    return Call(&Stub::TurnInQuest, request);
  }

  auto Abandon(const std::string& player, int32_t quest, const std::string& id = "") const {
    quest::v1::AbandonQuestRequest request;
    request.set_player_id(player);
    request.set_quest_id(quest);
    request.set_request_id(id);
    return Call(&Stub::AbandonQuest, request);
  }

  // In these three, `fields` are the rest of the request, in protobuf's text format.
  auto List(const std::string& player, const std::string& fields = "") const {
    return CallFor(&Stub::ListQuests, player, fields);
  }

  auto Set(const std::string& player, const std::string& fields) const {
    return CallFor(&Stub::SetQuestState, player, fields);
  }

  auto Actions(const std::string& player, const std::string& fields = "") const {
    return CallFor(&Stub::ListQuestActions, player, fields);
  }

  auto Erase(const std::string& player) const { return CallFor(&Stub::ErasePlayer, player, ""); }

  std::string Log(const std::string& player) const { return Show(Must(List(player)).quests()); }

  Watch StartWatch(const std::string& player) const { return {*stub_, token_, player}; }

 private:
  template <typename Request>
  static Request Visit(const std::string& player, const AtNpc& at) {
    Request request;
    request.set_player_id(player);
    request.set_npc_id(at.npc);
    if (at.position) {
      request.mutable_position()->set_map_id((*at.position)[0]);
      request.mutable_position()->set_x((*at.position)[1]);
      request.mutable_position()->set_y((*at.position)[2]);
    }
    return request;
  }

  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                const Request& request) const {
    return rpc::Call(*stub_, method, request, token_, absl::Seconds(90));
  }

  template <typename Request, typename Response>
  absl::StatusOr<Response> CallFor(grpc::Status (Stub::*method)(grpc::ClientContext*,
                                                                const Request&, Response*),
                                   const std::string& player, const std::string& fields) const {
    Request request;
    CHECK(google::protobuf::TextFormat::ParseFromString(fields, &request));
    request.set_player_id(player);
    return Call(method, request);
  }

  std::unique_ptr<Stub> stub_;
  std::string token_;
};

}  // namespace madang::test
