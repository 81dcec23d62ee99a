// Turns a graph into a kernel: merges operations, orders them and gives them registers.
#include "expr/kernel.hpp"

#include <algorithm>

namespace virga::expr {
namespace {

/// A spare group lets `Machine::set` run over, and staggers registers across cache sets.
constexpr std::uint32_t kRegisterWords = kBlock + kGroup;

class Compiler {
 public:
  Compiler(const Slice& slice, std::uint32_t varying_inputs)
      : values_(slice.graph.size()), roots_(slice.roots) {
    for (NodeId id = 0; id < slice.graph.size(); ++id) {
      Value& value = values_[id];
      value.node = slice.graph[id];
      value.varying =
          value.node.op == Op::Input && (varying_inputs >> value.node.immediate & 1) != 0;
      for (NodeId& arg : arguments(value)) {
        arg = resolve(arg);
        value.varying = value.varying || values_[arg].varying;
        if (!value.node.is_alias()) ++values_[arg].uses;
      }
    }
    for (NodeId& root : roots_) {
      root = resolve(root);
      ++values_[root].uses;  // Never given back, so that its register is kept.
    }
  }

  Kernel compile() && {
    for (Value& value : values_) {
      if (value.uses > 0 && value.varying) merge(value.node);
    }
    // Inputs are set before the first instruction runs.
    for (Value& value : values_) {
      if (value.uses > 0 && value.node.op == Op::Input) emit(value);
    }
    for (const NodeId root : roots_) emit_tree(root);
    for (const NodeId root : roots_) {
      kernel_.outputs.push_back({*values_[root].offset, !values_[root].varying});
    }
    return std::move(kernel_);
  }

 private:
  struct Value {
    Node node;
    bool varying = false;
    int uses = 0;
    std::optional<std::uint32_t> offset;
  };

  static std::span<NodeId> arguments(Value& value) {
    return std::span(value.node.args).first(value.node.arguments().size());
  }

  [[nodiscard]] NodeId resolve(NodeId id) const {
    return values_[id].node.is_alias() ? values_[id].node.args[0] : id;
  }

  /// The node, if it is an `op` that only one other needs, and so can be merged into that one.
  [[nodiscard]] const Node* sole(NodeId id, Op op) const {
    const Value& value = values_[id];
    return value.varying && value.uses == 1 && value.node.op == op ? &value.node : nullptr;
  }

  void merge(Node& node) const {
    if (node.op == Op::Add) {
      if (sole(node.args[0], Op::Multiply) == nullptr) std::swap(node.args[0], node.args[1]);
      const Node* product = sole(node.args[0], Op::Multiply);
      if (product == nullptr) return;
      const Node* draw = sole(product->args[0], Op::Draw);
      node.op = draw != nullptr ? Op::DrawBetween : Op::MultiplyAdd;
      node.args = draw != nullptr
                      ? std::array{draw->args[0], draw->args[1], product->args[1], node.args[1]}
                      : std::array{product->args[0], product->args[1], node.args[1], NodeId{0}};
    } else if (const Node* floor = node.op == Op::Min ? sole(node.args[0], Op::Max) : nullptr) {
      node.op = Op::Clamp;
      node.args = {floor->args[0], floor->args[1], node.args[1], 0};
    }
  }

  /// Depth first, which keeps few registers live at once.
  void emit_tree(NodeId root) {
    stack_.push_back(root);
    while (!stack_.empty()) {
      Value& value = values_[stack_.back()];
      const auto args = value.node.arguments();
      const auto waiting = std::ranges::find_if(args, [&](NodeId a) { return !values_[a].offset; });
      if (waiting != args.end()) {
        stack_.push_back(*waiting);
        continue;
      }
      if (!value.offset) emit(value);
      stack_.pop_back();
    }
  }

  std::uint32_t allocate(bool varying) {
    if (varying && !free_.empty()) {
      const std::uint32_t offset = free_.back();
      free_.pop_back();
      return offset;
    }
    const auto offset = static_cast<std::uint32_t>(kernel_.words);
    kernel_.words += varying ? kRegisterWords : kGroup;
    return offset;
  }

  void emit(Value& value) {
    const Node& node = value.node;
    Instruction instruction{.op = node.op, .immediate = node.immediate};
    for (std::size_t i = 0; i < node.arguments().size(); ++i) {
      Value& arg = values_[node.args[i]];
      instruction.args[i] = *arg.offset;
      if (value.varying && !arg.varying) instruction.uniform |= 1u << i;
      if (--arg.uses == 0 && arg.varying) free_.push_back(*arg.offset);
    }
    instruction.result = allocate(value.varying);
    value.offset = instruction.result;
    if (node.op == Op::Constant) {
      kernel_.constants.push_back({instruction.result, node.bits()});
    } else if (node.op == Op::Input) {
      kernel_.inputs.resize(std::max<std::size_t>(kernel_.inputs.size(), node.immediate + 1));
      kernel_.inputs[node.immediate] = Operand{instruction.result, !value.varying};
    } else {
      (value.varying ? kernel_.body : kernel_.prologue).push_back(instruction);
    }
  }

  std::vector<Value> values_;
  std::vector<NodeId> roots_;
  std::vector<NodeId> stack_;
  std::vector<std::uint32_t> free_;
  Kernel kernel_;
};

}  // namespace

Kernel Kernel::compile(const Slice& slice, std::uint32_t varying) {
  return Compiler(slice, varying).compile();
}

}  // namespace virga::expr
