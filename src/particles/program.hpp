// A compiled layer: its graph, cut into the parts that the host, the CPU kernels and a shader run.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/memory.hpp"
#include "expr/kernel.hpp"
#include "particles/demand.hpp"
#include "particles/layer_graph.hpp"
#include "particles/run.hpp"
#include "particles/split_kernel.hpp"

namespace virga::particles {

/// What a kernel is for, which decides its outputs.
enum class Purpose : std::uint8_t {
  Count,  ///< Only whether a candidate is alive.
  Draw,
  Read,
  Step,
  Shader,  ///< All that drawing and reading back need.
  Report,
};

/// Values that the host works out and writes into a row.
struct Columns {
  expr::Slice slice;
  std::vector<std::uint32_t> words;
};

/// Which fields of a sprite need an array. Constant ones need none, and equal ones share.
struct SpriteLayout {
  static constexpr std::uint8_t kConstant = 255;
  std::vector<std::uint8_t> outputs;  ///< For each array, the output that fills it.
  std::array<std::uint8_t, Sprites::kFields> arrays{};
  std::array<std::uint32_t, Sprites::kFields> constants{};
};

/// It caches and keeps scratch memory, and so belongs to one world. Only kernels go to threads.
class Program : public std::enable_shared_from_this<Program> {
 public:
  /// For messages.
  struct Origin {
    std::string name, file;
    int line = 0;
  };

  /// Errors go to the context's reader.
  Program(const effect::Section& layer, const Context& context, Origin origin, const Kin& kin);

  [[nodiscard]] const Origin& origin() const { return origin_; }
  [[nodiscard]] const LayerGraph& layer() const { return layer_; }
  [[nodiscard]] const Schedule& schedule() const { return layer_.schedule; }
  [[nodiscard]] bool stepped() const { return !layer_.why_stepped.empty(); }
  /// Null unless it is a sub-emitter,
  [[nodiscard]] const Program* parent() const { return parent_.get(); }
  /// which alone has this.
  [[nodiscard]] const Descent& descent() const { return *layer_.descent; }
  /// Whether it is a parent, a child, a ribbon or a source of events.
  [[nodiscard]] bool is_linked() const {
    return layer_.descent || layer_.reports.any() || layer_.ribbon;
  }
  /// Whether a quota can make it recycle slots, which mixes up the order of ages.
  [[nodiscard]] bool pools() const;
  /// Whether its order differs from that of the candidates by more than a reversal.
  [[nodiscard]] bool sorts() const;
  /// Why only the CPU can play it; empty if a GPU can too.
  [[nodiscard]] std::string why_cpu() const;
  /// The most candidates of one instance with default params.
  [[nodiscard]] double usual_peak() const { return usual_peak_; }
  [[nodiscard]] std::size_t operations() const { return general_.graph.size(); }
  /// Mixed into the seed, so that layers differ.
  [[nodiscard]] std::uint64_t salt() const { return salt_; }
  [[nodiscard]] bool reads(const effect::Param& param) const;

  [[nodiscard]] std::uint32_t run_words() const { return 4 * quads_for(run_words_); }
  [[nodiscard]] std::uint32_t record_words() const { return 4 * quads_for(layer_.record_words); }

  // What the host evaluates. Results are valid until the next of these calls.
  [[nodiscard]] std::span<const double> rates(const Inputs& inputs) const;
  [[nodiscard]] std::span<const double> counts(const Inputs& inputs) const;
  [[nodiscard]] double count(std::size_t burst, const Inputs& inputs) const;
  /// The shared drag and force, then the rate of each integral, and then the past forces.
  [[nodiscard]] std::span<const double> drivers(const Inputs& inputs) const;
  void write_run_columns(const Inputs& inputs, std::uint32_t* row) const;
  void write_record_columns(const Inputs& inputs, std::uint32_t* row) const;
  /// Where the life's first draw is within `draws`. Only a layer with a quota tells them apart.
  [[nodiscard]] double longest_life(const Inputs& inputs, expr::Interval draws) const;
  [[nodiscard]] double shortest_life(const Inputs& inputs) const;
  [[nodiscard]] Lives lives(const Inputs& inputs) const;
  [[nodiscard]] double highest_rate(const Inputs& inputs, expr::Interval times) const;
  /// The highest rate at any time, and then the highest count of each burst.
  [[nodiscard]] std::span<const double> highest_demand(const Inputs& inputs) const;
  /// Only for a layer that has no parent.
  [[nodiscard]] const Tuning& tuning(const Inputs& inputs) const;

  [[nodiscard]] bool has_drivers() const;
  [[nodiscard]] bool drivers_vary() const { return drivers_vary_; }
  [[nodiscard]] bool rate_varies() const { return rate_varies_; }
  [[nodiscard]] bool emits_by_distance() const {
    return rates_.graph[rates_.roots[1]].range.hi > 0;
  }
  [[nodiscard]] bool has_run_columns() const { return !run_columns_.words.empty(); }

  /// `inputs` as intervals, with the clock anywhere in the schedule.
  [[nodiscard]] std::span<expr::Interval> at_any_time(const Inputs& inputs) const;
  /// A box about the emitter that holds every quad, for inputs within `ranges`. For a `turned`
  /// emitter it is in the emitter's frame. Only for a layer in closed form.
  [[nodiscard]] Box extent(std::span<expr::Interval> ranges, double life, bool turned) const;
  /// Whether the extent depends on `in::kAnySpeed`.
  [[nodiscard]] bool inherits_speed() const { return inputs_read_[in::kAnySpeed]; }
  [[nodiscard]] expr::Sources extent_sources() const { return extent_sources_; }

  /// The graph for runs with these needs; its roots are all outputs. Those that `purpose` does not
  /// use are 0. `also` may replace further inputs.
  [[nodiscard]] expr::Slice specialize(std::uint32_t needs, Purpose purpose,
                                       const expr::Slice::Replace& also = {}) const;
  [[nodiscard]] const expr::Kernel& kernel(std::uint32_t needs, Purpose purpose) const;
  /// The one for drawing, in two parts.
  [[nodiscard]] const SplitKernel& split_kernel(std::uint32_t needs) const;
  [[nodiscard]] const SpriteLayout& sprite_layout() const { return sprite_layout_; }

 private:
  void lower();
  [[nodiscard]] expr::Slice for_host(const expr::Graph& graph,
                                     std::span<const expr::NodeId> roots) const;
  [[nodiscard]] bool sorts_by_age() const { return sorts() && layer_.sort != Sort::Depth; }
  [[nodiscard]] expr::Slice for_bounding(std::span<const expr::NodeId> roots, bool turned) const;
  void write(const Columns& columns, const Inputs& inputs, std::uint32_t* row) const;

  Origin origin_;
  std::shared_ptr<const Program> parent_;
  LayerGraph layer_;
  std::uint64_t salt_;
  double usual_peak_ = 0;
  expr::Slice general_;  ///< All outputs, in terms of the table and the switches alone.
  SpriteLayout sprite_layout_;
  expr::Slice rates_, counts_, drivers_, life_;
  std::vector<expr::Slice> each_count_;
  Columns run_columns_, record_columns_;
  std::uint32_t run_words_ = run_row::kColumns;
  std::vector<bool> inputs_read_;
  expr::Sources extent_sources_ = 0;
  bool drivers_vary_ = false, rate_varies_ = false, seed_tunes_ = false;

  mutable std::array<std::optional<expr::Slice>, 2> extents_;
  mutable struct {
    std::vector<expr::Interval> ranges;
    Box box;
  } last_extent_;
  mutable std::optional<std::vector<double>> tuned_for_;
  mutable Tuning tuning_;
  mutable std::map<std::uint32_t, expr::Kernel> kernels_;
  mutable std::map<std::uint32_t, SplitKernel> split_kernels_;
  mutable std::vector<double> numbers_, demand_;
  mutable std::vector<expr::Interval> intervals_, ranges_;
};

}  // namespace virga::particles
