// Holds an import to the runtime model as a population, since their random draws differ.
#pragma once

#include "import/fixture.hpp"

namespace virga::import_test {

/// Over several seeds and at moments from the first frames to the last particle, expects the same
/// live count within 10% or one particle, and the same mean and spread of position, size, rotation
/// and colour.
void expect_agreement(const Effect& effect, const Keys& keys);

}  // namespace virga::import_test
