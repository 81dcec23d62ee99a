// Emitted emitters, in closed form.
//
// The copies fly in a fixed number of slots, one flight after another. The layer deals its births
// out to the slots in turn. Each works out which flight its slot was on, draws that flight's path
// with `random(x)`, and has no life if the copy was not emitting.
#pragma once

#include "import/layer.hpp"
#include "import/ogre/system.hpp"

namespace virga::importer::ogre {

/// How many copies `parent` can have in flight.
double copies_for(const System& system, const Source& parent);

/// The births of the copies that the `index`th emitter releases, of which the quota lets `share`
/// through. Returns a moment at which there is something to see.
double add_copies(Layer& layer, const System& system, std::size_t index, double share,
                  Report& report);

}  // namespace virga::importer::ogre
