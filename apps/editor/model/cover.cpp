#include "editor/model/cover.hpp"

#include "editor/model/starters.hpp"

namespace virga::editor {

std::optional<Cover> Cover::of(const Project& project, const Path& selection) {
  if (!project.document.effect() || project.document.broken()) return std::nullopt;
  const Value& root = project.document.effect()->root;
  const auto is_clouds = [&root](const Path& at) {
    const Value* layer = value_at(root, at);
    return layer != nullptr && same_letters(text_in(*layer, "type"), "clouds");
  };
  Path layer = selection;
  for (std::size_t i = 0; !is_clouds(layer); ++i) {
    layer = Path() / "layer" / i;
    if (value_at(root, layer) == nullptr) return std::nullopt;
  }
  Path key = layer / "amount";
  const Value* given = value_at(root, key);
  if (given == nullptr) {
    const schema::Table& clouds = *declaration_at(root, layer);
    return Cover{key, starter_value(*clouds.find("amount"), {}).number()};
  }
  if (given->is(Kind::Text)) {
    key = Path() / "params" / given->text();
    if (value_at(root, key / "value") != nullptr) key = key / "value";
    given = value_at(root, key);
  }
  if (given == nullptr || !given->is(Kind::Number)) return std::nullopt;
  return Cover{key, given->number()};
}

Status Cover::set(Project& project, double to) const {
  to = tidy(to, 0.001);
  if (path.within(Path() / "params")) {
    const Value& param = *value_at(project.document.effect()->root, path.first(2));
    if (const Value* min = param.find("min"); min != nullptr && min->is(Kind::Number))
      to = std::max(to, min->number());
    if (const Value* max = param.find("max"); max != nullptr && max->is(Kind::Number))
      to = std::min(to, max->number());
    project.session.set_param(std::string(path.first(2).key()), {});
  }
  return project.document.set(path, to);
}

}  // namespace virga::editor
