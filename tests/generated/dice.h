// Seeded draws that are the same with every standard library.

#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace madang::test {

class Dice {
 public:
  explicit Dice(uint32_t seed) : engine_(seed) {}

  // Both ends included.
  int Between(int low, int high) { return low + static_cast<int>(engine_() % (high - low + 1)); }
  bool OneIn(int count) { return Between(1, count) == 1; }

  template <typename T>
  T Pick(const std::vector<T>& options) {
    return options[engine_() % options.size()];
  }

  // Picks, and removes.
  template <typename T>
  T Take(std::vector<T>& options) {
    std::swap(options[engine_() % options.size()], options.back());
    T taken = options.back();
    options.pop_back();
    return taken;
  }

 private:
  std::mt19937 engine_;
};

}  // namespace madang::test
