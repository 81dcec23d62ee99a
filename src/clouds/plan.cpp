#include "clouds/plan.hpp"

namespace virga::clouds {

looks::Styling read_plan(const looks::Context& context, const effect::Section& layer,
                         Plan& /*into*/) {
  looks::StylingReader keys(context, LayerType::Clouds);
  keys.styling.fills_view = true;
  keys.styling.texture = effect::TextureLoader::white();
  keys.settings(layer);
  keys.styling.use = keys.use(layer["material"]);
  return std::move(keys).finish();
}

}  // namespace virga::clouds
