// What a layer takes from the camera.
#pragma once

#include <cstdint>

#include "virga/draw_list.hpp"

namespace virga::particles {

class Program;
struct Table;

struct ViewUse {
  std::uint32_t word = 0;  ///< Where the table's constants hold the view. 0: it takes none.
};

/// Writes the view into a table that has just been begun.
void set_view(const Program& program, const DrawList& list, Table& table);

}  // namespace virga::particles
