// What hosts and tools are told about an effect.
#pragma once

#include "effect/reader.hpp"
#include "particles/compile.hpp"
#include "virga/world.hpp"

namespace virga::world {

Preview read_preview(const effect::Field& table, effect::Reader& reader);
ParamInfo describe(const effect::Param& param);
LayerInfo describe(const particles::CompiledLayer& layer);

}  // namespace virga::world
