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
      value.code = code_of(value.node.op);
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
      if (value.uses > 0 && value.varying) merge(value);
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
    Code code = 0;  ///< With a fusion, the node has its arguments.
    bool varying = false;
    int uses = 0;
    std::optional<std::uint32_t> offset;
  };

  static std::span<NodeId> arguments(Value& value) {
    return std::span(value.node.args).first(static_cast<std::size_t>(arity_of(value.code)));
  }

  [[nodiscard]] NodeId resolve(NodeId id) const {
    return values_[id].node.is_alias() ? values_[id].node.args[0] : id;
  }

  /// Takes in an argument that nothing else needs, if there is a loop for the two together.
  void merge(Value& value) const {
    const Node& node = value.node;
    for (std::size_t i = 0; i < std::size(kFusions); ++i) {
      if (kFusions[i].outer != node.op) continue;
      for (std::size_t side = 0; side < (commutes(node.op) ? 2 : 1); ++side) {
        const Value& inner = values_[node.args[side]];
        if (!inner.varying || inner.uses != 1 || inner.code != kFusions[i].inner) continue;
        std::array<NodeId, 4> args = inner.node.args;
        if (arity(node.op) == 2)
          args[static_cast<std::size_t>(arity_of(inner.code))] = node.args[1 - side];
        value.node.args = args;
        value.code = static_cast<Code>(kOps + i);
        return;
      }
    }
  }

  /// Depth first, which keeps few registers live at once.
  void emit_tree(NodeId root) {
    stack_.push_back(root);
    while (!stack_.empty()) {
      Value& value = values_[stack_.back()];
      const auto args = arguments(value);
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
    Instruction instruction{.code = value.code, .immediate = node.immediate};
    for (std::size_t i = 0; i < arguments(value).size(); ++i) {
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
