#include "effect/params.hpp"

#include "base/text.hpp"
#include "effect/limits.hpp"
#include "effect/reader.hpp"
#include "effect/toml.hpp"

namespace virga {
namespace effect {

std::vector<Param> read_params(const Section& effect, Problems& problems) {
  const Field all = effect["params"];
  std::vector<Param> params;
  std::size_t slot = 0;
  Reader reader(problems, {});
  for (const auto& [name, declared] : all.value().entries()) {
    Param param{.name = name, .value = {}, .range = {-limits::kMagnitude, limits::kMagnitude}};
    const Value* value = &declared;
    if (declared.is(Value::Kind::Table)) {
      const Section section(declared, all.key->tables[0]);
      value = section["value"].given;
      param.range.lo = reader.constant_or(section["min"], param.range.lo);
      param.range.hi = reader.constant_or(section["max"], param.range.hi);
    }
    const schema::Key key{.name = name,
                          .type = schema::Type::Params,
                          .min = param.range.lo,
                          .max = param.range.hi,
                          .help = {}};
    if (key.min > key.max) problems.add(declared.line(), quote(name) + " has 'min' above 'max'");
    for (const expr::Expr& x : reader.read({&key, value, value->line(), "params"})) {
      param.value.push_back(x.value().value_or(0));
    }
    param.color = value->text().starts_with('#');
    param.slot = slot;
    slot += param.value.size();
    params.push_back(std::move(param));
  }
  return params;
}

Result<const Param*> find_param(std::span<const Param> params, std::string_view name) {
  const auto found = std::ranges::find(params, name, &Param::name);
  if (found != params.end()) return &*found;
  std::vector<std::string_view> names;
  for (const Param& param : params) names.push_back(param.name);
  std::string hint = suggestion(name, names);
  if (hint.empty() && !names.empty() && names.size() <= 8)
    hint = "; expected " + alternatives(names);
  if (hint.size() > 160) hint.clear();
  return Error{join("the effect has no param ", quote(name), hint)};
}

}  // namespace effect

Status set_default(Effect& effect, std::string_view param, std::string_view value) {
  effect::Problems problems(effect.path);
  effect::check_structure(effect.root, problems);
  const auto read = [&](const Value& root) {
    return problems ? std::vector<effect::Param>()
                    : effect::read_params({root, schema::effect()}, problems);
  };
  const std::vector<effect::Param> before = read(effect.root);
  if (problems) return problems.first();
  const Result<const effect::Param*> old = effect::find_param(before, param);
  if (!old) return Error{old.error().message, effect.path};

  // What is not TOML may be a colour or an expression, which a command line gives without quotes.
  const Result<Value> parsed = effect::parse_value(value);
  Value root = effect.root;
  Value& declared = *root.find("params")->find(param);
  Value& replaced = declared.is(Value::Kind::Table) ? *declared.find("value") : declared;
  const int line = replaced.line();
  replaced = parsed && !parsed->is(Value::Kind::Table) ? *parsed : Value(std::string(value));
  if ((*old)->color && replaced.items().size() == 3) replaced.push(1);
  replaced.set_line(line);

  effect::check_structure(root, problems);
  const std::vector<effect::Param> after = read(root);
  if (problems) return problems.first();
  const std::size_t size = (*old)->value.size();
  if ((*effect::find_param(after, param))->value.size() != size) {
    return Error{
        join("the param ", quote(param), " takes ", size, size == 1 ? " number" : " numbers"),
        effect.path, line};
  }
  effect.root = std::move(root);
  return {};
}

}  // namespace virga
