// The effect files that the manual shows must load and play.
#include "support/scene.hpp"

namespace virga::test {
namespace {

TEST(Manual, ItsEffectsPlay) {
  const std::string opening = "```toml\n";
  for (const std::string page :
       {"README.md", "docs/effects.md", "docs/liquid-effects.md", "docs/materials.md"}) {
    const std::string text = must(read_file(VIRGA_SOURCE_DIR "/" + page));
    ASSERT_THAT(text, testing::HasSubstr(opening));
    for (std::size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
      at += opening.size();
      const std::string effect = text.substr(at, text.find("```", at) - at);
      EXPECT_GE(Scene(effect).at(2).size(), 50u) << effect;
    }
  }
}

}  // namespace
}  // namespace virga::test
