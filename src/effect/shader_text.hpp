// GLSL, read just far enough to know what it declares outside its functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "virga/result.hpp"

namespace virga::effect {

struct Declaration {
  enum class Kind : std::uint8_t {
    Uniform,
    In,
    Out,
    Variable,    ///< A plain one, with no first value.
    Definition,  ///< A function, a struct, or a variable with a value.
  };

  Kind kind = Kind::Variable;
  std::string type, name;
  std::size_t length = 1;  ///< Of an array; 0 if that is more than a number or the name of one.
  int line = 0;
  std::size_t name_at = 0;         ///< In the code.
  std::size_t begin = 0, end = 0;  ///< Its statement.
  bool alone = true;               ///< Whether that holds nothing else.

  /// The numbers in one element; 0 unless it is a scalar, a vector or a matrix.
  [[nodiscard]] std::size_t numbers() const;
  /// The most numbers that it can be given.
  [[nodiscard]] std::size_t room() const;
  /// Fails, with the end of a sentence, unless `count` numbers are whole elements that it holds.
  [[nodiscard]] Status takes(std::size_t count) const;
};

struct ShaderText {
  std::string file;
  int first_line = 1;
  /// Comments, `#version`, `#extension` and `#line` have become spaces. Every line keeps its
  /// number.
  std::string code;
  std::string extensions;  ///< Those lines, which must come before all else.
  std::vector<Declaration> declarations;
  std::set<std::string, std::less<>> words, macros;

  static Result<ShaderText> scan(std::string_view text, std::string file = {}, int first_line = 1);
  /// For Virga's own text, which is sound and ends its last line. It lists no `words`.
  static ShaderText outline(std::string_view text);

  [[nodiscard]] Error error_at(const Declaration& declared, std::string message) const {
    return {std::move(message), file, declared.line};
  }
  /// Null if it declares no such name.
  [[nodiscard]] const Declaration* find(std::string_view name) const;
};

}  // namespace virga::effect
