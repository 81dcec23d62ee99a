#include "world/liquid_plan.hpp"

#include "world/plan_reader.hpp"

namespace virga::world {

using effect::Field;
namespace in = particles::in;

LiquidPlanner::LiquidPlanner(const Effect& effect, std::vector<effect::Param> params, Ticks end,
                             const Liquids* liquids, effect::TextureLoader& textures,
                             effect::Problems& problems)
    : root_(effect.root),
      file_(effect.path),
      params_(std::move(params)),
      end_(end),
      liquids_(liquids) {
  standard_ = read(params_, &textures, problems);
}

std::shared_ptr<const LiquidPlan> LiquidPlanner::read(std::span<const effect::Param> params,
                                                      effect::TextureLoader* textures,
                                                      effect::Problems& problems) {
  auto plan = std::make_shared<LiquidPlan>();
  plan->file = file_;
  plan->end = end_;
  effect::Reader reader(problems, params);
  // No param can name an image, so the first reading finds them all.
  const auto image = [&](const Field& field) -> const Image& {
    std::shared_ptr<const effect::Texture>& texture = images_[field.given];
    if (!texture) texture = textures->load(field);
    return texture->image();
  };
  PlanReader(reader, image, *plan).read({root_, schema::effect()}, liquids_);
  for (const std::string_view name : reader.baked_params()) baked_.emplace(name);
  return plan;
}

Result<std::shared_ptr<const LiquidPlan>> LiquidPlanner::plan(const particles::Inputs& inputs) {
  const auto value_of = [&](const effect::Param& param) {
    return std::span(inputs).subspan(in::kParam + param.slot, param.value.size());
  };
  const auto differs = [&](const effect::Param& param) {
    return baked_.contains(param.name) && !std::ranges::equal(value_of(param), param.value);
  };
  if (std::ranges::none_of(params_, differs)) return standard_;

  std::vector<effect::Param> params = params_;
  std::vector<double> values;
  for (effect::Param& param : params) {
    if (!baked_.contains(param.name)) continue;
    std::ranges::copy(value_of(param), param.value.begin());
    values.insert(values.end(), param.value.begin(), param.value.end());
  }
  if (values == last_values_) return last_;
  effect::Problems problems(file_);
  std::shared_ptr<const LiquidPlan> made = read(params, nullptr, problems);
  if (problems) return problems.first();
  last_values_ = std::move(values);
  return last_ = std::move(made);
}

}  // namespace virga::world
