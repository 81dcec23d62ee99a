#include "effect/shader_text.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <span>

#include "base/text.hpp"
#include "effect/limits.hpp"

namespace virga::effect {
namespace {

struct Token {
  std::string_view text;
  int line;

  /// For a mark, which is a token of one character.
  [[nodiscard]] bool is(char mark) const { return *text.data() == mark; }
};

bool is_word_part(char c) {
  return c == '_' || (c >= '0' && c <= '9') || ((c | 32) >= 'a' && (c | 32) <= 'z');
}

bool is_name(std::string_view word) { return is_word_part(word[0]) && word[0] > '9'; }

void blank(std::string& code, std::size_t begin, std::size_t end) {
  char* const last = code.data() + std::min(end, code.size());
  for (char* c = code.data() + begin; c < last; ++c) *c = *c == '\n' ? '\n' : ' ';
}

/// With plain line ends, and spaces for comments.
std::string without_comments(std::string_view text) {
  std::string code;
  for (std::size_t end = 0; (end = text.find('\r')) < text.size(); text.remove_prefix(end + 1)) {
    append(code, text.substr(0, end), text.substr(end, 2) == "\r\n" ? "" : "\n");
  }
  code += text;
  for (std::size_t at = 0; (at = code.find('/', at)) < code.size() - 1; ++at) {
    if (code[at + 1] == '/') {
      blank(code, at, code.find('\n', at));
    } else if (code[at + 1] == '*') {
      // One that never ends is left for the compiler to report.
      const std::size_t end = code.find("*/", at + 2);
      if (end == std::string::npos) break;
      blank(code, at, end + 2);
    }
  }
  return code;
}

class Scanner {
 public:
  Scanner(ShaderText& text, bool lists_words) : text_(text), lists_words_(lists_words) {}

  Status run() {
    const std::string_view code = text_.code;
    int line = text_.first_line;
    bool continued = false;
    for (std::size_t at = 0; at < code.size(); ++line) {
      const std::string_view row = code.substr(at, code.find('\n', at) - at);
      const std::size_t first = tokens_.size();
      if (Status split = split_line(row, line); !split) return split;
      if (continued || (tokens_.size() > first && tokens_[first].is('#'))) {
        if (!continued) take_directive(std::span(tokens_).subspan(first), row);
        continued = row.ends_with('\\');
        tokens_.resize(first);
      }
      at += row.size() + 1;
    }
    return find_statements();
  }

 private:
  [[nodiscard]] std::size_t place(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - text_.code.data());
  }

  Status split_line(std::string_view row, int line) {
    for (const char *at = row.data(), *const end = at + row.size(); at < end;) {
      const char* const first = at++;
      const char c = *first;
      if (c == ' ' || (c >= '\t' && c <= '\f')) continue;
      if (c < ' ' || c > '~') {
        return Error{"outside its comments, GLSL must be plain ASCII", text_.file, line};
      }
      for (const bool in_word = is_word_part(c); in_word && at < end && is_word_part(*at);) ++at;
      const std::string_view word(first, static_cast<std::size_t>(at - first));
      tokens_.push_back({word, line});
      if (lists_words_ && is_name(word)) text_.words.emplace(word);
    }
    return {};
  }

  void take_directive(std::span<const Token> words, std::string_view row) {
    const std::string_view directive = words.size() > 1 ? words[1].text : "";
    if (directive == "define" && words.size() > 2) text_.macros.emplace(words[2].text);
    if (directive == "define" && words.size() == 4) name_number(words[2].text, words[3].text);
    if (directive.starts_with("if") || directive.starts_with("el") || directive == "endif") {
      branches_.emplace_back(tokens_.size() - words.size(), directive);
      open_branches_ += directive.starts_with("if") - (directive == "endif");
    }
    if (directive == "extension" && words.size() == 5) {
      // It leaves the condition that guards it, and so must not fail.
      const bool guarded = open_branches_ > 0 && words[4].text == "require";
      append(text_.extensions, "#extension ", words[2].text, " : ",
             guarded ? "enable" : words[4].text, "\n");
    } else if (directive != "version" && directive != "line") {
      return;
    }
    blank(text_.code, place(row), place(row) + row.size());
  }

  /// One that has several values is unknown.
  void name_number(std::string_view name, std::string_view value) {
    const std::size_t number = number_of(value);
    std::size_t& known = numbers_.try_emplace(name, number).first->second;
    if (known != number) known = 0;
  }

  [[nodiscard]] std::size_t number_of(std::string_view word) const {
    if (const auto known = numbers_.find(word); known != numbers_.end()) return known->second;
    std::size_t number = 0;
    std::from_chars(word.data(), word.data() + word.size(), number);
    return std::min(number, limits::kUniformNumbers + 1);
  }

  Status find_statements() {
    std::size_t first = 0;
    int depth = 0, opened = 0;
    std::vector<int> depths;  // At the start of each open `#if`, where each of its arms starts too.
    auto branch = branches_.begin();
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      for (; branch != branches_.end() && branch->first == i; ++branch) {
        if (branch->second.starts_with("if")) depths.push_back(depth);
        if (branch->second.starts_with("el") && !depths.empty()) depth = depths.back();
        if (branch->second == "endif" && !depths.empty()) depths.pop_back();
      }
      const Token& token = tokens_[i];
      if (depth == 0 && (token.is('{') || token.is(';'))) {
        opened = token.line;
        if (Status read = declare(std::span(tokens_).subspan(first, i + 1 - first)); !read)
          return read;
      }
      depth = std::max(depth + token.is('{') - token.is('}'), 0);
      if (token.is('}') || token.is(';')) first = i + 1;
    }
    if (depth > 0)
      return Error{"a '}' is missing in the block that starts here", text_.file, opened};
    return {};
  }

  /// A name is the last word before a mark, outside brackets and values.
  Status declare(std::span<const Token> statement) {
    if (statement[0].text == "precision") return {};
    Declaration next{.type = {},
                     .name = {},
                     .begin = place(statement[0].text),
                     .end = place(statement.back().text) + 1};
    const std::size_t first = text_.declarations.size();
    int depth = 0;
    bool in_value = false;
    for (std::size_t i = 0; i + 1 < statement.size(); ++i) {
      const Token& token = statement[i];
      const std::string_view word = token.text;
      const auto after = statement.subspan(i + 1);
      depth += (token.is('(') || token.is('[')) - (token.is(')') || token.is(']'));
      if (depth != 0) continue;
      if (token.is('=') || token.is(',')) in_value = token.is('=');
      if (!is_name(word)) continue;
      if (word == "uniform") next.kind = Declaration::Kind::Uniform;
      if (word == "in") next.kind = Declaration::Kind::In;
      if (word == "out") next.kind = Declaration::Kind::Out;
      if (in_value || word == "layout") continue;
      const bool array = after[0].text == "[";
      const bool simple = array && after.size() > 3 && after[2].text == "]";
      const std::size_t length = !array ? 1 : simple ? number_of(after[1].text) : 0;
      if (is_name(after[simple ? 3 : 0].text)) {
        if (next.numbers() > 0 || next.type.starts_with("sampler")) {
          return Error{join("a ';' is missing after ", quote(word)), text_.file, statement[i].line};
        }
        next.type = word;
        next.length = length;
        continue;
      }
      Declaration& found = text_.declarations.emplace_back(next);
      found.name = word;
      found.line = statement[i].line;
      found.name_at = place(word);
      found.length *= length;
      const std::string_view mark = after[simple ? 3 : 0].text;
      if (found.kind == Declaration::Kind::Variable && mark != ";" && mark != ",")
        found.kind = Declaration::Kind::Definition;
      if (after.size() == 3 && after[0].text == "=") name_number(word, after[1].text);
    }
    const std::string_view whole =
        std::string_view(text_.code).substr(next.begin, next.end - next.begin);
    const bool alone = text_.declarations.size() == first + 1 && whole.find('#') > whole.size();
    for (Declaration& found : std::span(text_.declarations).subspan(first)) found.alone = alone;
    return {};
  }

  ShaderText& text_;
  bool lists_words_;
  std::vector<Token> tokens_;
  /// `#if` and its kin, each with the number of the token that follows it.
  std::vector<std::pair<std::size_t, std::string_view>> branches_;
  int open_branches_ = 0;
  std::map<std::string_view, std::size_t> numbers_;
};

}  // namespace

std::size_t Declaration::numbers() const {
  if (type == "float" || type == "int" || type == "uint" || type == "bool") return 1;
  if (type.size() < 4 || type.back() < '2' || type.back() > '4') return 0;
  const auto last = static_cast<std::size_t>(type.back() - '0');
  const std::string_view stem(type.data(), type.size() - 1);
  if (stem == "vec" || stem == "ivec" || stem == "uvec" || stem == "bvec") return last;
  if (stem == "mat") return last * last;
  return stem == "mat2x" ? 2 * last : stem == "mat3x" ? 3 * last : stem == "mat4x" ? 4 * last : 0;
}

std::size_t Declaration::room() const {
  const std::size_t most = limits::kUniformNumbers / std::max<std::size_t>(numbers(), 1);
  return numbers() * (length == 0 ? most : std::min(length, most));
}

Status Declaration::takes(std::size_t count) const {
  if (count > limits::kUniformNumbers) {
    return Error{join("passes the limit of ", limits::kUniformNumbers, " numbers")};
  }
  if (count > 0 && count <= room() && count % numbers() == 0) return {};
  const std::string array = length == 0 ? "[]" : length > 1 ? join("[", length, "]") : "";
  return Error{join("has ", count, count == 1 ? " number" : " numbers",
                    ", but the shader declares it as ", type, array)};
}

Result<ShaderText> ShaderText::scan(std::string_view text, std::string file, int first_line) {
  if (text.size() > limits::kFileBytes) return Error{"a shader passes the limit of 1 MiB", file};
  const Result<std::string_view> utf8 = as_utf8(text);
  if (!utf8) return Error{utf8.error().message, file, first_line};
  ShaderText scanned;
  scanned.file = std::move(file);
  scanned.first_line = first_line;
  scanned.code = without_comments(join(*utf8, "\n"));
  if (Status status = Scanner(scanned, true).run(); !status) return status.error();
  return scanned;
}

ShaderText ShaderText::outline(std::string_view text) {
  ShaderText scanned;
  scanned.code = without_comments(text);
  static_cast<void>(Scanner(scanned, false).run());
  return scanned;
}

const Declaration* ShaderText::find(std::string_view name) const {
  const auto found = std::ranges::find(declarations, name, &Declaration::name);
  return found == declarations.end() ? nullptr : &*found;
}

}  // namespace virga::effect
