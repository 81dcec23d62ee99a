#include "looks/formula.hpp"

#include "particles/layout.hpp"

namespace virga::looks {

using expr::Expr;
namespace in = particles::in;

FormulaScope::FormulaScope(effect::Reader& reader, const effect::Field& layer_vars)
    : reader_(reader) {
  static constexpr std::string_view kBuiltInNames[] = {"time"};
  reader.begin_layer(layer_vars, kBuiltInNames);
  reader.sources().seed = {graph_, graph_.input(in::kSeed, expr::Type::Word, expr::kSeed)};
  reader.sources().param = [this](const effect::Param& param, std::size_t component) {
    const auto index = static_cast<std::uint32_t>(in::kParam + param.slot + component);
    return Expr(graph_, graph_.input(index, expr::Type::Real, expr::kParams, param.range));
  };
  reader.bind("time", schema::Stage::Emission,
              Expr(graph_, graph_.input(in::kNow, expr::Type::Real, expr::kNow)));
}

FormulaScope::~FormulaScope() {
  reader_.spend_operations(graph_.size());
  reader_.begin_layer({}, {});
  reader_.sources() = {};
}

Formula FormulaScope::formula(std::span<const Expr> values) {
  std::vector<expr::NodeId> roots;
  for (const Expr& value : values) roots.push_back(value.in(graph_));
  return Formula::of(graph_, roots);
}

}  // namespace virga::looks
