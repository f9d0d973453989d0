#include "clients/cpp/replica/replica.h"

#include <google/protobuf/text_format.h>

#include "libs/base/check.h"
#include "tests/support/matchers.h"

namespace madang::client {
namespace {

room::v1::ServerFrame Frame(const std::string& text) {
  room::v1::ServerFrame frame;
  CHECK(google::protobuf::TextFormat::ParseFromString(text, &frame));
  return frame;
}

Replica PlayerAndMonster() {
  Replica replica;
  CHECK(replica
            .Apply(Frame("snapshot { self: 1 } entered { handle: 1 x: 5 y: 5 hp: 9 } "
                         "entered { handle: 2 kind: ENTITY_KIND_MONSTER x: 7 y: 5 hp: 3 }"))
            .ok());
  return replica;
}

TEST(Replica, StepsComeBeforeChangesAndAChangeMaySetZero) {
  Replica replica = PlayerAndMonster();
  ASSERT_OK(replica.Apply(Frame("steps: [10, 8, 16] changes { handle: 2 y: 0 hp: 0 } ack: 4")));
  EXPECT_EQ(replica.cell(), (Cell{6, 6}));
  EXPECT_EQ(replica.me().facing(), room::v1::DIRECTION_UP);
  EXPECT_EQ(CellOf(*replica.Find(2)), (Cell{7, 0}));
  EXPECT_EQ(replica.Find(2)->hp(), 0);
  EXPECT_EQ(replica.ack(), 4);
}

TEST(Replica, AnEventMayNameAnEntityThatLeavesInTheSameFrame) {
  Replica replica = PlayerAndMonster();
  ASSERT_OK(replica.Apply(Frame("events { kind: EVENT_KIND_DEATH actor: 1 target: 2 } left: 2")));
  EXPECT_EQ(replica.Nearest(room::v1::ENTITY_KIND_MONSTER), nullptr);
}

TEST(Replica, ASnapshotForgetsTheWorldAndKeepsBelongings) {
  Replica replica = PlayerAndMonster();
  ASSERT_OK(replica.Apply(Frame("inventory { money: 3 } quests { quest_id: 1 title: 'A' }")));
  ASSERT_OK(replica.Apply(Frame("snapshot { self: 2 } entered { handle: 2 }")));
  EXPECT_EQ(replica.entities().size(), 1);
  EXPECT_EQ(replica.CountOf(kMoney), 3);
  EXPECT_EQ(replica.quest(QuestId(1)).title(), "A");
}

TEST(Replica, TakesRepliesButNoWorldBeforeTheFirstSnapshot) {
  Replica replica;
  EXPECT_OK(replica.Apply(Frame("replies { seq: 1 }")));
  EXPECT_TRUE(absl::IsDataLoss(replica.Apply(Frame("entered { handle: 1 }"))));
}

TEST(Replica, RejectsFramesThatNoCorrectServerSends) {
  for (const char* text :
       {"entered { handle: 2 }", "entered { }", "steps: 24", "changes { handle: 3 hp: 1 }",
        "events { actor: 3 }", "events { target: 3 }", "left: 3", "left: [2, 2]", "left: 1",
        "changes { handle: 2 owner: 3 }", "snapshot { self: 1 }"}) {
    EXPECT_TRUE(absl::IsDataLoss(PlayerAndMonster().Apply(Frame(text)))) << text;
  }
}

TEST(Protocol, AChangeNumbersItsFieldsAsAnEntityDoes) {
  const auto* change = room::v1::Change::descriptor();
  for (int i = 0; i < change->field_count(); ++i) {
    const auto* field = change->field(i);
    const auto* twin = room::v1::Entity::descriptor()->FindFieldByNumber(field->number());
    ASSERT_NE(twin, nullptr) << field->name();
    EXPECT_EQ(twin->name(), field->name());
    EXPECT_EQ(twin->type(), field->type()) << field->name();
  }
}

}  // namespace
}  // namespace madang::client
