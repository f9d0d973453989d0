#include "libs/content/loader/complete.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include "libs/base/check.h"

namespace madang::content {
namespace {

using google::protobuf::EnumValueDescriptor;
using google::protobuf::OneofDescriptor;
using google::protobuf::Reflection;

class Completer {
 public:
  explicit Completer(Draft& draft) : draft_(draft), origins_(draft.origins) {}

  void Run() {
    Visit(draft_.data, "");
    CheckReferences();
    WarnOfGuesses();
  }

 private:
  struct Reference {
    std::string kind;
    std::string id;
    std::string label;
    Where where;
  };
  // The uses of one field's default in one file.
  struct Guess {
    Where first;
    std::string label;
    int count = 0;
  };

  void Visit(Message& message, const std::string& parent) {
    const std::string label = LabelOf(message, parent);
    const Descriptor* type = message.GetDescriptor();
    for (const FieldDescriptor* field : FieldsOf(type)) {
      if (RulesOf(field).derived() || !Applies(message, field, label)) continue;
      if (!origins_.IsWritten(message, field->number())) FillDefault(message, field, label);
      CheckRequired(message, field, label);
      if (field->message_type() != nullptr) {
        VisitChildren(message, field, label);
      } else {
        NoteIds(message, field, label);
      }
    }
    for (int index = 0; index < type->real_oneof_decl_count(); ++index) {
      CheckOneof(message, type->oneof_decl(index), label);
    }
    FillClientFields(message);
  }

  void VisitChildren(Message& message, const FieldDescriptor* field, const std::string& label) {
    const Reflection& reflection = *message.GetReflection();
    if (field->is_repeated()) {
      for (int index = 0; index < reflection.FieldSize(message, field); ++index) {
        Message& child = *reflection.MutableRepeatedMessage(&message, field, index);
        // An overlay's entries lack what the unread file below them would have given.
        if (draft_.unread.contains(field)) overlay_only_ = true;
        Visit(child, label);
        if (draft_.unread.contains(field)) overlay_only_ = false;
      }
    } else if (reflection.HasField(message, field)) {
      Visit(*reflection.MutableMessage(&message, field), label);
    }
  }

  bool Applies(Message& message, const FieldDescriptor* field, const std::string& label) {
    const auto& kinds = RulesOf(field).only_for();
    if (kinds.empty()) return true;
    const EnumValueDescriptor* kind =
        message.GetReflection()->GetEnum(message, KindField(message.GetDescriptor()));
    if (std::ranges::count(kinds, kind->name()) > 0) return true;
    if (kind->number() != 0 && origins_.IsWritten(message, field->number()) &&
        !client_keys_.contains(Fold(field->name()))) {
      draft_.report.Warn(origins_.Of(message, field->number()), Prefix(label), Spell(field),
                         " has no effect on the kind ", Spell(kind));
    }
    message.GetReflection()->ClearField(&message, field);
    return false;
  }

  void FillDefault(Message& message, const FieldDescriptor* field, const std::string& label) {
    const v1::FieldRules& rules = RulesOf(field);
    if (!rules.has_default_()) return;
    const Where where = origins_.Of(message);
    if (field->message_type() != nullptr) {
      return origins_.Begin(*message.GetReflection()->MutableMessage(&message, field), where);
    }
    CHECK(SetFromText(message, field, rules.default_()).ok());
    if (!rules.guess() || overlay_only_) return;
    const Guess first = {where, label};
    ++guesses_.try_emplace({where.file, field}, first).first->second.count;
  }

  void CheckRequired(const Message& message, const FieldDescriptor* field,
                     const std::string& label) {
    if (!RulesOf(field).required()) return;
    const bool empty_list = field->is_repeated() && origins_.IsSet(message, field->number()) &&
                            message.GetReflection()->FieldSize(message, field) == 0;
    if (origins_.IsWritten(message, field->number()) && !empty_list) return;
    const Where where = origins_.Of(message, field->number());
    origins_.WriteRefused(message, field->number(), where);
    if (overlay_only_) return;
    draft_.report.Error(where, Prefix(label), Spell(field),
                        empty_list ? " cannot be empty" : " is missing");
  }

  void CheckOneof(const Message& message, const OneofDescriptor* oneof, const std::string& label) {
    if (!oneof->options().GetExtension(v1::one_required)) return;
    std::vector<std::string> keys;
    for (int index = 0; index < oneof->field_count(); ++index) {
      if (origins_.IsWritten(message, oneof->field(index)->number())) return;
      keys.push_back(Spell(oneof->field(index)));
    }
    draft_.report.Error(origins_.Of(message), Prefix(label), "this ",
                        Fold(message.GetDescriptor()->name()), " needs one of ",
                        absl::StrJoin(keys, ", "));
  }

  void NoteIds(const Message& message, const FieldDescriptor* field, const std::string& label) {
    const v1::FieldRules& rules = RulesOf(field);
    if (rules.defines().empty() && rules.refers().empty()) return;
    const Reflection& reflection = *message.GetReflection();
    const bool present = origins_.IsSet(message, field->number()) &&
                         (!field->has_presence() || reflection.HasField(message, field));
    const int count = field->is_repeated() ? reflection.FieldSize(message, field) : present ? 1 : 0;
    absl::flat_hash_set<std::string> listed;
    for (int index = 0; index < count; ++index) {
      const std::string id = IdText(message, field, index);
      const Where where = origins_.Of(message, field->number(), index);
      if (!listed.insert(id).second) {
        draft_.report.Error(where, Prefix(label), Spell(field), " lists ", id, " twice");
        continue;
      }
      if (!rules.refers().empty()) references_.push_back({rules.refers(), id, label, where});
      for (const std::string& kind : rules.defines()) {
        const auto [first, is_new] = defined_.try_emplace({kind, id}, where);
        if (is_new) continue;
        draft_.report.Error(where, "duplicate ", kind, " ", id, "; it is also at ",
                            first->second.ToString());
      }
    }
  }

  void FillClientFields(Message& message) {
    const FieldDescriptor* field = ClientFieldsField(message.GetDescriptor());
    if (field == nullptr) return;
    for (const auto& [folded, written] : origins_.ClientFieldsOf(message)) {
      auto& entry =
          static_cast<v1::ClientField&>(*message.GetReflection()->AddMessage(&message, field));
      entry.set_name(written.first);
      entry.set_value(written.second);
    }
  }

  void CheckReferences() {
    // Any id of these kinds may exist: its file is unread, or it is the caller's own.
    absl::flat_hash_set<std::string> open;
    if (draft_.data.maps().empty()) open.insert("place");
    for (const FieldDescriptor* field : draft_.unread) {
      const Descriptor* type = field->message_type();
      if (const FieldDescriptor* key = type == nullptr ? nullptr : KeyField(type)) {
        open.insert(RulesOf(key).defines().begin(), RulesOf(key).defines().end());
      }
    }
    defined_.try_emplace({"item", absl::StrCat(kMoney.value())});
    for (const Reference& reference : references_) {
      if (open.contains(reference.kind) || defined_.contains({reference.kind, reference.id}))
        continue;
      draft_.report.Error(reference.where, Prefix(reference.label), "there is no ", reference.kind,
                          " ", reference.id);
    }
  }

  // Only a room uses these values, and only a shop uses a price.
  void WarnOfGuesses() {
    if (draft_.data.maps().empty()) return;
    const bool has_shop =
        std::ranges::any_of(draft_.data.npcs(), [](const Npc& npc) { return npc.shop_size() > 0; });
    for (const auto& [key, guess] : guesses_) {
      const FieldDescriptor* field = key.second;
      if (!has_shop && field->name() == "sell_gold") continue;
      draft_.report.Warn(
          guess.first, Prefix(guess.label), Spell(field), " is not given, so it is ",
          RulesOf(field).default_(),
          guess.count > 1 ? absl::StrFormat(" (%d entries of this file)", guess.count) : "");
    }
  }

  Draft& draft_;
  Origins& origins_;
  const std::set<std::string> client_keys_ = ClientKeys(draft_.data);
  bool overlay_only_ = false;
  absl::flat_hash_map<std::pair<std::string, std::string>, Where> defined_;
  std::vector<Reference> references_;
  std::map<std::pair<absl::string_view, const FieldDescriptor*>, Guess> guesses_;
};

// A folder need not give stats for level 1.
void AddImpliedStats(Draft& draft) {
  if (!draft.data.stats().empty()) return;
  LevelStats& stats = *draft.data.add_stats();
  stats.set_level(1);
  const Where where = draft.map_files.empty() ? Where{} : draft.map_files.begin()->second;
  draft.origins.Begin(stats, where);
  for (const FieldDescriptor* field : FieldsOf(LevelStats::descriptor())) {
    if (!RulesOf(field).has_default_()) continue;
    CHECK(SetFromText(stats, field, RulesOf(field).default_()).ok());
    draft.origins.Write(stats, field->number(), where);
  }
  if (draft.map_files.empty() || !draft.unread.empty()) return;
  draft.report.Warn(where, "no StatData.json gives stats, so players have maxHp ", stats.max_hp(),
                    ", attack ", stats.attack(), " and speed ", stats.speed());
}

void SortByKey(v1::GameData& data) {
  for (const FieldDescriptor* field : FieldsOf(v1::GameData::descriptor())) {
    if (!field->is_repeated() || field->message_type() == nullptr) continue;
    const FieldDescriptor* key = KeyField(field->message_type());
    if (key == nullptr) continue;
    const Reflection& reflection = *data.GetReflection();
    std::vector<Message*> entries;
    while (reflection.FieldSize(data, field) > 0) {
      entries.push_back(reflection.ReleaseLast(&data, field));
    }
    std::ranges::sort(entries, [key](const Message* a, const Message* b) {
      const Reflection& entry = *a->GetReflection();
      return key->cpp_type() == FieldDescriptor::CPPTYPE_STRING
                 ? entry.GetString(*a, key) < entry.GetString(*b, key)
                 : entry.GetInt32(*a, key) < entry.GetInt32(*b, key);
    });
    for (Message* entry : entries) reflection.AddAllocatedMessage(&data, field, entry);
  }
}

}  // namespace

std::set<std::string> ClientKeys(const v1::GameData& data) {
  std::set<std::string> keys;
  for (const std::string& key : data.client_fields()) keys.insert(Fold(key));
  return keys;
}

void Complete(Draft& draft) {
  AddImpliedStats(draft);
  Completer(draft).Run();
  SortByKey(draft.data);
  const std::set<std::string> client_keys = ClientKeys(draft.data);
  for (const auto& [key, unknown] : draft.unknown) {
    if (!client_keys.contains(key.second)) draft.report.Warn(unknown.where, unknown.warning);
  }
}

}  // namespace madang::content
