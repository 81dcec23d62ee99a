// Patches, against exact texts and against the same change made to the tree.
#include "editor/model/patch.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <sstream>

#include "editor/desk.hpp"
#include "editor/model/page.hpp"
#include "editor/model/starters.hpp"
#include "editor/model/typing.hpp"

namespace virga::editor {
namespace {

Value tree_of(const std::string& text) {
  const Result<Effect> effect = parse_effect(text);
  EXPECT_TRUE(ok(effect)) << text;
  return effect ? effect->root : Value();
}

std::string with_value(const std::string& text, const Path& path, const char* toml) {
  return patch::set(text, tree_of(text), path, *parse_value(toml));
}

std::string swapped(std::string text, const std::string& from, const std::string& to) {
  EXPECT_NE(text.find(from), std::string::npos) << from;
  return text.replace(text.find(from), from.size(), to);
}

/// Every way to write a value that TOML has.
const std::string kAwkward = R"(# Überall 雪.
params.glow = { value = 1.50, max = 0x10 }

[[preview.body]]
shape.type = 'circle'

# The first.
[[layer]]  # é
  type = "particles"
  name = "naïve 雪"   # trailing
  vars = { "a" = "'é' # }", b.min = 1, b.max = 2 }
  shape.type = "box"
  rate = 1_000
  shape.size = [ 1,2 ]

[material.m]
fragment_source = '''
# é
[[layer]]
'''

[[layer.affector]]
type = "size_over_life"
stops = [
  # born
  [0, 0.10], # small
  [1, 2.0]  # große
]
# [[layer.affector]]

# ---

# The second.
[[layer]]
type = "sprite")";

TEST(Patch, ChangesOnlyItsOwnValue) {
  for (const std::string& text : {kAwkward, "\xEF\xBB\xBF" + with_line_ends(kAwkward, "\r\n")}) {
    const Path first = layer_path(0);
    EXPECT_EQ(with_value(text, first / "rate", "5"), swapped(text, "1_000", "5"));
    EXPECT_EQ(with_value(text, first / "rate", "1000"), text);
    EXPECT_EQ(with_value(text, first / "name", "'ü'"), swapped(text, "\"naïve 雪\"", "\"ü\""));
    EXPECT_EQ(with_value(text, first / "vars" / "b" / "max", "3"),
              swapped(text, "max = 2", "max = 3"));
    EXPECT_EQ(with_value(text, first / "shape" / "size", "[1, 7]"),
              swapped(text, "1,2 ]", "1,7 ]"));
    EXPECT_EQ(with_value(text, first / "affector" / 0 / "stops", "[[0, 0.1], [0.9, 2]]"),
              swapped(text, "[1, 2.0]", "[0.9, 2.0]"));
    EXPECT_EQ(with_value(text, layer_path(1) / "type", "'clouds'"),
              swapped(text, "sprite", "clouds"));
  }
  EXPECT_EQ(with_value("\xEF\xBB\xBFseed = 1\nlayer = []", Path() / "seed", "2"),
            "\xEF\xBB\xBFseed = 2\nlayer = []");
}

TEST(Patch, AddsAndRemovesInTheStyleThatIsThere) {
  const std::string& text = kAwkward;
  const Path first = layer_path(0), stops = first / "affector" / 0 / "stops";
  EXPECT_EQ(with_value(text, first / "life", "2"), swapped(text, "1_000\n", "1_000\n  life = 2\n"));
  EXPECT_EQ(with_value(text, first / "shape" / "center", "[0, 1]"),
            swapped(text, "box\"\n", "box\"\n  shape.center = [0, 1]\n"));
  EXPECT_EQ(with_value(text, Path() / "params" / "glow" / "min", "0"),
            swapped(text, "0x10", "0x10, min = 0"));
  EXPECT_EQ(with_value(text, Path() / "preview" / "height", "3"),
            swapped(text, "[[preview.body]]", "[preview]\nheight = 3\n\n[[preview.body]]"));
  EXPECT_EQ(with_value(text, layer_path(1) / "size", "1"), text + "\nsize = 1\n");
  EXPECT_EQ(with_value(text, stops, "[[0, 0.1], [0.5, 9], [1, 2]]"),
            swapped(text, "  [1, 2.0]", "  [0.5, 9],\n  [1, 2.0]"));
  EXPECT_EQ(with_value(text, first / "affector" / 1, "{ type = 'drag', rate = 1 }"),
            swapped(text, "# ---", "[[layer.affector]]\ntype = \"drag\"\nrate = 1\n\n# ---"));

  EXPECT_EQ(patch::remove(text, first / "rate"), swapped(text, "  rate = 1_000\n", ""));
  EXPECT_EQ(patch::remove(text, first / "vars" / "b"), swapped(text, ", b.min = 1, b.max = 2", ""));
  EXPECT_EQ(patch::remove(text, stops / 0), swapped(text, "  # born\n  [0, 0.10], # small\n", ""));
  EXPECT_EQ(patch::remove(text, layer_path(1)), text.substr(0, text.find("\n# The second")));
}

TEST(Patch, MovesALayerWithItsTablesAndComments) {
  const std::string a =
      "# A.\n[[layer]]\ntype = 'particles' # a\n\n# Loose.\n\n[[layer.affector]]\ntype = 'set'\n# "
      "size = 1\n";
  const std::string b = "# B.\n[[layer]]\ntype = 'sprite'\n";
  const std::string top = "# The file.\n\n";
  EXPECT_EQ(patch::move(top + a + "\n" + b, layer_path(0), 1), top + b + "\n" + a);
  EXPECT_EQ(patch::move(top + a + "\n" + b, layer_path(1), 0), top + b + "\n" + a);
  EXPECT_EQ(patch::duplicate(top + a + "\n" + b, layer_path(0)), top + a + "\n" + a + "\n" + b);
}

/// Less the tables and lists that hold nothing, which a text need not spell out.
Value pruned(const Value& value) {
  Value kept = value.is(Kind::Table) ? Value::table({}) : value;
  for (Value& item : kept.items()) item = pruned(item);
  for (const auto& [key, inner] : value.entries()) {
    const Value rest = pruned(inner);
    if (rest != Value::table({}) && rest != Value::list({})) kept.set(key, rest);
  }
  return kept;
}

std::string inline_text(const Value& root) {
  std::string text;
  for (const auto& [key, value] : root.entries())
    text += write_key(key) + " = " + write_value(value) + "\n";
  return text;
}

std::multiset<std::string> lines_of(const std::string& text) {
  std::multiset<std::string> lines;
  std::istringstream stream(with_line_ends(text, "\n"));
  for (std::string line; std::getline(stream, line);) {
    if (!line.empty()) lines.insert(line);
  }
  return lines;
}

/// One random change of a text and of its tree. Returns whether it keeps every comment.
bool change_both(std::string& text, Value& root, std::mt19937& dice) {
  std::vector<Path> paths;
  walk(root, {}, [&](const Path& path, const Value&) { paths.push_back(path); });
  const Path path = paths[1 + dice() % (paths.size() - 1)];
  const Value before = root;
  Value& holder = *value_at(root, path.parent());
  Value& value = *value_at(root, path);
  std::vector<Value> items(holder.items().begin(), holder.items().end());
  const auto here = items.begin() + static_cast<std::ptrdiff_t>(path.index().value_or(0));
  const auto choice = dice() % 4;
  if (choice == 0) {
    text = patch::remove(text, path);
    if (path.index()) items.erase(here);
    holder = path.index() ? Value::list(items) : without(holder, path.key());
    return false;
  }
  if (choice == 1 && path.index()) {
    const std::size_t to = dice() % items.size();
    const Value item = *here;
    items.erase(here);
    items.insert(items.begin() + static_cast<std::ptrdiff_t>(to), item);
    text = patch::move(text, path, to);
    holder = Value::list(items);
  } else if (choice == 2 && path.index()) {
    items.insert(here, Value(*here));
    text = patch::duplicate(text, path);
    holder = Value::list(items);
  } else if (value.is(Kind::Table)) {
    const std::string key = dice() % 2 == 0 ? "name" : "softness";
    value.set(key, key == "name" ? Value("é \"#") : 7);
    text = patch::set(text, before, path / key, *value.find(key));
  } else if (value.is(Kind::List) && !value.items().empty()) {
    value.push(Value(value.items()[0]));
    text = patch::set(text, before, path, value);
  } else {
    value = dice() % 2 == 0 ? Value(0.25) : *parse_value("{ min = 'é', max = [1, 2] }");
    text = patch::set(text, before, path, value);
  }
  return true;
}

std::size_t remarks_in(const std::string& text) {
  std::size_t count = 0;
  for (const std::string& line : lines_of(text)) count += line.starts_with("# ") ? 1 : 0;
  return count;
}

TEST(Patch, AgreesWithTheTreeAcrossTheGallery) {
  std::vector<std::string> texts(12, swapped(kAwkward, "# é\n[[layer]]", "[[layer]]"));
  std::set<std::filesystem::path> files(
      std::filesystem::directory_iterator(VIRGA_SOURCE_DIR "/effects"), {});
  for (const std::filesystem::path& file : files) {
    if (file.extension() == ".toml") texts.push_back(*read_file(file));
  }
  std::mt19937 dice(7);
  int agreed = 0;
  for (std::string& text : texts) {
    const bool crlf = dice() % 2 == 0;
    if (crlf) text = "\xEF\xBB\xBF" + with_line_ends(text, "\r\n");
    Value root = tree_of(text);
    for (int round = 0; round < 8; ++round) {
      std::string patched = text;
      Value expected = root;
      const bool keeps_comments = change_both(patched, expected, dice);
      const Result<Effect> parsed = parse_effect(patched);
      if (!parsed) {
        // Then the change itself must be one that the schema forbids.
        ASSERT_TRUE(map_text(patched)) << patched;
        ASSERT_FALSE(parse_effect(inline_text(pruned(expected)))) << patched;
        continue;
      }
      ASSERT_TRUE(pruned(parsed->root) == pruned(expected)) << text << "\n=====\n" << patched;
      ASSERT_EQ(patched, with_line_ends(patched, crlf ? "\r\n" : "\n"));
      ASSERT_TRUE(!keeps_comments || remarks_in(patched) >= remarks_in(text)) << patched;
      text = patched;
      root = parsed->root;
      ++agreed;
    }
  }
  EXPECT_GT(agreed, 200);
}

TEST(Starters, LoadAsTheyAre) {
  const schema::Key& layers = *schema::effect().find("layer");
  int tried = 0;
  const auto expect_loads = [&](const Value& layer) {
    const schema::Key& colliders = *schema::effect().find("collider");
    const Value collider = starter_table(colliders, colliders.tables[0], {});
    const Effect effect{
        Value::table({{"collider", Value::list({collider})}, {"layer", Value::list({layer})}})};
    EXPECT_TRUE(ok(World().load(effect))) << write_effect(effect);
    ++tried;
  };
  for (const schema::Table& type : layers.tables) {
    const Value layer = starter_table(layers, type, {});
    if (needed_file(type) != nullptr) continue;
    expect_loads(layer);
    for (const schema::Key& key : type.keys) {
      if (key.type != schema::Type::Table && key.type != schema::Type::Tables) continue;
      for (const schema::Table& table : key.tables) {
        if (needed_file(table) != nullptr || key.name == "parent") continue;
        const Value inner = starter_table(key, table, {});
        Value fuller = layer;
        fuller.set(key.name, key.type == schema::Type::Tables ? Value::list({inner}) : inner);
        expect_loads(fuller);
      }
    }
  }
  EXPECT_GT(tried, 40);
}

TEST(Typing, ReadsWhatItShows) {
  for (const auto& [typed, toml] :
       {std::pair("1.5", "1.5"),
        {"2 * wind", "'2 * wind'"},
        {"#ff8000", "'#ff8000'"},
        {"-1 .. 0.5", "{ min = -1, max = 0.5 }"},
        {"min(1, a), 0 .. 1", "['min(1, a)', { min = 0, max = 1 }]"},
        {"[0, 1] .. [2, 3]", "{ min = [0, 1], max = [2, 3] }"},
        {"[0, #ff0000], [1, 2 .. 3]", "[[0, '#ff0000'], [1, { min = 2, max = 3 }]]"},
        {"nan", "'nan'"}}) {
    EXPECT_EQ(write_value(*read_typed(typed, schema::Type::Vector)),
              write_value(*parse_value(toml)));
    EXPECT_EQ(as_typed(*parse_value(toml)), typed);
  }
  EXPECT_FALSE(read_typed("[1, ", schema::Type::Vector));
  EXPECT_TRUE(*read_typed("1, 2", schema::Type::Text) == Value("1, 2"));
}

}  // namespace
}  // namespace virga::editor
