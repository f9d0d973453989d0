#include "services/room/replication/frame_builder.h"

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <utility>

#include "libs/base/check.h"
#include "services/room/replication/messages.h"
#include "services/room/sim/entities.h"
#include "services/room/sim/visibility.h"

namespace madang::replication {
namespace {

using sim::Delta;
using sim::Entity;
using sim::EntityId;

template <typename List>
void SortOnce(List& list) {
  std::ranges::sort(list);
  list.erase(std::unique(list.begin(), list.end()), list.end());
}

// Every list of a frame is in an order that follows from what the viewer sees alone.
class Builder {
 public:
  Builder(const sim::World& world, Viewer& viewer, v1::ServerFrame& frame)
      : world_(world),
        player_(sim::PlayerOf(world, viewer.self)),
        sight_(world, *player_.body),
        viewer_(viewer),
        handles_(viewer.handles),
        frame_(frame) {}

  // Entities that stay in view keep their handles, so that inputs on their way still mean the same.
  void WriteSnapshot() {
    FindLeaving();
    for (const Handle handle : leaving_) handles_.Retire(handle, world_.now);
    FindEntering();
    NameEntering();
    for (const Handles::Known& known : handles_.known()) {
      if (known.id != sim::kNobody) WriteEntered(known.id);
    }
    frame_.mutable_snapshot()->set_self(handles_.OfPresent(viewer_.self));
  }

  void WriteDifference() {
    content::Box near = sight_.bounds();
    if (NeedsWholeLook()) {
      FindLeaving();
      FindEntering();
    } else if (viewer_.bounds.min != near.min || viewer_.bounds.max != near.max) {
      near = sim::Hull(near, viewer_.bounds);
      FindAtTheEdges(near);
    }
    world_.index.ForEachNear(near, world_.news.deltas, [&](const Delta& delta) { Read(delta); });
    NameEntering();
    WriteEvents();
    SortOnce(leaving_);
    for (const Handle handle : leaving_) {
      frame_.add_left(handle);
      handles_.Retire(handle, world_.now);
    }
    for (const EntityId id : entering_) WriteEntered(id);
    if (owner_changed_ || !entering_.empty() || !leaving_.empty()) WriteOwnerChanges();
  }

  void WriteOwnState(bool whole) {
    if (whole || viewer_.ack != player_.ack) frame_.set_ack(player_.ack);
    const SelfStats stats = StatsOf(world_, player_);
    if (whole || stats != viewer_.stats || viewer_.rules_version != world_.rules_version) {
      WriteSelf(world_, player_, *frame_.mutable_self());
    }
    if (world_.match && (whole || viewer_.match_version != world_.match->version)) {
      WriteMatch(world_, *frame_.mutable_match());
      viewer_.match_version = world_.match->version;
    }
    viewer_.ack = player_.ack;
    viewer_.stats = stats;
    viewer_.rules_version = world_.rules_version;
    viewer_.role = player_.body->look.role;
    viewer_.cell = player_.body->look.cell;
    viewer_.bounds = sight_.bounds();
  }

 private:
  // Whether an entity that did not change may have come or gone anywhere in the view.
  bool NeedsWholeLook() const {
    if (viewer_.rules_version != world_.rules_version || sight_.is_borrowed()) return true;
    return !sight_.is_plain() && viewer_.cell != player_.body->look.cell;
  }

  // For a plain view that has moved. `both` holds its bounds before and now.
  void FindAtTheEdges(const content::Box& both) {
    world_.index.ForEach(both, [&](EntityId id, Cell cell) {
      const bool inside = sim::Inside(sight_.bounds(), cell);
      if (inside == sim::Inside(viewer_.bounds, cell)) return;
      const Handle handle = handles_.OfPresent(id);
      if (!inside && handle != 0) leaving_.push_back(handle);
      if (inside && handle == 0 && sight_.Sees(*sim::Find(world_, id))) entering_.push_back(id);
    });
  }

  void FindLeaving() {
    Handle handle = 0;
    for (const Handles::Known& known : handles_.known()) {
      ++handle;
      if (known.id == sim::kNobody) continue;
      const Entity* entity = sim::Find(world_, known.id);
      if (entity == nullptr || !sight_.Sees(*entity)) leaving_.push_back(handle);
    }
  }

  void FindEntering() {
    world_.index.ForEach(sight_.bounds(), [&](EntityId id, Cell) {
      if (handles_.OfPresent(id) == 0 && sight_.Sees(*sim::Find(world_, id))) {
        entering_.push_back(id);
      }
    });
  }

  void Read(const Delta& delta) {
    if (delta.gone || !sight_.Sees(delta.id, delta.cell, delta.audience)) {
      // Most never were in view, and looking for a handle is likely to miss the cache.
      if (!sim::Inside(viewer_.bounds, delta.cell_before)) return;
      if (const Handle handle = handles_.OfPresent(delta.id)) leaving_.push_back(handle);
      return;
    }
    if (delta.departure) return;
    const Handle handle = handles_.OfPresent(delta.id);
    if (handle == 0) return entering_.push_back(delta.id);
    for (uint8_t step = 0; step < delta.trail.size; ++step) {
      frame_.add_steps(uint32_t{handle} << 3U | delta.trail.directions[step]);
    }
    if (delta.fields == 0) return;
    owner_changed_ |= (delta.fields & Delta::kOwner) != 0;
    if (delta.fields == Delta::kOwner) return;
    v1::Change& change = *frame_.add_changes();
    change.set_handle(handle);
    WriteChange(world_, *sim::Find(world_, delta.id), delta.fields, change);
  }

  void NameEntering() {
    SortOnce(entering_);
    for (const EntityId id : entering_) handles_.Add(*sim::Find(world_, id), world_.now);
  }

  void WriteEntered(EntityId id) {
    const Handle handle = handles_.OfPresent(id);
    if (handle == 0) return;
    const Entity& entity = *sim::Find(world_, id);
    const Ownership ownership = handles_.known()[handle - 1].ownership = OwnershipOf(entity);
    v1::Entity& out = *frame_.add_entered();
    WriteEntity(world_, entity, out);
    out.set_handle(handle);
    out.set_owner(ownership.owner);
    out.set_carried(ownership.carried);
    out.set_kept(ownership.kept);
  }

  Ownership OwnershipOf(const Entity& entity) const {
    const EntityId owner = entity.look.owner;
    if (owner == sim::kNobody) return {};
    return {.owner = handles_.Of(owner),
            .carried = entity.kind == v1::ENTITY_KIND_PROP,
            .kept = entity.kind == v1::ENTITY_KIND_LOOT && owner != viewer_.self};
  }

  // An owner's handle also changes when only the owner comes into view or leaves it.
  void WriteOwnerChanges() {
    Handle handle = 0;
    for (Handles::Known& known : handles_.known()) {
      ++handle;
      if (!known.can_be_owned) continue;
      const Ownership now = OwnershipOf(*sim::Find(world_, known.id));
      const Ownership told = std::exchange(known.ownership, now);
      if (now == told) continue;
      v1::Change& change = *frame_.add_changes();
      change.set_handle(handle);
      if (now.owner != told.owner) change.set_owner(now.owner);
      if (now.carried != told.carried) change.set_carried(now.carried);
      if (now.kept != told.kept) change.set_kept(now.kept);
    }
  }

  // The viewer's role may have changed before or after the event, so both must be entitled to it.
  bool Witnesses(const sim::Event& event) const {
    if (event.subject == viewer_.self) return true;
    return sight_.Sees(event.subject, event.cell, event.audience) &&
           !sim::Conceals(event.audience, viewer_.self, viewer_.role) &&
           handles_.Of(event.subject) != 0;
  }

  void WriteEvents() {
    const std::vector<sim::Event>& events = world_.output.events;
    absl::InlinedVector<uint32_t, 64> witnessed;
    world_.index.ForEachNear(sight_.bounds(), world_.news.events, [&](sim::EventPlace place) {
      if (Witnesses(events[place.index])) witnessed.push_back(place.index);
    });
    std::ranges::sort(witnessed);
    for (const uint32_t index : witnessed) {
      v1::Event& out = *frame_.add_events();
      WriteEvent(events[index], out);
      out.set_actor(handles_.Of(events[index].actor));
      out.set_target(handles_.Of(events[index].target));
    }
  }

  const sim::World& world_;
  const sim::Player& player_;
  const sim::Sight sight_;
  Viewer& viewer_;
  Handles& handles_;
  v1::ServerFrame& frame_;
  absl::InlinedVector<EntityId, 64> entering_;
  absl::InlinedVector<Handle, 64> leaving_;
  bool owner_changed_ = false;
};

}  // namespace

bool BuildFrame(const sim::World& world, Viewer& viewer, v1::ServerFrame& frame) {
  CHECK(world.news.touched.empty());
  Builder builder(world, viewer, frame);
  const bool whole = std::exchange(viewer.needs_snapshot, false);
  if (whole) {
    builder.WriteSnapshot();
  } else {
    builder.WriteDifference();
  }
  builder.WriteOwnState(whole);
  return frame.ack() != 0 || frame.has_self() || frame.has_match() ||
         frame.steps_size() + frame.left_size() + frame.entered_size() + frame.changes_size() +
                 frame.events_size() >
             0;
}

}  // namespace madang::replication
