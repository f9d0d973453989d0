// Tells a bot's game as it goes, one line for each thing worth watching.

#pragma once

#include <absl/strings/string_view.h>
#include <absl/time/clock.h>

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "clients/cpp/replica/replica.h"
#include "libs/content/content.h"

namespace madang::bot {

// The names that the content gives, or else "monster 3".
std::string NameOf(const content::Content& content, MonsterId monster);
std::string NameOf(const content::Content& content, ItemId item);
std::string NameOf(const content::Content& content, NpcId npc);
std::string NameOf(const content::Content& content, PlaceId place);
std::string NameOf(const content::Quest& quest);
std::string NameOf(const content::v1::Prop& prop);
// "defeat Mole"
std::string NameOf(const content::Content& content, const content::Goal& goal);

// "20 exp, 30 gold and Hoe"
std::string Describe(const content::Content& content, const content::v1::Reward& reward,
                     std::optional<ItemId> choice);

// For a terminal: without Unity's rich-text tags, and with spaces for control characters.
std::string PlainText(absl::string_view text);

class Narrator {
 public:
  // Both must outlive this.
  Narrator(const content::Content& content, std::ostream& out) : content_(content), out_(out) {}

  // Begins a paragraph.
  void Heading(absl::string_view text);
  void Say(absl::string_view text);
  // Says nothing for an empty line.
  void Quote(NpcId speaker, absl::string_view line);

  // Tells what `frame` changes in `view`, which has yet to apply it.
  // Progress and levels wait for CatchUp, since they arrive before the reply that explains them.
  void Witness(const client::Replica& view, const room::v1::ServerFrame& frame);
  void CatchUp();

 private:
  void Line(absl::string_view indent, absl::string_view text);
  void WitnessDeath(const client::Replica& view, const room::v1::Event& death);
  void WitnessProgress(const client::Replica& view, const quest::v1::QuestProgress& progress);

  const content::Content& content_;
  std::ostream& out_;
  std::vector<std::string> untold_;
  const absl::Time start_ = absl::Now();
};

}  // namespace madang::bot
