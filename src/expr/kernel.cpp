// Turns a graph into a kernel: merges operations, orders them and gives them registers.
#include "expr/kernel.hpp"

#include <algorithm>
#include <map>
#include <utility>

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
      }
      if (value.node.op != Op::Seldom) continue;
      value.code = values_[value.node.args[0]].varying ? kScatter : code_of(Op::Select);
    }
    for (NodeId& root : roots_) {
      root = resolve(root);
      ++values_[root].uses;  // Never given back, so that its register is kept.
    }
    if (std::ranges::count(values_, kScatter, &Value::code) > 0) {
      find_branches();
      add_gathers();
    }
    for (Value& value : values_) {
      if (value.node.is_alias()) continue;
      for (const NodeId arg : arguments(value)) ++values_[arg].uses;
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
    if (branches_.size() > 1) add_jumps();
    return std::move(kernel_);
  }

 private:
  struct Value {
    Node node;
    Code code = 0;  ///< With a fusion, the node has its arguments.
    bool varying = false;
    int uses = 0;
    std::optional<std::uint32_t> offset{};
    std::size_t branch = 0;  ///< Whose lanes it has.
  };

  /// The lanes of its parent in which a test holds. Branch 0 has all lanes.
  struct Branch {
    std::size_t parent = 0;
    NodeId test = 0, list = 0;
    std::vector<NodeId> scatters{};
    std::size_t last_read = 0;  ///< The last instruction that reads its list.
  };

  static std::span<NodeId> arguments(Value& value) {
    return std::span(value.node.args).first(static_cast<std::size_t>(arity_of(value.code)));
  }

  [[nodiscard]] NodeId resolve(NodeId id) const {
    return values_[id].node.is_alias() ? values_[id].node.args[0] : id;
  }

  std::size_t branch_of(const Value& scatter) {
    const std::pair key(scatter.branch, scatter.node.args[0]);
    const auto [found, is_new] = branch_ids_.try_emplace(key, branches_.size());
    if (is_new) branches_.push_back({key.first, key.second});
    return found->second;
  }

  /// Puts each value in the innermost branch that holds all its uses.
  void find_branches() {
    std::vector<bool> placed(values_.size());
    for (const NodeId root : roots_) placed[root] = true;
    const auto use = [&](NodeId id, std::size_t branch) {
      Value& value = values_[id];
      if (!value.varying || value.node.op == Op::Input) return;
      if (!placed[id]) value.branch = branch;
      placed[id] = true;
      // A branch has a higher number than its parent.
      while (value.branch != branch) {
        std::size_t& later = value.branch > branch ? value.branch : branch;
        later = branches_[later].parent;
      }
    };
    for (std::size_t id = values_.size(); id-- > 0;) {
      Value& value = values_[id];
      if (value.node.is_alias()) continue;
      // The parts of one choice stay together. Apart, each would have a branch of its own, and all
      // that they share would be worked out for every lane.
      for (std::size_t part = id; value.code == kScatter && part-- > 0;) {
        const Value& other = values_[part];
        if (!other.varying) continue;
        if (other.code != kScatter || other.node.args[0] != value.node.args[0]) break;
        if (placed[part]) use(static_cast<NodeId>(id), other.branch);
        use(static_cast<NodeId>(part), value.branch);
      }
      for (std::size_t i = 0; i < arguments(value).size(); ++i) {
        use(value.node.args[i], value.code == kScatter && i == 1 ? branch_of(value) : value.branch);
      }
    }
  }

  NodeId add(Code code, std::array<NodeId, 4> args, std::size_t branch) {
    values_.push_back({{.op = Op::Seldom, .args = args}, code, true, 0, {}, branch});
    return static_cast<NodeId>(values_.size() - 1);
  }

  /// A value of an enclosing branch, with the lanes of this one.
  NodeId within(std::size_t branch, NodeId id) {
    if (!values_[id].varying || values_[id].branch == branch) return id;
    const auto [found, is_new] = gathers_.try_emplace({branch, id});
    if (is_new) {
      const NodeId outer = within(branches_[branch].parent, id);
      found->second = add(kGather, {branches_[branch].list, outer}, branch);
    }
    return found->second;
  }

  void add_gathers() {
    const auto originals = static_cast<NodeId>(values_.size());
    for (Branch& branch : std::span(branches_).subspan(1)) {
      branch.list = add(kList, {within(branch.parent, branch.test)}, branch.parent);
      values_[branch.list].node.immediate = static_cast<std::uint32_t>(&branch - branches_.data());
    }
    for (NodeId id = 0; id < originals; ++id) {
      Value value = values_[id];
      if (!value.varying || value.node.is_alias()) continue;
      std::array<NodeId, 4>& args = value.node.args;
      if (value.code == kScatter) {
        const std::size_t inner = branch_of(value);
        args = {branches_[inner].list, within(inner, args[1]), within(value.branch, args[2])};
        value.node.immediate = static_cast<std::uint32_t>(inner);
        branches_[inner].scatters.push_back(id);
      } else {
        for (NodeId& arg : arguments(value)) arg = within(value.branch, arg);
      }
      values_[id] = value;
    }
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
      stack_.pop_back();
      if (value.offset) continue;
      emit(value);
      if (value.code != kScatter) continue;
      // A branch that is finished at once gives its registers back.
      const std::vector<NodeId> rest = std::exchange(branches_[value.node.immediate].scatters, {});
      stack_.insert(stack_.end(), rest.begin(), rest.end());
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

  /// An output has to be in the memory.
  [[nodiscard]] bool is_lendable(const Value& value) const {
    return value.node.op == Op::Input && value.varying &&
           std::ranges::count(roots_, &value - values_.data()) == 0;
  }

  void emit(Value& value) {
    const Node& node = value.node;
    Instruction instruction{.code = value.code, .immediate = node.immediate};
    if (value.branch != 0) {
      instruction.count_at = *values_[branches_[value.branch].list].offset + std::uint32_t{kBlock};
    }
    // A scatter can write over its last argument, and no other.
    const bool apart = value.code == kScatter &&
                       (values_[node.args[2]].uses > 1 || !values_[node.args[2]].varying);
    if (apart) instruction.result = allocate(true);
    for (std::size_t i = 0; i < arguments(value).size(); ++i) {
      Value& arg = values_[node.args[i]];
      if (is_lendable(arg)) {
        instruction.bases[i] = static_cast<std::uint8_t>(arg.node.immediate + 1);
      } else {
        instruction.args[i] = *arg.offset;
      }
      if (value.varying && !arg.varying) instruction.uniform |= 1u << i;
      if (--arg.uses == 0 && arg.varying) free_.push_back(*arg.offset);
    }
    if (!apart) instruction.result = allocate(value.varying);
    value.offset = instruction.result;
    if (node.op == Op::Constant) {
      kernel_.constants.push_back({instruction.result, node.bits()});
    } else if (node.op == Op::Input) {
      kernel_.inputs.resize(std::max<std::size_t>(kernel_.inputs.size(), node.immediate + 1));
      kernel_.inputs[node.immediate] =
          Operand{instruction.result, !value.varying, is_lendable(value)};
    } else {
      (value.varying ? kernel_.body : kernel_.prologue).push_back(instruction);
      if (value.varying) body_branches_.push_back(value.branch);
    }
  }

  [[nodiscard]] bool is_within(std::size_t branch, std::size_t outer) const {
    while (branch > outer) branch = branches_[branch].parent;
    return branch == outer;
  }

  /// Lets a branch with no lanes pass over its instructions at once, and those of its own branches.
  /// A stretch cannot be left out if it makes a list that is read after it.
  void add_jumps() {
    std::vector<Instruction>& body = kernel_.body;
    for (std::size_t i = 0; i < body.size(); ++i) {
      branches_[body_branches_[i]].last_read = i;
      if (body[i].code == kScatter) branches_[body[i].immediate].last_read = i;
    }
    struct Stretch {
      std::size_t first = 0, branch = 0, last_read = 0;
    };
    std::vector<Stretch> open(1);
    for (std::size_t i = 0; i < body.size(); ++i) {
      const std::size_t branch = body_branches_[i];
      while (!is_within(branch, open.back().branch)) {
        const Stretch ended = open.back();
        open.pop_back();
        open.back().last_read = std::max(open.back().last_read, ended.last_read);
        const std::size_t rest = i - 1 - ended.first;
        if (ended.last_read < i && rest <= UINT16_MAX) {
          body[ended.first].jump = static_cast<std::uint16_t>(rest);
        }
      }
      if (open.back().branch != branch) open.push_back({i, branch});
      if (body[i].code != kList) continue;
      open.back().last_read =
          std::max(open.back().last_read, branches_[body[i].immediate].last_read);
    }
  }

  std::vector<Value> values_;
  std::vector<NodeId> roots_;
  std::vector<Branch> branches_{1};
  std::map<std::pair<std::size_t, NodeId>, std::size_t> branch_ids_;
  std::map<std::pair<std::size_t, NodeId>, NodeId> gathers_;
  std::vector<std::size_t> body_branches_;
  std::vector<NodeId> stack_;
  std::vector<std::uint32_t> free_;
  Kernel kernel_;
};

}  // namespace

Kernel Kernel::compile(const Slice& slice, std::uint32_t varying) {
  return Compiler(slice, varying).compile();
}

}  // namespace virga::expr
