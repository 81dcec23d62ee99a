// Emitted emitters. The copies of an emitter are the particles of an unseen layer, and what they
// emit is a sub-emitter along their path. What is left to work out is Ogre's stock of copies.
#pragma once

#include <string>

#include "import/layer.hpp"
#include "import/ogre/system.hpp"

namespace virga::importer::ogre {

/// How many copies `parent` can have in flight.
double copies_for(const System& system, const Source& parent);

/// A layer of copies.
struct Fleet {
  std::string name{};
  Varied life{};
  double round = 1;   ///< After this many of its ids, the same copies fly again.
  double flying = 0;  ///< On average.
};

/// The schedule of the copies that the `index`th emitter releases, which runs by itself.
Fleet add_fleet(Layer& layer, const System& system, std::size_t index, Report& report);
/// The same for those that the copies of `source` release in their turn.
Fleet add_fleet(Layer& layer, const System& system, const Source& source, const Fleet& carriers);

/// How many particles the copies of `source` would keep alive, on average.
double wanted_by(const System& system, const Source& source, const Fleet& carriers);
/// The schedule of those particles, of which the quota lets `share` through. Returns an age of the
/// copies at which there is something to see.
double add_copies(Layer& layer, const System& system, const Source& source, const Fleet& carriers,
                  double share);

}  // namespace virga::importer::ogre
