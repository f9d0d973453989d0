// Random requests to every method that changes something.

#pragma once

#include <random>
#include <string>
#include <vector>

#include "tests/storm/model.h"

namespace madang::storm {

// Players come and go as the requests are counted, so that newcomers race for their kit and some
// leave a claim behind that only a sweep can finish.
std::vector<std::string> PlayersUpTo(size_t requests);

// The next request of `model`, under `id`.
Request NewRequest(const Model& model, std::string id, std::mt19937& random);

std::vector<std::string> Methods();

}  // namespace madang::storm
