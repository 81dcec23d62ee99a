#include "expr/graph.hpp"

#include <bit>
#include <cmath>
#include <utility>

namespace virga::expr {
namespace {

bool gives_word(Op op) {
  return op == Op::WordAdd || op == Op::WordSubtract || op == Op::WordMultiply ||
         op == Op::WordAnd || op == Op::Hash || op == Op::Pack || op == Op::ToWord ||
         op == Op::Bits || op == Op::Search;
}

Interval within(Interval x, Interval limits) {
  return {std::clamp(x.lo, limits.lo, limits.hi), std::clamp(x.hi, limits.lo, limits.hi)};
}

Interval all_of_type(Interval range, Type type) {
  return type == Type::Word ? within(range, {0, 0xffffffffu}) : range;
}

/// The range of a computed node, given its arguments'.
Interval bound_node(const Node& node, const std::array<Interval, 4>& args) {
  if (node.op == Op::Multiply && node.args[0] == node.args[1]) {
    const Interval size = bound(Op::Abs, args);
    return bound(Op::Multiply, {size, size});
  }
  return bound(node.op, args);
}

std::uint64_t hash_of(const Node& node) {
  std::uint64_t hash = std::bit_cast<std::uint64_t>(node.range.hi) + static_cast<unsigned>(node.op);
  hash = (hash ^ (hash >> 32)) + (std::uint64_t{node.immediate} << 8);
  for (const NodeId arg : node.args) hash = (hash ^ arg) * 0x9e3779b97f4a7c15u;
  return hash >> 32;
}

constexpr NodeId kUnused = ~NodeId{0};
constexpr NodeId kToCopy = kUnused - 1;

void map_arguments(Node& node, std::span<const NodeId> copies) {
  for (std::size_t i = node.arguments().size(); i-- > 0;) node.args[i] = copies[node.args[i]];
}

/// Runs `compute(node, argument values)` over a slice, and gathers the roots at the scratch's end.
template <class T, class Compute>
std::span<const T> run(const Slice& slice, std::vector<T>& scratch, const Compute& compute) {
  const NodeId size = slice.graph.size();
  if (scratch.size() < size + slice.roots.size()) scratch.resize(size + slice.roots.size());
  for (NodeId id = 0; id < size; ++id) {
    const Node& node = slice.graph[id];
    const auto& [a, b, c, d] = node.args;
    scratch[id] = compute(node, std::array<T, 4>{scratch[a], scratch[b], scratch[c], scratch[d]});
  }
  for (std::size_t i = 0; i < slice.roots.size(); ++i) scratch[size + i] = scratch[slice.roots[i]];
  return std::span(scratch).subspan(size, slice.roots.size());
}

}  // namespace

std::uint32_t to_bits(double value, Type type) {
  return type == Type::Word ? static_cast<std::uint32_t>(value)
                            : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

std::uint32_t Node::bits() const { return to_bits(range.lo, type); }

NodeId Graph::constant(double value, Type type) {
  // Adding 0 turns -0 into 0.
  return intern({.type = type, .range = Interval::at(std::isnan(value) ? 0 : value + 0.0)});
}

NodeId Graph::input(std::uint32_t index, Type type, Sources sources, Interval range) {
  return intern({Op::Input, type, sources, index, {}, all_of_type(range, type)});
}

NodeId Graph::assume(NodeId x, Interval range, Sources sources) {
  if (value(x)) return x;
  return intern({Op::Assume, nodes_[x].type, sources, 0, {x}, within(nodes_[x].range, range)});
}

NodeId Graph::fetch(NodeId address, std::uint32_t word, Type type, Interval range) {
  const auto sources = static_cast<Sources>(nodes_[address].sources | kParticle);
  return intern({Op::Fetch, type, sources, word, {address}, all_of_type(range, type)});
}

NodeId Graph::make(Op op, std::array<NodeId, 4> args, std::uint32_t immediate) {
  // A constant goes on the right, where the rules below look for it.
  if (commutes(op) || op == Op::Min || op == Op::Max) {
    const bool in_order = value(args[1]) || !commutes(op) || args[0] < args[1];
    if (value(args[0]) || !in_order) std::swap(args[0], args[1]);
  }
  Node node{op, gives_word(op) ? Type::Word : Type::Real, 0, immediate, args};
  if (op == Op::Select || op == Op::Seldom) node.type = nodes_[args[1]].type;
  std::array<Interval, 4> ranges{};
  for (std::size_t i = 0; i < node.arguments().size(); ++i) {
    ranges[i] = nodes_[args[i]].range;
    node.sources |= nodes_[args[i]].sources;
  }
  node.range = op == Op::Search ? all_of_type({}, Type::Word) : bound_node(node, ranges);
  if (node.range.is_point()) return constant(node.range.lo, node.type);
  if (const auto simpler = simplify(op, args)) return *simpler;
  return intern(node);
}

NodeId Graph::copy(const Node& node, std::span<const NodeId> copies) {
  Node mapped = node;
  map_arguments(mapped, copies);
  const std::array<NodeId, 4>& args = mapped.args;
  switch (node.op) {
    case Op::Constant:
    case Op::Input:
      return intern(node);
    case Op::Assume:
      return assume(args[0], node.range, node.sources);
    case Op::Fetch:
      return fetch(args[0], node.immediate, node.type, node.range);
    default:
      return make(node.op, args, node.immediate);
  }
}

NodeId Graph::copy_as_is(const Node& node, std::span<const NodeId> copies) {
  map_arguments(nodes_.emplace_back(node), copies);
  return size() - 1;
}

std::optional<double> Graph::value(NodeId id) const {
  if (nodes_[id].op != Op::Constant) return std::nullopt;
  return nodes_[id].range.lo;
}

std::vector<std::uint8_t> Graph::needed_by(std::span<const NodeId> roots) const {
  std::vector<std::uint8_t> needed(size());
  for (const NodeId root : roots) needed[root] = 1;
  for (NodeId id = size(); id-- > 0;) {
    if (!needed[id]) continue;
    for (const NodeId arg : nodes_[id].arguments()) needed[arg] = 1;
  }
  return needed;
}

std::optional<NodeId> Graph::simplify(Op op, const std::array<NodeId, 4>& args) {
  const auto [a, b, c, d] = args;
  const Interval x = nodes_[a].range;
  const Interval y = nodes_[b].range;
  switch (op) {
    case Op::Subtract:
      if (a == b) return constant(0);
      break;
    case Op::Min:
      if (a == b || x.hi <= y.lo) return a;
      if (y.hi <= x.lo) return b;
      break;
    case Op::Max:
      if (a == b || x.lo >= y.hi) return a;
      if (y.lo >= x.hi) return b;
      break;
    case Op::Abs:
      if (x.lo >= 0) return a;
      break;
    case Op::Select:
    case Op::Seldom:
      if (b == c || x.lo > 0 || x.hi < 0) return b;
      if (x.is_point()) return c;
      break;
    default:
      break;
  }
  if (arity(op) == 2 && value(b)) return simplify_with_constant(op, a, y.lo);
  return std::nullopt;
}

std::optional<NodeId> Graph::simplify_with_constant(Op op, NodeId a, double b) {
  const Node inner = nodes_[a];
  int exponent = 0;
  switch (op) {
    case Op::Subtract:
      return make(Op::Add, {a, constant(-b)});
    case Op::Divide:
      // Only a power of two has an exact reciprocal.
      if (std::frexp(b, &exponent) == 0.5) return make(Op::Multiply, {a, constant(1 / b)});
      break;
    case Op::Add:
    case Op::Multiply:
      if (b == (op == Op::Add ? 0 : 1)) return a;
      if (const auto first = inner.op == op ? value(inner.args[1]) : std::nullopt) {
        return make(op, {inner.args[0], constant(compute(op, {*first, b}))});
      }
      break;
    case Op::WordAdd:
    case Op::WordSubtract:
      if (b == 0) return a;
      break;
    case Op::WordMultiply:
      if (b == 0) return constant(0, Type::Word);
      if (b == 1) return a;
      break;
    default:
      break;
  }
  return std::nullopt;
}

NodeId Graph::intern(const Node& node) {
  const auto bucket_for = [this](const Node& wanted) -> NodeId& {
    const std::size_t mask = buckets_.size() - 1;
    std::size_t i = hash_of(wanted) & mask;
    while (buckets_[i] != 0 && nodes_[buckets_[i] - 1] != wanted) i = (i + 1) & mask;
    return buckets_[i];
  };
  if (2 * interned_ >= buckets_.size()) {
    const std::vector<NodeId> old = std::exchange(buckets_, {});
    buckets_.resize(std::max<std::size_t>(128, 4 * old.size()));
    for (const NodeId entry : old) {
      if (entry != 0) bucket_for(nodes_[entry - 1]) = entry;
    }
  }
  NodeId& bucket = bucket_for(node);
  if (bucket == 0) {
    nodes_.push_back(node);
    bucket = size();
    ++interned_;
  }
  return bucket - 1;
}

Slice Slice::pruned(const Graph& graph, std::span<const NodeId> roots) {
  const std::vector<std::uint8_t> needed = graph.needed_by(roots);
  Slice slice;
  slice.graph.reserve(static_cast<std::size_t>(std::ranges::count(needed, 1)));
  std::vector<NodeId> copies(graph.size());
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (needed[id]) copies[id] = slice.graph.copy_as_is(graph[id], copies);
  }
  slice.roots.reserve(roots.size());
  for (const NodeId root : roots) slice.roots.push_back(copies[root]);
  return slice;
}

Slice Slice::of(const Graph& graph, std::span<const NodeId> roots, const Replace& replace) {
  if (!replace) return pruned(graph, roots);
  Graph into;
  into.reserve(graph.size());
  std::vector<NodeId> copies(graph.size(), kUnused);
  const auto need = [&](NodeId id) {
    if (copies[id] != kUnused) return;
    copies[id] = graph[id].op == Op::Input ? replace(graph[id], into).value_or(kToCopy) : kToCopy;
  };
  // The branch that a selection takes, if a replacement has settled that.
  const auto settled = [&](const Node& node) -> std::optional<NodeId> {
    if (node.op != Op::Select || graph[node.args[0]].op != Op::Input) return std::nullopt;
    const NodeId test = copies[node.args[0]];
    if (test == kToCopy || !into.value(test)) return std::nullopt;
    return node.args[*into.value(test) != 0 ? 1 : 2];
  };

  std::ranges::for_each(roots, need);
  for (NodeId id = graph.size(); id-- > 0;) {
    if (copies[id] != kToCopy) continue;
    if (graph[id].op == Op::Select) need(graph[id].args[0]);
    if (const auto branch = settled(graph[id])) {
      need(*branch);
    } else {
      std::ranges::for_each(graph[id].arguments(), need);
    }
  }

  for (NodeId id = 0; id < graph.size(); ++id) {
    if (copies[id] != kToCopy) continue;
    const Node& node = graph[id];
    const auto is_as_before = [&](NodeId arg) {
      const Node& now = into[copies[arg]];
      return now.op == graph[arg].op && now.range == graph[arg].range;
    };
    if (const auto branch = settled(node)) {
      copies[id] = copies[*branch];
    } else if (node.op != Op::Constant && std::ranges::all_of(node.arguments(), is_as_before)) {
      copies[id] = into.copy_as_is(node, copies);
    } else {
      copies[id] = into.copy(node, copies);
    }
  }
  std::vector<NodeId> new_roots(roots.size());
  std::ranges::transform(roots, new_roots.begin(), [&](NodeId root) { return copies[root]; });
  return pruned(into, new_roots);  // Folding strands nodes.
}

std::span<const double> Slice::evaluate(std::span<const double> inputs,
                                        std::vector<double>& scratch) const {
  return run(*this, scratch, [&](const Node& node, const std::array<double, 4>& args) {
    if (node.op == Op::Constant) return node.range.lo;
    return node.op == Op::Input ? inputs[node.immediate] : compute(node.op, args);
  });
}

std::span<const Interval> Slice::bound(std::span<const Interval> inputs,
                                       std::vector<Interval>& scratch) const {
  return run(*this, scratch, [&](const Node& node, const std::array<Interval, 4>& args) {
    switch (node.op) {
      case Op::Constant:
      case Op::Fetch:
      case Op::Search:
        return node.range;
      case Op::Input:
        return node.immediate < inputs.size() ? inputs[node.immediate] : node.range;
      case Op::Assume:
        return within(args[0], node.range);
      default:
        return bound_node(node, args);
    }
  });
}

Sources Slice::sources() const {
  Sources all = 0;
  for (const NodeId root : roots) all |= graph[root].sources;
  return all;
}

}  // namespace virga::expr
