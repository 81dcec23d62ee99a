// A graph of scalar operations. Nodes come after their arguments, equal nodes are one node, and
// each is folded as it is added, using the range of values that it can take. So a rule can be
// written in full generality, and an effect still pays only for what it uses.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "expr/op.hpp"

namespace virga::expr {

using NodeId = std::uint32_t;

/// What a value depends on, as bits.
using Sources = std::uint8_t;
inline constexpr Sources kParams = 1;
inline constexpr Sources kNow = 2;
inline constexpr Sources kThen = 4;  ///< A fixed time in the past.
inline constexpr Sources kSeed = 8;
inline constexpr Sources kParticle = 16;  ///< Differs between particles.
inline constexpr Sources kAge = 32;       ///< Changes during a life.
inline constexpr Sources kMotion = 64;    ///< A particle's own position or velocity.
/// Times, which may be too large for a float.
inline constexpr Sources kClock = kNow | kThen;
/// The host evaluates what depends on these alone, in double precision.
inline constexpr Sources kHost = kParams | kClock | kSeed;

enum class Type : std::uint8_t { Real, Word };

struct Node {
  Op op = Op::Constant;
  Type type = Type::Real;
  Sources sources = 0;
  std::uint32_t immediate = 0;
  std::array<NodeId, 4> args{};
  Interval range{};  ///< A constant's is its value.

  [[nodiscard]] std::span<const NodeId> arguments() const {
    return std::span(args).first(static_cast<std::size_t>(arity(op)));
  }
  /// Whether it has the bits of its argument, so that a back end does nothing for it.
  [[nodiscard]] bool is_alias() const { return op == Op::Assume || op == Op::Bits; }
  /// A constant as it stands in a register.
  [[nodiscard]] std::uint32_t bits() const;
  bool operator==(const Node&) const = default;
};

/// A host's value as it stands in a register or a table.
std::uint32_t to_bits(double value, Type type);

class Graph {
 public:
  NodeId constant(double value, Type type = Type::Real);
  NodeId input(std::uint32_t index, Type type, Sources sources, Interval range = {});
  NodeId assume(NodeId x, Interval range, Sources sources);
  NodeId fetch(NodeId address, std::uint32_t word, Type type, Interval range = {});
  NodeId make(Op op, std::array<NodeId, 4> args, std::uint32_t immediate = 0);
  /// Adds a node of another graph. `copies` gives this graph's id for each of that one's.
  NodeId copy(const Node& node, std::span<const NodeId> copies);
  /// The same without folding, for a node whose arguments have the ranges that they had.
  NodeId copy_as_is(const Node& node, std::span<const NodeId> copies);
  void reserve(std::size_t nodes) { nodes_.reserve(nodes); }

  const Node& operator[](NodeId id) const { return nodes_[id]; }
  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
  /// Leaves nodes that have a limit of their own out of `counted_size`.
  void exempt(NodeId nodes) { exempt_ += nodes; }
  [[nodiscard]] NodeId counted_size() const { return size() - exempt_; }
  [[nodiscard]] std::optional<double> value(NodeId id) const;

  /// Which nodes `roots` need, themselves included.
  [[nodiscard]] std::vector<std::uint8_t> needed_by(std::span<const NodeId> roots) const;

 private:
  std::optional<NodeId> simplify(Op op, const std::array<NodeId, 4>& args);
  std::optional<NodeId> simplify_with_constant(Op op, NodeId a, double b);
  NodeId intern(const Node& node);

  std::vector<Node> nodes_;
  std::vector<NodeId> buckets_;  ///< Open addressing; holds id + 1.
  std::size_t interned_ = 0;     ///< Nodes that were copied as they were are not among them.
  NodeId exempt_ = 0;
};

/// The part of a graph that some values need, and nothing else.
struct Slice {
  Graph graph;
  std::vector<NodeId> roots;

  /// Gives the node of the new graph that takes an input's place, or nothing to keep it.
  using Replace = std::function<std::optional<NodeId>(const Node& input, Graph& into)>;

  /// Copies what `roots` need, and folds it again where inputs are replaced.
  static Slice of(const Graph& graph, std::span<const NodeId> roots, const Replace& replace = {});

  /// Evaluates every node on the host. The slice must not read the table. The results, valid until
  /// `scratch` is next used, are those of the roots.
  std::span<const double> evaluate(std::span<const double> inputs,
                                   std::vector<double>& scratch) const;
  /// The same by interval arithmetic.
  std::span<const Interval> bound(std::span<const Interval> inputs,
                                  std::vector<Interval>& scratch) const;

  /// What the roots depend on.
  [[nodiscard]] Sources sources() const;

 private:
  static Slice pruned(const Graph& graph, std::span<const NodeId> roots);
};

}  // namespace virga::expr
