#include "gl/assembly.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "expr/glsl.hpp"

namespace virga::gl {
namespace {

using effect::Declaration;
using effect::ShaderText;

constexpr std::string_view kCommon =
#include "material.glsl.text"
#include "srgb.glsl.text"
    ;
constexpr std::string_view kVertex =
#include "material_vertex.glsl.text"
    ;
constexpr std::string_view kFragment =
#include "material_fragment.glsl.text"
    ;

constexpr std::string_view kCornerNames[] = {"a_position", "a_center", "a_uv", "a_color"};

std::string type_of(const looks::Slot& slot) {
  return slot.size == 1 ? "float" : join("vec", slot.size);
}

int lines_in(std::string_view text) { return static_cast<int>(std::ranges::count(text, '\n')); }

/// Takes a declaration out, and leaves every line where it is.
void strike(const Declaration& declared, std::string& code) {
  if (!declared.alone) {
    code[declared.name_at] = 'Z';
    return;
  }
  for (char& c : std::span(code).subspan(declared.begin, declared.end - declared.begin)) {
    if (c != '\n') c = ' ';
  }
}

/// One shader: Virga's parts round the material's text.
class StageWriter {
 public:
  /// `own` is the material's text, if there is one.
  StageWriter(std::string base, const ShaderText* own, const looks::Use& use, Assembly& into)
      : base_(std::move(base)),
        // Only another's names can clash with ours.
        ours_(own != nullptr || !use.attributes.empty() ? ShaderText::outline(base_)
                                                        : ShaderText()),
        own_(own),
        use_(use),
        into_(into) {}

  /// Makes a variable for the material, unless that is among the built-in ones. Returns whether it
  /// did.
  bool give(const looks::Slot& slot) {
    if (given(slot.name) != nullptr) return false;
    make_way_for(slot.name);
    append(declared, type_of(slot), " ", slot.name, ";\n");
    attributes_.push_back({.type = type_of(slot), .name = slot.name});
    return true;
  }

  void write(Shader::Stage stage) {
    std::string& text = into_.texts[stage];
    if (own_ != nullptr) {
      code_ = own_->code;
      text = own_->extensions;
      for (const Declaration& mine : own_->declarations) settle(mine, stage);
      // Its macros end with it.
      for (const std::string& macro : own_->macros) append(theirs_.undo, "#undef ", macro, "\n");
    }
    append(text, hidden_.define, base_, hidden_.undo, declared, "\n", theirs_.define);
    if (use_.material) into_.first_lines[stage] = lines_in(text) + 1;
    append(text, code_, theirs_.undo, "\nvoid main() {\n", start,
           own_ != nullptr ? "  user_main();\n" : "", end, "}\n");
  }

  std::string declared;    ///< Comes before the material's text.
  std::string start, end;  ///< The statements that run before its `main`, and after.

 private:
  using Kind = Declaration::Kind;

  struct Renames {
    std::string define, undo;

    void add(const std::string& name, const std::string& other) {
      append(define, "#define ", name, " ", other, "\n");
      append(undo, "#undef ", name, "\n");
    }
  };

  /// The variable of this name that the material is given, or null.
  [[nodiscard]] const Declaration* given(const std::string& name) const {
    const auto attribute = std::ranges::find(attributes_, name, &Declaration::name);
    if (attribute != attributes_.end()) return &*attribute;
    const Declaration* found = ours_.find(name);
    const bool is_public = name.find('_') == 1 || name == "out_color" || name.starts_with("virga_");
    return found != nullptr && (is_public || found->kind < Kind::Variable) ? found : nullptr;
  }

  void make_way_for(const std::string& name) {
    if (ours_.find(name) != nullptr) hidden_.add(name, "virga_own_" + name);
  }

  void fail(const Declaration& mine, const std::string& cause) {
    if (!into_.fault) into_.fault = own_->error_at(mine, join(quote(mine.name), " ", cause));
  }

  /// Shaders often declare what they are given anyway, or use a name that Virga does.
  void settle(const Declaration& mine, Shader::Stage stage) {
    const Declaration* ours = given(mine.name);
    if (stage == Shader::kFragment && mine.kind == Kind::Out) {
      if (output_.empty() && ours == nullptr) theirs_.add(mine.name, "out_color");
      if (output_.empty()) output_ = mine.name;
      if (output_ != mine.name) fail(mine, "is a second output, but there is only one target");
      ours = given("out_color");
    }
    if (mine.kind == Kind::Definition && (ours != nullptr || mine.name == "main")) {
      return theirs_.add(mine.name, "user_" + mine.name);
    }
    if (ours != nullptr) {
      if (mine.type != ours->type) fail(mine, join("must be a ", ours->type, ", as it is given"));
      return strike(mine, code_);
    }
    make_way_for(mine.name);
    if (mine.kind == Kind::Uniform && mine.type == "sampler2D") {
      into_.samplers.emplace_back(
          mine.name, own_->error_at(mine, join("the sampler ", quote(mine.name),
                                               " needs an image among the material's 'textures'")));
    }
    if (mine.kind == Kind::In && stage == Shader::kFragment) check_is_fed(mine);
  }

  void check_is_fed(const Declaration& input) {
    const std::optional<ShaderText>& vertex = use_.material->vertex;
    if (vertex && vertex->find(input.name) != nullptr) return;
    std::vector<std::string_view> known{"v_uv", "v_color"};
    for (const looks::Slot& slot : use_.attributes) known.emplace_back(slot.name);
    fail(input,
         "is neither built in nor an output of a vertex shader" + suggestion(input.name, known));
  }

  std::string base_;
  ShaderText ours_;
  const ShaderText* own_;
  const looks::Use& use_;
  Assembly& into_;
  std::vector<Declaration> attributes_;
  Renames hidden_, theirs_;
  std::string code_, output_;
};

/// An attribute is a variable in both stages. The host's buffer wins over the layer's own value.
void add_attributes(const Recipe& recipe, const looks::Use& use, const ShaderText& fragment_text,
                    StageWriter& vertex, StageWriter& fragment, Assembly& into) {
  if (use.attributes.empty()) return;
  append(vertex.declared, "uniform uvec4 virga_buffers[", use.attributes.size(), "];\n");
  const ShaderText* vertex_text =
      use.material && use.material->vertex ? &*use.material->vertex : nullptr;
  std::size_t next = 0;
  for (std::size_t i = 0; i < use.attributes.size(); ++i) {
    const looks::Slot& slot = use.attributes[i];
    const std::string type = type_of(slot);
    const bool has_own = next < recipe.own_numbers;
    std::string own, given;
    for (std::size_t k = 0; k < slot.size; ++k, ++next) {
      append(own, k > 0 ? ", " : "", has_own ? join("virga_own[", next, "]") : "0.0");
      append(given, k > 0 ? ", " : "", "virga_given(virga_buffers[", i, "], ", k, "u)");
    }
    const bool is_new = vertex.give(slot);
    if (is_new || has_own) append(vertex.start, "  ", slot.name, " = ", type, "(", own, ");\n");
    if (!has_own || !slot.name.starts_with("v_")) {
      append(vertex.start, "  if (virga_buffers[", i, "].y > 0u) ", slot.name, " = ", type, "(",
             given, ");\n");
    }
    if (is_new && slot.from_host && vertex_text != nullptr) {
      into.attributes.emplace_back(
          slot.name, vertex_text->error_at(*vertex_text->find(slot.name),
                                           join(quote(slot.name),
                                                " is not built in, and has no value "
                                                "from 'attributes' or the host",
                                                suggestion(slot.name, kCornerNames))));
    }
    if (!fragment_text.words.contains(slot.name)) continue;
    // Interpolation rounds, so it is left out where the corners agree.
    const bool alike =
        has_own && ((vertex_text == nullptr && !recipe.own_varies) || slot.name == "v_id");
    const std::string varying = join(" ", type, " virga_attribute", i, ";\n");
    append(vertex.declared, alike ? "flat out" : "out", varying);
    append(vertex.end, "  virga_attribute", i, " = ", slot.name, ";\n");
    append(fragment.declared, alike ? "flat in" : "in", varying);
    fragment.give(slot);
    append(fragment.start, "  ", slot.name, " = virga_attribute", i, ";\n");
  }
}

}  // namespace

Assembly Assembly::of(const Recipe& recipe, const looks::Use& use, bool linear) {
  const effect::Material* material = use.material.get();
  const ShaderText look = *ShaderText::scan(recipe.look);
  const ShaderText& fragment_text = material && material->fragment ? *material->fragment : look;
  const std::string common =
      join("const bool kLinear = ", linear ? "true" : "false",
           ";\nconst bool kMaterial = ", material ? "true" : "false",
           ";\nconst bool kVertexShader = ", material && material->vertex ? "true" : "false",
           ";\nconst uint kTableWidth = ", expr::kTableWidth, "u;\n", kCommon, "\n");
  Assembly assembly;
  StageWriter vertex(
      join(common, kVertex, "\n", recipe.vertex, "\nvoid virga_run_place() { place(); }\n"),
      material && material->vertex ? &*material->vertex : nullptr, use, assembly);
  StageWriter fragment(
      join(common, kFragment, "\n", recipe.fragment,
           "\nvoid virga_run_begin() { begin(); }\n"
           "void virga_run_finish() {\n"
           "  virga_out = finish(out_color);\n"
           "  if (virga_overdraw.w > 0.0) virga_out = vec4(virga_overdraw.rgb, 0.0);\n}\n"),
      &fragment_text, use, assembly);
  vertex.start = "  virga_run_place();\n";
  fragment.start = "  v_uv = virga_uv;\n  v_color = virga_color;\n  out_color = vec4(0.0);\n";
  add_attributes(recipe, use, fragment_text, vertex, fragment, assembly);
  vertex.start += "  v_uv = a_uv;\n  v_color = a_color;\n";
  // With no uniforms set, a material's loops might not end.
  if (material && material->vertex) vertex.start += "  if (!virga_idle)";
  vertex.end +=
      "  virga_uv = v_uv;\n  virga_color = v_color;\n"
      "  if (virga_hidden || virga_idle) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);\n";
  fragment.start += "  virga_run_begin();\n";
  fragment.end = "  virga_run_finish();\n";
  vertex.write(Shader::kVertex);
  fragment.write(Shader::kFragment);
  return assembly;
}

Error Assembly::explain(const Shader::Failure& failure, const looks::Use& use) const {
  const effect::Material* material = use.material.get();
  if (material == nullptr) return failure.error();
  const bool in_vertex =
      failure.stage == Shader::kVertex ? material->vertex.has_value() : !material->fragment;
  const ShaderText& text = in_vertex ? *material->vertex : *material->fragment;
  Error error{join("in the material ", quote(material->name), ": ", failure.cause), text.file};
  if (failure.stage == (in_vertex ? Shader::kVertex : Shader::kFragment)) {
    // A missing bracket may show only in what follows.
    const int line = std::min(failure.line - first_lines[failure.stage],
                              lines_in(text.code.substr(0, text.code.find_last_not_of(" \n"))));
    if (line >= 0) error.line = text.first_line + line;
  }
  return error;
}

}  // namespace virga::gl
