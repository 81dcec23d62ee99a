#include "effect/material.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "effect/limits.hpp"

namespace virga::effect {
namespace {

constexpr int kInputs = 64;

/// Refuses what nothing could be given to.
Status check_interface(const ShaderText& text, bool is_vertex) {
  if (text.find("main") == nullptr) {
    return Error{"the shader has no 'void main()'", text.file, text.first_line};
  }
  int inputs = 0;
  for (const Declaration& declared : text.declarations) {
    const bool single = declared.length == 1;
    const bool is_input = declared.kind == Declaration::Kind::In;
    std::string cause;
    if (declared.kind == Declaration::Kind::Uniform && declared.numbers() == 0 &&
        (declared.type != "sampler2D" || !single)) {
      cause = "must be one sampler2D, or scalars, vectors or matrices";
    }
    if (is_input && is_vertex &&
        (!single || (declared.type != "float" && !declared.type.starts_with("vec")))) {
      cause = "must be a float, vec2, vec3 or vec4";
    }
    if (is_input && ++inputs > kInputs) cause = join("passes the limit of ", kInputs, " inputs");
    if (!cause.empty()) return text.error_at(declared, join(quote(declared.name), " ", cause));
  }
  return {};
}

class Loader {
 public:
  Loader(const std::string& effect_path, const FileReader& files, TextureLoader& textures,
         Problems& problems)
      : path_(effect_path), files_(files), textures_(textures), problems_(problems) {}

  Material load(std::string_view name, const Section& keys) {
    Material material{std::string(name),
                      shader(keys["vertex"], keys["vertex_source"]),
                      shader(keys["fragment"], keys["fragment_source"]),
                      {}};
    if (!material.vertex && !material.fragment) {
      problems_.add(keys.line(), join("the material ", quote(name), " needs a 'fragment' shader"));
    }
    const Field textures = keys["textures"];
    if (textures.value().entries().size() > limits::kSamplers) {
      problems_.add(textures.line, join(textures.name(), " pass the limit of ", limits::kSamplers));
    }
    for (const Value::Entry& entry : textures.value().entries()) {
      if (problems_) break;
      material.textures.push_back(sampler(textures, entry));
      check_is_sampled(material, entry);
    }
    return material;
  }

 private:
  std::optional<ShaderText> shader(const Field& file, const Field& source) {
    if (file && source) {
      problems_.add(source.line,
                    join(source.name(), " takes the place of ", quote(file.key->name)));
    }
    if (problems_ || (!file && !source)) return std::nullopt;
    const std::string path = file ? path_from(path_, file.value().text()) : path_;
    const Result<std::string> bytes = file ? files_(path) : source.value().text();
    if (!bytes) {
      problems_.add(file.line, join(file.name(), " ", quote(file.value().text()), ": ",
                                    bytes.error().message));
      return std::nullopt;
    }
    if (file && bytes->size() <= limits::kFileBytes &&
        !problems_.spend(file, limits::kText, static_cast<double>(bytes->size()))) {
      return std::nullopt;
    }
    Result<ShaderText> text = ShaderText::scan(*bytes, path, file ? 1 : std::max(source.line, 1));
    if (!text) {
      problems_.add(text.error());
      return std::nullopt;
    }
    if (const Status fits = check_interface(*text, file.key->name == "vertex"); !fits)
      problems_.add(fits.error());
    return *std::move(text);
  }

  Sampler sampler(const Field& textures, const Value::Entry& entry) {
    const schema::Table& declared = textures.key->tables[0];
    if (!entry.value.is(Value::Kind::Table)) {
      return {entry.key, textures_.load({declared.find("texture"), &entry.value, entry.value.line(),
                                         entry.key})};
    }
    const Section keys(entry.value, declared);
    const Field wrap = keys["wrap"];
    return {entry.key, textures_.load(keys["texture"]),
            static_cast<Wrap>(*find_choice(wrap.key->choices, wrap.choice())),
            keys["filter"].choice() == "linear" && TextureLoader::is_smooth(keys["texture"])};
  }

  void check_is_sampled(const Material& material, const Value::Entry& entry) {
    std::vector<std::string_view> known{"u_texture"};
    for (const Declaration* uniform : material.uniforms()) {
      if (uniform->type == "sampler2D") known.emplace_back(uniform->name);
    }
    if (std::ranges::count(known, entry.key) > 0) return;
    problems_.add(entry.value.line(),
                  join("the shaders of ", quote(material.name), " declare no sampler2D ",
                       quote(entry.key), suggestion(entry.key, known)));
  }

  const std::string& path_;
  const FileReader& files_;
  TextureLoader& textures_;
  Problems& problems_;
};

}  // namespace

std::vector<const Declaration*> Material::uniforms() const {
  std::vector<const Declaration*> all;
  for (const std::optional<ShaderText>* text : {&vertex, &fragment}) {
    if (!*text) continue;
    for (const Declaration& declared : (*text)->declarations) {
      if (declared.kind == Declaration::Kind::Uniform) all.push_back(&declared);
    }
  }
  return all;
}

const Declaration* Material::uniform(std::string_view uniform_name) const {
  for (const std::optional<ShaderText>* text : {&vertex, &fragment}) {
    const Declaration* found = *text ? (*text)->find(uniform_name) : nullptr;
    if (found != nullptr && found->kind == Declaration::Kind::Uniform) return found;
  }
  return nullptr;
}

bool Material::mentions(std::string_view word) const {
  return (vertex && vertex->words.contains(word)) || (fragment && fragment->words.contains(word));
}

Materials load_materials(const Field& materials, const std::string& effect_path,
                         const FileReader& files, TextureLoader& textures, Problems& problems) {
  Loader loader(effect_path, files, textures, problems);
  Materials all;
  for (const auto& [name, keys] : materials.named_sections()) {
    all.push_back(std::make_shared<const Material>(loader.load(name, keys)));
  }
  return all;
}

std::optional<Section> find_material(Reader& reader, const Field& materials, const Field& key) {
  if (!key) return std::nullopt;
  const std::string& wanted = key.value().text();
  std::vector<std::string_view> known;
  for (const auto& [name, keys] : materials.named_sections()) {
    if (name == wanted) return keys;
    known.push_back(name);
  }
  reader.fail(key, join("names ", quote(wanted), ", but the file has no such [material.NAME]",
                        suggestion(wanted, known)));
  return std::nullopt;
}

void for_each_attribute(const Section& material, schema::Stage stage,
                        const std::function<void(const Field&)>& take) {
  using schema::Type;
  const Field attributes = material["attributes"];
  for (const auto& [name, value] : attributes.value().entries()) {
    const Value* stops = value.entries().size() == 1 ? value.find("stops") : nullptr;
    const schema::Key key{.name = name,
                          .type = stops != nullptr ? Type::Stops : Type::Vars,
                          .stage = stage,
                          .item = Type::Vars,
                          .help = {}};
    take({&key, stops != nullptr ? stops : &value, value.line(), "attributes",
          hash_with(attributes.stream, name)});
  }
}

}  // namespace virga::effect
