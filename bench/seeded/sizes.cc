#include "bench/seeded/sizes.h"

#include <absl/strings/match.h>

#include "bench/seeded/content.h"
#include "bench/seeded/players.h"
#include "libs/base/status_macros.h"

namespace madang::bench {

Size UsualSize(const Options& options) {
  const Size large = LargeSize(options);
  return {large.players / 10, large.finished_quests / 10};
}

Size LargeSize(const Options& options) { return {options.players.value_or(100'000), 2000}; }

absl::StatusOr<std::unique_ptr<Game>> StartSeeded(const Options& options, Size size) {
  ASSIGN_OR_RETURN(auto game, Game::Start(options, SeededContent()));
  RETURN_IF_ERROR(MakeVeteran(game->stack(), kVeteran, size.finished_quests));
  RETURN_IF_ERROR(MakeBeginner(game->stack(), PlayerNumbered(0)));
  RETURN_IF_ERROR(CopyFirstPlayer(game->stack(), size.players));
  return game;
}

Figures Compare(const Figures& usual, const Figures& large) {
  Figures figures = usual;
  for (const auto& [key, value] : large) {
    figures["large_" + key] = value;
    if (!absl::StrContains(key, "p99")) figures[key + "_growth"] = value / usual.at(key);
  }
  return figures;
}

}  // namespace madang::bench
