#include "surface/keys.hpp"

#include "base/text.hpp"

namespace virga::surface {
namespace {

using effect::Field;
using effect::Section;

/// A texture has its blur within it.
constexpr double kTextureSize = 4;

bool style_reads(std::string_view style, const schema::Key& key) {
  const std::string_view styles = key.help.starts_with('`') ? key.help : std::string_view();
  return styles.empty() || styles.substr(0, styles.find(':')).find(style) != std::string_view::npos;
}

void read_looks(looks::StylingReader& into, const Section& keys,
                std::span<const liquid::Substance> substances) {
  std::vector<std::string_view> known;
  for (const liquid::Substance& substance : substances) known.emplace_back(substance.name);
  double look = 0;
  for (const schema::Key& key : keys.declared().keys) {
    const Field field = keys[key.name];
    const Value& value = field.value();
    for (const Value& name : value.is(Value::Kind::Text) ? std::span(&value, 1) : value.items()) {
      const std::string setting = join(kLookOf, name.text());
      if (!effect::find_choice(known, name.text())) {
        into.reader.fail(field, join("names an unknown substance ", quote(name.text()),
                                     suggestion(name.text(), known)));
      } else if (into.styling.has_setting(setting)) {
        into.reader.fail(field, join("gives ", quote(name.text()), " a second look"));
      }
      into.setting(setting, expr::Expr(look));
    }
    ++look;
  }
}

}  // namespace

looks::Styling read_styling(const looks::Context& context, const Section& layer,
                            std::span<const liquid::Substance> substances) {
  looks::StylingReader into(context, LayerType::Liquid);
  looks::Styling& styling = into.styling;
  const Section keys = layer["surface"].section();
  styling.style = keys["style"].choice();
  for (const schema::Key& key : keys.declared().keys) {
    if (!keys[key.name] || style_reads(styling.style, key)) continue;
    into.reader.fail(keys[key.name], join("has no effect in the style ", quote(styling.style)));
  }
  styling.look.facing = Facing::Perpendicular;
  styling.texture = into.textures.built_in("disc");
  into.settings(keys);
  if (const Field texture = keys["texture"]) {
    if (keys["blur"]) into.reader.fail(keys["blur"], "does not go with 'texture'");
    styling.textures.push_back({"u_circle", into.textures.load(texture), effect::Wrap::Clamp,
                                effect::TextureLoader::is_smooth(texture)});
  }
  if (!keys["size"]) {
    into.setting("u_size", expr::Expr(keys["texture"] ? kTextureSize : LiquidBatch::kDiscSize));
  }
  if (keys["looks"]) read_looks(into, keys["looks"].section(), substances);

  const looks::Slot size[] = {{std::string(kSizeAttribute)}};
  const std::span<const looks::Slot> none;
  styling.use = into.use(layer["material"], styling.style == "particles" ? size : none);
  if (styling.style == "classic") styling.splats = into.use(keys["splat_material"], size);
  return std::move(into).finish();
}

}  // namespace virga::surface
