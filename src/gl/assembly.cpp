#include "gl/assembly.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "expr/glsl.hpp"

namespace virga::gl {
namespace {

using effect::Declaration;
using effect::ShaderText;
using Kind = Declaration::Kind;

constexpr std::string_view kCommon =
#include "material.glsl.text"
    ;
constexpr std::string_view kVertex =
#include "material_vertex.glsl.text"
    ;
constexpr std::string_view kFragment =
#include "material_fragment.glsl.text"
    ;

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

class Stage {
 public:
  std::string before;  ///< The material's text.
  std::string main;    ///< The statements that run before its `main`,
  std::string end;     ///< and after.

  void write(const ShaderText* own, Shader::Stage stage, Assembly& into) const {
    std::string& text = into.texts[stage];
    std::string code, renames, undo;
    if (own != nullptr) {
      code = own->code;
      text = own->extensions;
      const ShaderText ours = *ShaderText::scan(before);
      for (const Declaration& declared : own->declarations) {
        const bool is_output = stage == Shader::kFragment && declared.kind == Kind::Out;
        const bool taken = ours.find(declared.name) != nullptr || declared.name == "main";
        std::string other_name;
        if (declared.kind != Kind::Other && (taken || is_output)) {
          // Shaders often declare what they are given anyway.
          strike(declared, code);
          if (!taken) other_name = "out_color";
        } else if (taken) {
          other_name = "user_" + declared.name;
        } else if (declared.kind == Kind::Uniform && declared.type.find("sampler") <= 1) {
          into.samplers.push_back(declared.name);
        }
        if (other_name.empty()) continue;
        append(renames, "#define ", declared.name, " ", other_name, "\n");
        append(undo, "#undef ", declared.name, "\n");
      }
      // Its macros end with it.
      for (const std::string& macro : own->macros) append(undo, "#undef ", macro, "\n");
    }
    append(text, before, "\n", renames);
    into.first_lines[stage] = lines_in(text) + 1;
    append(text, code, undo, "\nvoid main() {\n", main, own != nullptr ? "  user_main();\n" : "",
           end, "}\n");
  }
};

/// An attribute is a variable in both stages. The host's buffer wins over the layer's own value.
void add_attributes(const Recipe& recipe, const looks::Use& use, const ShaderText& fragment_text,
                    Stage& vertex, Stage& fragment) {
  if (use.attributes.empty()) return;
  append(vertex.before, "uniform uvec4 virga_buffers[", use.attributes.size(), "];\n");
  const ShaderText ours = *ShaderText::scan(vertex.before);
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
    // It may be a built-in input, such as `a_color`.
    const bool is_new = ours.find(slot.name) == nullptr;
    if (is_new) append(vertex.before, type, " ", slot.name, ";\n");
    if (is_new || has_own) append(vertex.main, "  ", slot.name, " = ", type, "(", own, ");\n");
    if (!has_own || !slot.name.starts_with("v_")) {
      append(vertex.main, "  if (virga_buffers[", i, "].y > 0u) ", slot.name, " = ", type, "(",
             given, ");\n");
    }
    if (!fragment_text.words.contains(slot.name)) continue;
    // Interpolating an id would round it.
    const std::string_view flat = recipe.own_numbers > 0 ? "flat " : "";
    append(vertex.before, flat, "out ", type, " virga_attribute", i, ";\n");
    append(vertex.end, "  virga_attribute", i, " = ", slot.name, ";\n");
    append(fragment.before, flat, "in ", type, " virga_attribute", i, ";\n", type, " ", slot.name,
           ";\n");
    append(fragment.main, "  ", slot.name, " = virga_attribute", i, ";\n");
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
           ";\nconst uint kTableWidth = ", expr::kTableWidth, "u;\n", kCommon, "\n");
  Stage vertex{join(common, kVertex, "\n", recipe.vertex), "  place();\n",
               "  virga_uv = v_uv;\n  virga_color = v_color;\n"
               "  if (virga_hidden) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);\n"};
  Stage fragment{join(common, kFragment, "\n", recipe.fragment),
                 "  v_uv = virga_uv;\n  v_color = virga_color;\n  out_color = vec4(0.0);\n",
                 "  virga_out = finish(out_color);\n"};
  add_attributes(recipe, use, fragment_text, vertex, fragment);
  vertex.main += "  v_uv = a_uv;\n  v_color = a_color;\n";
  fragment.main += "  begin();\n";
  Assembly assembly;
  vertex.write(material && material->vertex ? &*material->vertex : nullptr, Shader::kVertex,
               assembly);
  fragment.write(&fragment_text, Shader::kFragment, assembly);
  return assembly;
}

Error Assembly::explain(const Shader::Failure& failure, const looks::Use& use) const {
  const effect::Material* material = use.material.get();
  if (material == nullptr) return {"the driver refused the shader: " + failure.cause};
  const bool in_vertex =
      failure.stage == Shader::kVertex ? material->vertex.has_value() : !material->fragment;
  const ShaderText& text = in_vertex ? *material->vertex : *material->fragment;
  Error error{join("in the material ", quote(material->name), ": ", failure.cause), text.file};
  if (failure.stage == (in_vertex ? Shader::kVertex : Shader::kFragment)) {
    // A missing brace shows only in what follows.
    const int line = std::min(failure.line - first_lines[failure.stage],
                              lines_in(text.code.substr(0, text.code.find_last_not_of(" \n"))));
    if (line >= 0) error.line = text.first_line + line;
  }
  return error;
}

}  // namespace virga::gl
