#include "bake/periodic.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <functional>
#include <set>
#include <utility>

namespace virga::bake {
namespace {

/// Vars that use each other can double an expression at each step.
constexpr std::size_t kLongestExpression = 1 << 14;
constexpr auto kNowhere = std::string_view::npos;

struct Word {
  std::size_t at = kNowhere;
  std::string_view text{};

  explicit operator bool() const { return at != kNowhere; }
  [[nodiscard]] std::size_t end() const { return at + text.size(); }
};

/// The next name or number, passing over swizzles and colours.
Word next_word(std::string_view text, std::size_t from) {
  const auto in_word = [&](std::size_t i) {
    return i < text.size() && (std::isalnum(static_cast<unsigned char>(text[i])) || text[i] == '_');
  };
  for (std::size_t at = from, end = from; at < text.size(); at = ++end) {
    while (in_word(end)) ++end;
    const bool attached = at > 0 && (text[at - 1] == '.' || text[at - 1] == '#');
    if (end > at && !attached) return {at, text.substr(at, end - at)};
  }
  return {};
}

/// What stands between the brackets that follow a word. Absent if it is not called.
std::optional<Word> argument_of(std::string_view text, const Word& word) {
  const std::size_t open = text.find_first_not_of(" \t\r\n", word.end());
  if (open == kNowhere || text[open] != '(') return std::nullopt;
  int depth = 0;
  for (std::size_t i = open; i < text.size(); ++i) {
    depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
    if (depth == 0) return Word{open + 1, text.substr(open + 1, i - open - 1)};
  }
  return std::nullopt;
}

std::string with_time(std::string_view text, std::string_view time) {
  std::string result;
  std::size_t done = 0;
  for (Word word = next_word(text, 0); word; word = next_word(text, word.end())) {
    if (word.text != "time") continue;
    result.append(text.substr(done, word.at - done)).append(time);
    done = word.end();
  }
  return result.append(text.substr(done));
}

}  // namespace

bool has_name(std::string_view text, std::string_view name) {
  Word word = next_word(text, 0);
  while (word && word.text != name) word = next_word(text, word.end());
  return static_cast<bool>(word);
}

Periodic::Periodic(Value& root, double seconds) : seconds_(seconds) {
  if (root.find("vars") == nullptr) root.set("vars", Value::table({}));
  root_vars_ = root.find("vars");
  params_ = root.find("params");
}

Value* Periodic::var(std::string_view name) const {
  Value* own = layer_vars_ != nullptr ? layer_vars_->find(name) : nullptr;
  return own != nullptr ? own : root_vars_->find(name);
}

bool Periodic::is_timed(const Value& value) const {
  std::set<const Value*> seen;
  const std::function<bool(const Value&)> reads_time = [&](const Value& part) {
    if (!seen.insert(&part).second) return false;
    for (Word word = next_word(part.text(), 0); word; word = next_word(part.text(), word.end())) {
      const Value* named = var(word.text);
      if (named != nullptr ? reads_time(*named) : word.text == "time") return true;
    }
    return std::ranges::any_of(part.items(), reads_time) ||
           std::ranges::any_of(part.entries(), reads_time, &Value::Entry::value);
  };
  const bool hidden = params_ != nullptr && params_->find("time") != nullptr;
  return !hidden && reads_time(value);
}

std::string Periodic::with_named_draws(std::string_view text) {
  std::string result;
  std::size_t done = 0;
  for (Word word = next_word(text, 0); word; word = next_word(text, word.end())) {
    const std::optional<Word> argument =
        word.text == "random" ? argument_of(text, word) : std::nullopt;
    if (!argument || argument->text.find_first_not_of(" \t\r\n") != kNowhere) continue;
    const std::string name = fmt::format("virga_draw_{}", draws_++);
    root_vars_->set(name, "random()");
    result.append(text.substr(done, word.at - done)).append(name);
    done = argument->end() + 1;
  }
  return result.append(text.substr(done));
}

std::optional<std::string> Periodic::written_out(const Value& value) {
  if (value.is(Value::Kind::Number)) return fmt::format("({})", value.number());
  std::string result;
  if (value.is(Value::Kind::List)) {
    for (const Value& item : value.items()) {
      const std::optional<std::string> part = written_out(item);
      if (!part) return std::nullopt;
      result += (result.empty() ? "" : ", ") + *part;
    }
    const std::size_t size = value.items().size();
    return size == 1 ? result : fmt::format("vec{}({})", size, result);
  }
  if (!value.is(Value::Kind::Text)) return std::nullopt;

  const std::string& text = value.text();
  std::size_t done = 0;
  for (Word word = next_word(text, 0); word; word = next_word(text, word.end())) {
    const Value* named = var(word.text);
    if (named == nullptr || argument_of(text, word) || !is_timed(*named)) continue;
    const std::optional<std::string> part = written_out(*named);
    if (!part || result.size() + part->size() > kLongestExpression) return std::nullopt;
    result += fmt::format("{}({})", text.substr(done, word.at - done), *part);
    done = word.end();
  }
  return result + text.substr(done);
}

void Periodic::name_draws(Value& value) {
  if (value.is(Value::Kind::Text)) value = with_named_draws(value.text());
  for (Value& item : value.items()) name_draws(item);
}

void Periodic::enter(Value* vars) {
  layer_vars_ = vars;
  // Every use of a var shares its draws, and must go on doing so once it is written out.
  for (Value* table : {layer_vars_, root_vars_}) {
    for (std::size_t i = 0; table != nullptr && i < table->entries().size(); ++i) {
      Value::Entry entry = table->entries()[i];
      if (!is_timed(entry.value)) continue;
      name_draws(entry.value);
      table->set(entry.key, std::move(entry.value));
    }
  }
}

std::string Periodic::wrap_call(std::string_view function, std::string_view argument) const {
  if (function == "noise") {
    return fmt::format("mix(noise({}), noise({}), time / {})",
                       with_time(argument, fmt::format("(time + {})", seconds_)), argument,
                       seconds_);
  }
  const std::string_view turn = function == "fract" ? "1" : "6.283185307179586";
  const std::string lap =
      fmt::format("(({}) - ({}))", with_time(argument, fmt::format("({})", seconds_)),
                  with_time(argument, "(0)"));
  return fmt::format("{0}(({1}) + time * (({2} * floor({3} / {2} + 0.5) - {3}) / {4}))", function,
                     argument, turn, lap, seconds_);
}

std::optional<std::string> Periodic::wrap(const std::string& expression) {
  if (!is_timed(expression)) return expression;
  const std::optional<std::string> text = written_out(with_named_draws(expression));
  if (!text) return std::nullopt;
  std::string result;
  std::size_t done = 0;
  for (Word word = next_word(*text, 0); word; word = next_word(*text, std::max(word.end(), done))) {
    if (word.text == "time") return std::nullopt;
    const bool repeats =
        word.text == "sin" || word.text == "cos" || word.text == "fract" || word.text == "noise";
    const std::optional<Word> argument = repeats ? argument_of(*text, word) : std::nullopt;
    if (!argument || !has_name(argument->text, "time")) continue;
    result += text->substr(done, word.at - done) + wrap_call(word.text, argument->text);
    done = argument->end() + 1;
  }
  return result + text->substr(done);
}

}  // namespace virga::bake
