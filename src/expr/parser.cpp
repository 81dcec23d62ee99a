#include "expr/parser.hpp"

#include <charconv>
#include <span>

#include "base/text.hpp"
#include "expr/library.hpp"

namespace virga::expr {
namespace {

constexpr int kMaxDepth = 64;
constexpr NodeId kMaxNodes = 50000;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_name_part(char c) { return is_letter(c) || is_digit(c); }

Expr truth(Expr x) { return select(x, 1, 0); }

struct Binary {
  std::string_view symbol;
  int precedence;
  Expr (*apply)(Arg, Arg);
};

// A symbol comes before any that it starts with.
const Binary kBinaries[] = {
    {"||", 1, [](Arg a, Arg b) { return select(a, 1, truth(b)); }},
    {"&&", 2, [](Arg a, Arg b) { return select(a, truth(b), 0); }},
    {"==", 3, equal},
    {"!=", 3, [](Arg a, Arg b) { return 1 - equal(a, b); }},
    {"<=", 4, [](Arg a, Arg b) { return a <= b; }},
    {">=", 4, [](Arg a, Arg b) { return b <= a; }},
    {"<", 4, [](Arg a, Arg b) { return a < b; }},
    {">", 4, [](Arg a, Arg b) { return b < a; }},
    {"+", 5, [](Arg a, Arg b) { return a + b; }},
    {"-", 5, difference},
    {"*", 6, [](Arg a, Arg b) { return a * b; }},
    {"/", 6, [](Arg a, Arg b) { return divide(a, b); }},
    {"%", 6, mod},
};

/// Recursive descent. The first error sticks and skips to the end, which unwinds the descent.
class Parser {
 public:
  Parser(std::string_view text, Scope& scope) : text_(text), scope_(scope) {}

  Result<Vec> run() {
    const Vec value = conditional();
    if (peek() != '\0' || at_ < text_.size()) unexpected("an operator");
    if (error_) return *error_;
    return value;
  }

 private:
  Vec fail(Error error, std::size_t at) {
    if (!error_) {
      error.message += join(" (character ", at + 1, " of ", quote(text_), ")");
      error_ = std::move(error);
    }
    at_ = text_.size();
    return {};
  }

  Vec unexpected(std::string_view wanted) {
    const std::string found = peek() == '\0' ? "the end" : quote(text_.substr(at_));
    return fail({join("expected ", wanted, ", but found ", found)}, at_);
  }

  template <class T>
  Vec take(const Result<T>& result, std::size_t at) {
    return result ? Vec(*result) : fail(result.error(), at);
  }

  char peek() {
    at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
    return at_ < text_.size() ? text_[at_] : '\0';
  }

  bool accept(std::string_view symbol) {
    peek();
    if (!text_.substr(at_).starts_with(symbol)) return false;
    at_ += symbol.size();
    return true;
  }

  void expect(std::string_view symbol) {
    if (!accept(symbol)) unexpected(quote(symbol));
  }

  std::string_view word() {
    const std::size_t start = at_;
    while (at_ < text_.size() && is_name_part(text_[at_])) ++at_;
    return text_.substr(start, at_ - start);
  }

  template <class F, class... Vecs>
  Vec combine(std::size_t at, const F& f, const Vecs&... args) {
    if (const Status ok = check_sizes(std::array{args...}); !ok) return fail(ok.error(), at);
    return each(f, args...);
  }

  Vec nested(Vec (Parser::*rule)()) {
    if (depth_ == kMaxDepth) return fail({join("nested more than ", kMaxDepth, " deep")}, at_);
    ++depth_;
    const Vec value = (this->*rule)();
    --depth_;
    return value;
  }

  Vec conditional() {
    const Vec test = binary(1);
    const std::size_t at = at_;
    if (!accept("?")) return test;
    const Vec yes = nested(&Parser::conditional);
    expect(":");
    const Vec no = nested(&Parser::conditional);
    return combine(
        at, [](Expr t, Expr a, Expr b) { return select(t, a, b); }, test, yes, no);
  }

  Vec binary(int lowest) {
    Vec left = unary();
    for (;;) {
      peek();
      const std::size_t at = at_;
      const auto* op = std::ranges::find_if(
          kBinaries, [&](const Binary& b) { return text_.substr(at).starts_with(b.symbol); });
      if (op == std::end(kBinaries) || op->precedence < lowest) return left;
      at_ += op->symbol.size();
      const Vec right = binary(op->precedence + 1);
      if (op->symbol == "/" &&
          std::ranges::any_of(right, [](Expr x) { return x.value() == 0.0; })) {
        return fail({"division by zero"}, at);
      }
      left = combine(at, op->apply, left, right);
    }
  }

  Vec unary() {
    if (accept("-")) return nested(&Parser::unary) * -1;
    if (accept("+")) return nested(&Parser::unary);
    if (accept("!")) return each([](Expr x) { return equal(x, 0); }, nested(&Parser::unary));
    Vec value = primary();
    while (accept(".")) value = swizzle(value);
    if (const Graph* graph = value[0].graph();
        graph != nullptr && graph->counted_size() > kMaxNodes) {
      return fail({join("the layer passes the limit of ", kMaxNodes, " operations")}, at_);
    }
    return value;
  }

  Vec swizzle(const Vec& value) {
    const std::size_t at = at_;
    const std::string_view letters = word();
    if (letters.empty() || letters.size() > 4) return fail({"expected 1 to 4 of xyzw or rgba"}, at);
    Vec result;
    result.size = letters.size();
    for (std::size_t i = 0; i < letters.size(); ++i) {
      const std::size_t found = std::string_view("xyzwrgba").find(letters[i]);
      if (found == std::string_view::npos || found % 4 >= value.size) {
        return fail(
            {join("no component ", quote(letters.substr(i, 1)), " in a value with ", value.size)},
            at + i);
      }
      result[i] = value[found % 4];
    }
    return result;
  }

  Vec primary() {
    const char c = peek();
    const std::size_t at = at_;
    if (is_digit(c) || c == '.') return number();
    if (accept("#")) {
      const auto color = parse_color(word());
      if (!color) return fail({"a colour is #rrggbb or #rrggbbaa"}, at);
      return {(*color)[0], (*color)[1], (*color)[2], (*color)[3]};
    }
    if (accept("(")) {
      const Vec value = nested(&Parser::conditional);
      expect(")");
      return value;
    }
    if (!is_letter(c)) return unexpected("a value");
    const std::string_view name = word();
    return accept("(") ? function(name, at) : take(scope_.lookup(name), at);
  }

  Vec number() {
    double value = 0;
    const auto [end, error] = std::from_chars(&text_[at_], text_.data() + text_.size(), value);
    if (error == std::errc::invalid_argument) return unexpected("a number");
    if (error != std::errc() || value > 1e30) return fail({"a number is at most 1e30"}, at_);
    at_ = static_cast<std::size_t>(end - text_.data());
    if (text_.substr(at_).starts_with('f')) ++at_;
    return value;
  }

  Vec function(std::string_view name, std::size_t at) {
    std::vector<Vec> args;
    if (!accept(")")) {
      do {
        args.push_back(nested(&Parser::conditional));
      } while (accept(","));
      expect(")");
    }
    if (error_) return {};
    if (name != "random") return take(call(name, args), at);
    if (args.empty()) return take(scope_.random(), at);
    if (args.size() == 1 && args[0].size == 1) return take(scope_.random_of(args[0][0]), at);
    return fail({"random takes no argument, or one number; for a range, mix(a, b, random())"}, at);
  }

  std::string_view text_;
  Scope& scope_;
  std::size_t at_ = 0;
  int depth_ = 0;
  std::optional<Error> error_;
};

}  // namespace

Result<Vec> parse(std::string_view text, Scope& scope) { return Parser(text, scope).run(); }

bool is_name(std::string_view text) {
  return !text.empty() && is_letter(text[0]) && std::ranges::all_of(text, is_name_part);
}

}  // namespace virga::expr
