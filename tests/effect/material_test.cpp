// What loading says of materials and sprites that cannot work.
#include "support/scene.hpp"

namespace virga::test {
namespace {

std::string with_material(const std::string& keys, const std::string& type = "sprite") {
  return "[material.m]\nfragment_source = '''\nuniform vec3 u_tint; uniform float u_list[2];\n"
         "uniform sampler2D u_noise; void main() {}'''\n" +
         keys + "\n[[layer]]\ntype = '" + type + "'\nmaterial = 'm'\n";
}

TEST(MaterialKeys, MistakesNameTheirLineAndCause) {
  const std::string sprite_layer = "[[layer]]\ntype = 'sprite'\n";
  const std::string many = "attributes = { a = '#fff', b = '#fff', c = '#fff', d = '#fff', e = 1 }";
  const auto shader = [&](const std::string& glsl) {
    return "[material.m]\nvertex_source = '''\n" + glsl + "'''\n" + sprite_layer;
  };
  const std::pair<std::string, std::string> cases[] = {
      {with_material("uniforms = { u_tint = '#ff0000', u_list = [1, 2] }"), "loaded"},
      {with_material("uniforms = { u_tnit = 1 }"), "fx.toml:5: 'u_tnit'.*did you mean 'u_tint'.*"},
      {with_material("uniforms = { u_tint = [1, 2] }"), "fx.toml:5: .*has 2 numbers.* as vec3"},
      {with_material("uniforms = { u_list = [1, 2, 3] }"), "fx.toml:5: .* as float\\[2\\]"},
      {with_material("uniforms = { u_list = 'age' }"), "fx.toml:5: .*unknown name 'age'.*"},
      {with_material("textures = { u_nois = 'noise' }"), "fx.toml:5: .*did you mean 'u_noise'.*"},
      {with_material("textures = { u_noise = 'lost.png' }"), "fx.toml:5: .*'lost.png'.*"},
      {with_material("textures = { u_noise = 3 }"), "fx.toml:5: 'u_noise' of textures must be.*"},
      {with_material("attributes = { 'a;b' = 1 }"), "fx.toml:5: 'a;b' .* is not a name.*"},
      {with_material("attributes = { a = { stops = [[0, 1]] } }"), "fx.toml:5: .*only particles.*"},
      {with_material(many), "fx.toml:5: .*limit of 16 numbers"},
      {with_material(many, "particles"), "fx.toml:5: .*limit of 16 numbers"},
      {with_material("fragment = 'm.frag'"), "fx.toml:3: .*takes the place of 'fragment'"},
      {"[material.m]\nfragment = 'lost.frag'\n" + sprite_layer, "fx.toml:2: .*'lost.frag'.*"},
      {"[material.m]\n" + sprite_layer, "fx.toml:1: .*needs a 'fragment' shader"},
      {"[material.m]\nvertex_source = 'void main() { \xe2\x80\x93 }'\n" + sprite_layer,
       "fx.toml:2: .*plain ASCII"},
      {shader("uniform float k\nuniform vec2 j;\nvoid main() {}"),
       "fx.toml:3: a ';' is missing after 'k'"},
      {shader("float f() {\nif (true) { return 1.0;\n}\nvoid main() {}"),
       "fx.toml:3: a '}' is missing.*"},
      {shader("void main() {}\nuniform Block { float k; };"),
       "fx.toml:4: 'Block' must be one sampler2D.*"},
      {shader("uniform sampler2D s[2]; void main() {}"), "fx.toml:3: 's' must be one sampler2D.*"},
      {shader("in int a_n; void main() {}"), "fx.toml:3: 'a_n' must be a float.*"},
      {with_material("") + sprite_layer + "material = 'M'", "fx.toml:11: .*did you mean 'm'.*"},
      {sprite_layer + "rotation = 5", "fx.toml:3: 'rotation' of sprite needs a 'size'"},
      {sprite_layer + "normal_map = 'noise'", "fx.toml:3: .*needs 'light' or 'distortion'"},
      {layer("distortion = 1\nblend = 'add'"), "fx.toml:5: 'blend' does not go with 'distortion'"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(load_error(text), testing::MatchesRegex(message)) << text;
  }
}

TEST(MaterialKeys, SurviveAWriteAndARead) {
  const Effect effect = must(parse_effect(
      with_material("uniforms = { u_list = [1, 'time'] }\ntextures = { u_noise = 'noise' }")));
  const std::string text = write_effect(effect);
  EXPECT_EQ(must(parse_effect(text)).root, effect.root);
  EXPECT_THAT(text, testing::HasSubstr("u_list[2];\nuniform sampler2D"));
}

}  // namespace
}  // namespace virga::test
