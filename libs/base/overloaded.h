// One visitor for a std::variant, made of a lambda for each alternative.

#pragma once

namespace madang {

template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

}  // namespace madang
