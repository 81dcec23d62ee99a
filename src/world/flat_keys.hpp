// Reads keys that are constants in the plane: vectors, colours and shapes.
#pragma once

#include "effect/reader.hpp"
#include "virga/liquid.hpp"

namespace virga::world {

float read_float(effect::Reader& reader, const effect::Field& field);
Vec2 read_vec2(effect::Reader& reader, const effect::Field& field);
Color read_color(effect::Reader& reader, const effect::Field& field);

/// Whether a liquid would take it.
Status check_shape(const liquid::Shape& shape, float spacing = liquid::LiquidDef{}.spacing);

/// One of the schema's flat shapes. One that a liquid would refuse is an error of `field`.
liquid::Shape read_shape(effect::Reader& reader, const effect::Field& field,
                         const effect::Section& shape);
inline liquid::Shape read_shape(effect::Reader& reader, const effect::Field& field) {
  return read_shape(reader, field, field.section());
}

}  // namespace virga::world
