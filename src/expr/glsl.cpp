#include "expr/glsl.hpp"

#include <bit>
#include <cmath>
#include <set>
#include <utility>

#include "base/text.hpp"

namespace virga::expr {
namespace {

/// Half of what ES 3.0 guarantees a vertex shader. Further constants go in the text.
constexpr std::size_t kMaxConstants = 512;

/// Paragraphs of one definition each, every one after those that it uses.
constexpr std::string_view kLibrary[] = {
#include "runtime.glsl.text"
    ,
#include "functions.inl.text"
};

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

struct Definition {
  std::string call;  ///< The name and its opening parenthesis.
  std::string text;
};

std::vector<Definition> split_library() {
  std::vector<Definition> definitions;
  for (std::string_view rest : kLibrary) {
    while (!rest.empty()) {
      const std::size_t end = std::min(rest.find("\n\n"), rest.size() - 1) + 1;
      std::string_view paragraph = rest.substr(0, end);
      rest.remove_prefix(std::min(end + 1, rest.size()));
      while (paragraph.starts_with("//")) paragraph.remove_prefix(paragraph.find('\n') + 1);
      if (paragraph.empty()) continue;
      const std::size_t open = paragraph.find('(');
      const std::size_t name = paragraph.rfind(' ', open) + 1;
      const std::string text = replace_all(replace_all(join(paragraph, "\n"), "inline ", ""),
                                           "TABLE_WIDTH", join(kTableWidth, "u"));
      definitions.push_back({std::string(paragraph.substr(name, open + 1 - name)),
                             replace_all(replace_all(text, "Real", "float"), "Word", "uint")});
    }
  }
  return definitions;
}

/// `calls` is text that calls all that is needed.
std::string definitions_for(std::string calls) {
  static const std::vector<Definition> kDefinitions = split_library();
  std::string used;
  for (std::size_t i = kDefinitions.size(); i-- > 0;) {
    const auto& [call, text] = kDefinitions[i];
    if (calls.find(call) == std::string::npos) continue;
    calls += text;
    used.insert(0, text);
  }
  return used;
}

/// The GLSL for an operation, in which a to d stand for its arguments.
std::string_view pattern(Op op) {
  switch (op) {
    case Op::Add:
    case Op::WordAdd:
      return "$a + $b";
    case Op::Subtract:
    case Op::WordSubtract:
      return "$a - $b";
    case Op::Multiply:
    case Op::WordMultiply:
      return "$a * $b";
    case Op::Divide:
      return "$a / $b";
    case Op::Min:
      return "min($a, $b)";
    case Op::Max:
      return "max($a, $b)";
    case Op::Abs:
      return "abs($a)";
    case Op::Floor:
      return "floor($a)";
    case Op::Fract:
      return "$a - floor($a)";
    case Op::Sqrt:
      return "sqrt(max($a, 0.0))";
    case Op::Less:
      return "float($a < $b)";
    case Op::LessEqual:
      return "float($a <= $b)";
    case Op::Equal:
    case Op::WordEqual:
      return "float($a == $b)";
    case Op::Cos:
      return "cos_turns($a)";
    case Op::Exp2:
      return "power_of_two($a)";
    case Op::Log2:
      return "log_of_two($a)";
    case Op::Coast:
      return "coast($a)";
    case Op::Drift:
      return "drift($a)";
    case Op::Select:
    case Op::Seldom:
      return "$a != 0.0 ? $b : $c";
    case Op::WordAnd:
      return "$a & $b";
    case Op::Hash:
      return "hash($a)";
    case Op::Draw:
      return "draw($a, $b)";
    case Op::Pack:
      return "pack($a, $b, $c, $d)";
    case Op::ToReal:
      return "to_real($a)";
    case Op::ToWord:
      return "to_word($a)";
    case Op::Bits:
      return "floatBitsToUint($a)";
    case Op::Fetch:
      return "quad(";
    case Op::Search:
      return "search($a, $b, $c, $i)";
    default:
      return "$a";
  }
}

class Printer {
 public:
  Printer(const Graph& graph, std::span<const std::string_view> inputs)
      : graph_(graph), inputs_(inputs), names_(graph.size()) {}

  void print(NodeId id) {
    const Node& node = graph_[id];
    switch (node.op) {
      case Op::Constant:
        return;
      case Op::Input:
        names_[id] = inputs_[node.immediate];
        return;
      case Op::Assume:
        names_[id] = names_[node.args[0]];
        return;
      default:
        break;
    }
    if (!std::exchange(used_[static_cast<std::size_t>(node.op)], true)) calls_ += pattern(node.op);
    const std::string value = node.op == Op::Fetch ? fetch(node) : expand(node);
    names_[id] = join("v", ++variables_);
    append(out_.body, node.type == Type::Word ? "  uint " : "  float ", names_[id], " = ", value,
           ";\n");
  }

  void assign(std::string_view variable, NodeId id) {
    append(out_.body, "  ", variable, " = ", use(id), ";\n");
  }

  Glsl finish(std::string_view other_calls) && {
    const std::size_t vectors = (out_.constants.size() + 3) / 4;
    out_.constants.resize(4 * vectors);
    if (vectors > 0) out_.declarations = join("uniform vec4 virga_constants[", vectors, "];\n");
    out_.declarations +=
        "uniform highp usampler2D virga_table;\n\n" + definitions_for(join(calls_, other_calls));
    return std::move(out_);
  }

 private:
  /// Each use of a constant has its own slot, or the text would depend on which happen to be equal.
  std::string use(NodeId id) {
    const Node& node = graph_[id];
    if (node.op != Op::Constant) return names_[id];
    if (node.type == Type::Word) return join(node.bits(), "u");
    const auto value = std::bit_cast<float>(node.bits());
    if (value == 0 || value == 1) return value == 0 ? "0.0" : "1.0";
    const std::size_t slot = out_.constants.size();
    if (slot == kMaxConstants) return join("uintBitsToFloat(", node.bits(), "u)");
    out_.constants.push_back(value);
    return join("virga_constants[", slot / 4, "].", "xyzw"[slot % 4]);
  }

  std::string fetch(const Node& node) {
    const std::string address = use(node.args[0]);
    const std::uint32_t offset = node.immediate / 4;
    const std::string quad = join(address, "_", offset);
    if (quads_.insert(quad).second) {
      append(out_.body, "  uvec4 q", quad, " = quad(", address, " + ", offset, "u);\n");
    }
    const std::string word = join("q", quad, ".", "xyzw"[node.immediate % 4]);
    return node.type == Type::Word ? word : join("uintBitsToFloat(", word, ")");
  }

  std::string expand(const Node& node) {
    std::string text;
    const std::string_view form = pattern(node.op);
    for (std::size_t i = 0; i < form.size(); ++i) {
      if (form[i] != '$') {
        text += form[i];
      } else if (form[++i] == 'i') {
        text += join(node.immediate, "u");
      } else {
        text += use(node.args[static_cast<std::size_t>(form[i] - 'a')]);
      }
    }
    return text;
  }

  const Graph& graph_;
  std::span<const std::string_view> inputs_;
  std::vector<std::string> names_;
  std::set<std::string> quads_;
  std::array<bool, kOps> used_{};
  std::string calls_;
  int variables_ = 0;
  Glsl out_;
};

}  // namespace

Glsl print_glsl(const Slice& slice, std::span<const std::string_view> inputs,
                std::span<const std::string_view> outputs, std::string_view other_calls) {
  std::vector<NodeId> wanted;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!outputs[i].empty()) wanted.push_back(slice.roots[i]);
  }
  const std::vector<std::uint8_t> needed = slice.graph.needed_by(wanted);
  Printer printer(slice.graph, inputs);
  for (NodeId id = 0; id < slice.graph.size(); ++id) {
    if (needed[id]) printer.print(id);
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (!outputs[i].empty()) printer.assign(outputs[i], slice.roots[i]);
  }
  return std::move(printer).finish(other_calls);
}

}  // namespace virga::expr
