// Seeded random numbers that are the same on every machine.
//
// A room has no sequence of its own. Each thing that needs luck keeps one, keyed by public facts,
// so that what one of them draws cannot be read from what another gets.

#pragma once

#include <cstdint>

namespace madang::sim {

enum class Luck : uint8_t { kPlayer, kMonster, kSummon, kDeal, kReload };

// The SplitMix64 generator.
class Random {
 public:
  Random() = default;
  Random(uint64_t seed, Luck purpose, uint64_t key) : state_(seed) {
    state_ = Next() + static_cast<uint64_t>(purpose);
    state_ = Next() + key;
    state_ = Next();
  }

  uint64_t Next() {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  // From 0 up to, but never, 100.
  double Percent() { return static_cast<double>(Next() >> 11U) * 0x1p-53 * 100; }

 private:
  uint64_t state_ = 0;
};

}  // namespace madang::sim
