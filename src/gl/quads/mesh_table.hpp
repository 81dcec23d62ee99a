// A mesh as mesh.glsl reads it.
#pragma once

#include <cstdint>
#include <vector>

#include "virga/draw_list.hpp"

namespace virga::gl {

/// First come eight texels for each triangle: its plane; its three neighbours, and a bit for each
/// edge that is never faded as an outline; and for each corner a position with u and a normal with
/// v. Then come 13 lists of all the triangles, from far to near. List 9x + 3y + z - 1 is for an eye
/// towards (x, y, z), where each of these is -1, 0 or 1.
std::vector<std::uint32_t> mesh_table(const Mesh& mesh);

}  // namespace virga::gl
