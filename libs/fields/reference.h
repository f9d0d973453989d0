// docs/fields.md.

#pragma once

#include <string>

namespace madang::fields {

std::string ReferencePage();

}  // namespace madang::fields
