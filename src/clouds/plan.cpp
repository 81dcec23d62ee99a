#include "clouds/plan.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "clouds/daylight.hpp"
#include "clouds/noise.hpp"

namespace virga::clouds {
namespace {

using effect::Field;
using effect::Section;
using expr::Expr;
using expr::Vec;
using looks::StylingReader;

constexpr std::size_t kMostSkyColors = 16;

void refuse(StylingReader& keys, const Section& layer,
            std::initializer_list<std::string_view> names, std::string_view cause) {
  for (const std::string_view name : names) {
    if (layer[name]) keys.reader.fail(layer[name], cause);
  }
}

Vec read_or(StylingReader& keys, const Field& field, const Vec& absent) {
  return field ? keys.reader.read(field) : absent;
}

/// Absent, it is transparent.
Gradient read_gradient(StylingReader& keys, const Field& field) {
  Gradient colors;
  effect::for_each_item(field, [&](const Field& item) {
    colors.push_back(each(expr::saturate, keys.reader.read(item)));
  });
  if (field && (colors.empty() || colors.size() > kMostSkyColors)) {
    keys.reader.fail(field, join("must have from 1 to ", kMostSkyColors, " colours"));
  }
  if (colors.empty() || colors.size() > kMostSkyColors) return {{0, 0, 0, 0}};
  return colors;
}

/// As one array.
void give_sky(StylingReader& keys, const Gradient& colors) {
  std::vector<looks::Slot>& slots = keys.styling.settings.slots;
  for (const Vec& color : colors) keys.setting("u_sky", color);
  slots.resize(slots.size() - colors.size() + 1);
  slots.back().size *= colors.size();
}

Vec read_classic(StylingReader& keys, const Section& layer, Plan& plan) {
  refuse(keys, layer,
         {"view", "size", "wind", "evolve", "sun_elevation", "sun_azimuth", "sunset_sky",
          "night_sky", "wisps", "horizon", "quality"},
         "is only for the style 'lit'");
  std::vector<effect::Sampler>& samplers = keys.styling.textures;
  const auto add = [&](std::shared_ptr<const effect::Texture> texture, bool smooth) {
    samplers.push_back(
        {join("u_noise", samplers.size()), std::move(texture), effect::Wrap::Repeat, smooth});
  };
  if (const Field textures = layer["textures"]) {
    if (textures.value().items().size() != 3) keys.reader.fail(textures, "must name three images");
    effect::for_each_item(textures, [&](const Field& item) {
      add(keys.textures.load(item), effect::TextureLoader::is_smooth(item));
    });
    plan.seeded = false;
  } else {
    for (const std::string_view name : {"clouds 1024", "clouds 512", "clouds 256"}) {
      const int side = 1024 >> samplers.size();
      add(keys.textures.generated(name, [side] { return seamless_noise(side); }), true);
    }
  }
  give_sky(keys, read_gradient(keys, layer["sky"]));
  if (plan.loop > 0) keys.setting("virga_loops", 1);
  return {1, 0, 0};
}

void read_sky(StylingReader& keys, const Section& layer, Expr elevation, bool side) {
  effect::Reader& reader = keys.reader;
  Gradient sky = read_gradient(keys, layer["sky"]);
  if (layer["sky"]) {
    const Gradient sunset = read_gradient(keys, layer["sunset_sky"]);
    sky = sky_at(elevation, sky, sunset, read_gradient(keys, layer["night_sky"]));
  } else {
    refuse(keys, layer, {"sunset_sky", "night_sky"}, "needs a 'sky'");
  }
  give_sky(keys, sky);
  if (std::ranges::all_of(sky, [](const Vec& color) { return color[3].range().lo >= 1; })) {
    keys.setting("virga_opaque", 1);
  }
  keys.setting("u_wisps", reader.read(layer["wisps"]));
  keys.setting("u_horizon", read_or(keys, layer["horizon"], side ? -0.05 : 0.1));
  if (!side) keys.setting("virga_recedes", 1);
}

Vec read_lit(StylingReader& keys, const Section& layer, std::string_view view) {
  effect::Reader& reader = keys.reader;
  refuse(keys, layer, {"textures"}, "is only for the style 'classic'");
  const Expr elevation = reader.number(layer["sun_elevation"]);
  const Daylight light = daylight_at(elevation, reader.number(layer["sun_azimuth"]));
  keys.setting("u_to_light", light.direction);
  keys.setting("u_light", light.direct);
  keys.setting("u_ambient", light.ambient);
  keys.setting("u_glow", light.glow);
  if (view == "shadows") {
    refuse(keys, layer, {"sky", "sunset_sky", "night_sky", "wisps", "horizon"},
           "does not go with the view 'shadows'");
  } else {
    read_sky(keys, layer, elevation, view == "side");
    const Expr overcast = smoothstep(0.65, 1, reader.number(layer["amount"]));
    keys.setting("u_overcast", overcast);
    if (light.night.range().hi > 0) {
      keys.setting("u_night", light.night);
      keys.setting("virga_starlight", light.night * (1 - overcast));
    }
  }
  const double size = view == "side" ? 40 : (view == "horizon" ? 1000 : 10);
  keys.setting("u_size", read_or(keys, layer["size"], size));
  keys.setting("u_quality", reader.read(layer["quality"]));
  const Vec wind = reader.read(layer["wind"]);
  if (wind[2].value() != 0) reader.fail(layer["wind"], "must be [x, y]");
  return Vec{wind[0], wind[1], reader.number(layer["evolve"])} * (1.0 / 60);
}

}  // namespace

looks::Styling read_plan(const looks::Context& context, const Section& layer, Plan& into) {
  StylingReader keys(context, LayerType::Clouds);
  looks::Styling& styling = keys.styling;
  styling.style = layer["style"].choice();
  styling.fills_view = true;
  styling.texture = effect::TextureLoader::white();
  into.classic = styling.style == "classic";

  const std::string_view view = layer["view"].choice();
  const Vec rates = into.classic ? read_classic(keys, layer, into) : read_lit(keys, layer, view);
  const Vec pace = rates * read_or(keys, layer["speed"], into.classic ? 0.1 : 1);
  into.pace = keys.scope.formula({pace.begin(), pace.end()});

  const Vec color = view == "shadows" ? Vec{0.03, 0.07, 0.2, 0.5} : Vec{1, 1, 1, 1};
  keys.setting("u_color", each(expr::saturate, read_or(keys, layer["color"], color)));
  keys.setting("u_amount", keys.reader.read(layer["amount"]));
  styling.use = keys.use(layer["material"]);
  return std::move(keys).finish();
}

Picture picture_of(const looks::Styling& styling) {
  if (styling.style == "classic") return Picture::Classic;
  return styling.has_setting("u_sky") ? Picture::Sky : Picture::Shadows;
}

}  // namespace virga::clouds
