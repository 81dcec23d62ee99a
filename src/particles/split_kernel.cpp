#include "particles/split_kernel.hpp"

#include <algorithm>

#include "particles/layout.hpp"

namespace virga::particles {
namespace {

/// Fewer operations are as quickly done as loaded.
constexpr std::uint32_t kLeastWork = 3;

/// The node that gives the salted id outside a pool; see `Builder::identify`.
bool is_salted_id(const expr::Graph& graph, const expr::Node& node) {
  using expr::Op;
  const auto is_sum = [&](const expr::Node& sum, const auto& is_one, const auto& is_other) {
    if (sum.op != Op::WordAdd) return false;
    const expr::Node &a = graph[sum.args[0]], &b = graph[sum.args[1]];
    return (is_one(a) && is_other(b)) || (is_one(b) && is_other(a));
  };
  const auto is = [](Op op, std::uint32_t immediate) {
    return [=](const expr::Node& it) { return it.op == op && it.immediate == immediate; };
  };
  return is_sum(node, is(Op::Input, in::kIndex), [&](const expr::Node& it) {
    return is_sum(it, is(Op::Fetch, run_row::kIdOffset), is(Op::Fetch, run_row::kSalt));
  });
}

/// What `roots` need, down to `cuts`, which become the inputs from `first_input` on.
expr::Slice cut(const expr::Graph& graph, std::span<const expr::NodeId> roots,
                std::span<const expr::NodeId> cuts, std::uint32_t first_input) {
  expr::Slice slice;
  std::vector<expr::NodeId> copies(graph.size());
  for (expr::NodeId id = 0; id < graph.size(); ++id) {
    expr::Node node = graph[id];
    if (const auto found = std::ranges::find(cuts, id); found != cuts.end()) {
      node.op = expr::Op::Input;
      node.immediate = first_input + static_cast<std::uint32_t>(found - cuts.begin());
    }
    copies[id] = slice.graph.copy_as_is(node, copies);
  }
  return expr::Slice::of(slice.graph, roots);
}

}  // namespace

SplitKernel SplitKernel::of(const expr::Slice& slice) {
  constexpr std::uint32_t kOther = ~0u;
  const expr::Graph& graph = slice.graph;
  // For what depends on the id alone, a rough count of its operations. 0 for a constant.
  std::vector<std::uint32_t> work(graph.size());
  std::vector<expr::NodeId> ids, values;
  const auto offer = [&](expr::NodeId id) {
    if (work[id] != kOther && work[id] > kLeastWork && std::ranges::count(values, id) == 0) {
      values.push_back(id);
    }
  };
  for (expr::NodeId id = 0; id < graph.size(); ++id) {
    const expr::Node& node = graph[id];
    std::uint64_t sum = node.op == expr::Op::Input || node.op == expr::Op::Fetch ? kOther : 0;
    for (const expr::NodeId arg : node.arguments()) sum += work[arg];
    if (ids.empty() && is_salted_id(graph, node)) {
      ids.push_back(id);
      work[id] = 1;
    } else if (sum >= kOther) {
      work[id] = kOther;
      std::ranges::for_each(node.arguments(), offer);
    } else if (sum > 0) {
      work[id] = static_cast<std::uint32_t>(std::min<std::uint64_t>(sum + 1, 1000));
    }
  }
  std::ranges::for_each(slice.roots, offer);
  while (values.size() > kStateWords) {
    values.erase(std::ranges::min_element(values, {}, [&](expr::NodeId id) { return work[id]; }));
  }
  constexpr std::uint32_t kVarying = ~(1u << in::kRun);
  return {expr::Kernel::compile(cut(graph, values, ids, in::kIndex), kVarying),
          expr::Kernel::compile(cut(graph, slice.roots, values, in::kState), kVarying)};
}

}  // namespace virga::particles
