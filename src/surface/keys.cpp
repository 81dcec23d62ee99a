#include "surface/keys.hpp"

namespace virga::surface {

looks::Styling read_styling(const looks::Context& context, const effect::Section& layer) {
  looks::StylingReader into(context, LayerType::Liquid);
  const effect::Section keys = layer["surface"].section();
  into.styling.style = keys["style"].choice();
  into.styling.look.facing = Facing::Perpendicular;
  into.styling.texture = into.textures.built_in("disc");
  into.settings(keys);
  into.styling.use = into.use(layer["material"]);
  return std::move(into).finish();
}

}  // namespace virga::surface
