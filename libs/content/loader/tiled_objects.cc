#include "libs/content/loader/tiled_objects.h"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "libs/content/parse/schema.h"

namespace madang::content {
namespace {

// Each cell of a portal object becomes a portal.
constexpr int64_t kMaxPortalCells = 256;

// A class of object, and the property without which it is another game's.
struct Kind {
  const char* name;
  const char* key;
};
constexpr std::array<Kind, 5> kKinds = {{{"npc", "npcId"},
                                         {"spawn", "monsterId"},
                                         {"zone", "id"},
                                         {"portal", "toMap"},
                                         {"prop", "propId"}}};

const TiledProperty* PropertyOf(const TiledObject& object, absl::string_view name) {
  for (const TiledProperties* properties : {&object.properties, object.inherited.get()}) {
    if (properties == nullptr) continue;
    if (const auto found = properties->find(Fold(name)); found != properties->end()) {
      return &found->second;
    }
  }
  return nullptr;
}

bool IsNamedAsStart(const TiledObject& object) {
  const std::string name = absl::AsciiStrToLower(absl::StripAsciiWhitespace(object.name));
  return name == "start" || name == "spawn point";
}

bool IsStart(const TiledObject& object) {
  return object.class_name == "start" || (object.class_name.empty() && IsNamedAsStart(object));
}

class Placer {
 public:
  Placer(const std::map<int32_t, std::vector<TiledObject>>& objects, Draft& draft)
      : draft_(draft), origins_(draft.origins) {
    for (const auto& [map, list] : objects) {
      for (const TiledObject& object : list) {
        if (!object.name.empty()) named_[{map, FoldText(object.name)}].push_back(object.middle);
      }
    }
  }

  void Place(const std::vector<TiledObject>& objects, v1::Map& map) {
    const TiledObject* start = nullptr;
    for (const TiledObject& object : objects) {
      if (!IsStart(object)) {
        PlaceByClass(object, map);
      } else if (start != nullptr) {
        draft_.report.Warn(object.where, "this start is not used; the map has one on line ",
                           start->where.line);
      } else {
        start = &object;
      }
    }
    if (start != nullptr && !map.has_start()) SetArea(*map.mutable_start(), *start, map);
    if (!map.has_start()) WarnOfMissedStart(objects);
  }

 private:
  void WarnOfMissedStart(const std::vector<TiledObject>& objects) {
    for (const TiledObject& object : objects) {
      const bool is_other_kind = std::ranges::count(kKinds, object.class_name, &Kind::name) > 0;
      if (!IsNamedAsStart(object) || is_other_kind) continue;
      return draft_.report.Warn(object.where, "the map has no start, since this object's class is ",
                                Quote(object.class_name), " and not start");
    }
  }

  void PlaceByClass(const TiledObject& object, v1::Map& map) {
    const auto* kind = std::ranges::find(kKinds, object.class_name, &Kind::name);
    if (kind == kKinds.end()) return WarnOfMissingClass(object);
    if (PropertyOf(object, kind->key) == nullptr) {
      return draft_.report.Warn(object.where, "this ", kind->name,
                                " is not placed, since it has no property ", kind->key);
    }
    if (object.class_name == "npc") {
      SetCell(Fill(*map.add_npcs(), object, {"npcId"}), object.middle, object.where);
    } else if (object.class_name == "prop") {
      SetCell(Fill(*map.add_props(), object, {"propId"}), object.middle, object.where);
    } else if (object.class_name == "spawn") {
      SetArea(*Fill(*map.add_spawns(), object, {"monsterId", "count"}).mutable_area(), object, map);
    } else if (object.class_name == "zone") {
      v1::Zone& zone = Fill(*map.add_zones(), object, {"id"});
      Set(zone, "name", {"name", object.name, object.where});
      origins_.Write(zone, v1::Zone::kAreaFieldNumber, object.where);
      SetArea(*zone.mutable_area(), object, map);
    } else {
      AddPortals(object, map);
    }
    // The designer has placed things, so nothing is to be placed for them.
    if (map.npcs_size() + map.spawns_size() + map.portals_size() > 0 &&
        !origins_.IsWritten(draft_.data, v1::GameData::kMapsFieldNumber)) {
      origins_.Write(draft_.data, v1::GameData::kMapsFieldNumber, object.where);
    }
  }

  void WarnOfMissingClass(const TiledObject& object) {
    for (const Kind& kind : kKinds) {
      if (absl::string_view(kind.key) == "id" || PropertyOf(object, kind.key) == nullptr) continue;
      return draft_.report.Warn(object.where, "this object has ", kind.key,
                                " but is not placed, since its class is not ", kind.name);
    }
  }

  void AddPortals(const TiledObject& object, v1::Map& map) {
    const Box& box = object.bounds;
    if (box.size() > kMaxPortalCells) {
      return draft_.report.Error(object.where, "this portal covers more than the limit of ",
                                 kMaxPortalCells, " cells");
    }
    // A door that is drawn a little into the wall beside it is meant for the open cells.
    std::vector<Cell> cells;
    for (int64_t index = 0; index < box.size(); ++index) {
      if (!draft_.grids.at(map.id()).IsBlocked(box[index])) cells.push_back(box[index]);
    }
    if (cells.empty()) cells = {object.middle};
    const size_t errors = draft_.report.errors();
    for (const Cell cell : cells) {
      v1::Portal& portal = Fill(*map.add_portals(), object, {"toMap"}, {"to", "toX", "toY"});
      SetCell(portal, cell, object.where);
      SetArrival(portal, object);
      if (draft_.report.errors() > errors) return;
    }
  }

  void SetArrival(v1::Portal& portal, const TiledObject& object) {
    const TiledProperty* to = PropertyOf(object, "to");
    const TiledProperty* x = PropertyOf(object, "toX");
    const TiledProperty* y = PropertyOf(object, "toY");
    origins_.Write(portal, v1::Portal::kToFieldNumber, object.where);
    if (to == nullptr && x != nullptr && y != nullptr) {
      origins_.Begin(*portal.mutable_to(), object.where);
      Set(*portal.mutable_to(), "x", *x);
      Set(*portal.mutable_to(), "y", *y);
    } else if (to == nullptr || x != nullptr || y != nullptr) {
      draft_.report.Error(object.where,
                          "this portal needs either the property to, which names an object of the "
                          "map that it leads to, or toX and toY");
    } else if (draft_.grids.contains(portal.to_map())) {
      const std::vector<Cell>& found = named_[{portal.to_map(), FoldText(to->value)}];
      if (found.size() != 1) {
        return draft_.report.Error(to->where, "map ", portal.to_map(), " has ", found.size(),
                                   " objects named ", Quote(to->value), ", and a portal needs one");
      }
      origins_.Begin(*portal.mutable_to(), object.where);
      SetCell(*portal.mutable_to(), found.front(), object.where);
    }
  }

  // Sets the fields named by `keys` from the object's properties. It may also have those of `also`.
  template <typename Entry>
  Entry& Fill(Entry& entry, const TiledObject& object, std::vector<std::string> keys,
              const std::vector<std::string>& also = {}) {
    origins_.Begin(entry, object.where);
    for (const std::string& key : keys) {
      if (const TiledProperty* property = PropertyOf(object, key)) Set(entry, key, *property);
    }
    keys.insert(keys.end(), also.begin(), also.end());
    for (const auto& [folded, property] : object.properties) {
      if (folded == "collides" || std::ranges::count(keys, folded, Fold) > 0) continue;
      draft_.unknown.insert(
          {{std::string(property.where.file), folded},
           {property.where,
            absl::StrCat("unknown property ", Quote(property.name), "; the nearest known one is ",
                         Quote(Nearest(property.name, keys)))}});
    }
    return entry;
  }

  void Set(Message& message, absl::string_view key, const TiledProperty& property) {
    const FieldDescriptor* field = FindField(message.GetDescriptor(), key);
    const absl::Status status = SetFromText(message, field, property.value);
    if (status.ok()) return origins_.Write(message, field->number(), property.where);
    origins_.WriteRefused(message, field->number(), property.where);
    draft_.report.Error(property.where, property.name, " ", status.message());
  }

  void SetNumber(Message& message, const std::string& key, int64_t number, Where where) {
    Set(message, key, {key, absl::StrCat(number), where});
  }

  void SetCell(Message& message, Cell cell, Where where) {
    SetNumber(message, "x", cell.x, where);
    SetNumber(message, "y", cell.y, where);
  }

  void SetArea(v1::Area& area, const TiledObject& object, const v1::Map& map) {
    Box box = Clip(object.bounds, draft_.grids.at(map.id()));
    if (box.size() == 0) box = {object.middle, object.middle};
    origins_.Begin(area, object.where);
    SetCell(area, box.min, object.where);
    SetNumber(area, "width", box.width(), object.where);
    SetNumber(area, "height", box.height(), object.where);
  }

  Draft& draft_;
  Origins& origins_;
  // The middles of the objects, by map and folded name.
  absl::flat_hash_map<std::pair<int32_t, std::string>, std::vector<Cell>> named_;
};

}  // namespace

void PlaceTiledObjects(const std::map<int32_t, std::vector<TiledObject>>& objects, Draft& draft) {
  Placer placer(objects, draft);
  for (v1::Map& map : *draft.data.mutable_maps()) {
    if (const auto found = objects.find(map.id()); found != objects.end()) {
      placer.Place(found->second, map);
    }
  }
}

}  // namespace madang::content
