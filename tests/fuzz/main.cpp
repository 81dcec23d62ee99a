// libFuzzer's entry points. `--NAME` picks the target.
#include <cstdio>
#include <cstdlib>

#include "fuzz/targets.hpp"
#include "support/places.hpp"

namespace {

const virga::fuzz::Target* chosen = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* count, char*** arguments) {
  for (const virga::fuzz::Target& target : virga::fuzz::targets()) {
    for (const std::string_view argument : std::span(*arguments, *count)) {
      if (argument.starts_with("--") && argument.substr(2) == target.name) chosen = &target;
    }
  }
  if (chosen != nullptr) return 0;
  for (const virga::fuzz::Target& target : virga::fuzz::targets()) std::puts(target.name.data());
  std::exit(0);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  chosen->run({data, size});
  return 0;
}

// Few changes to its bytes leave an effect valid, so most changes go by the schema.
std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
  if (chosen->name != "effect" || seed % 4 == 0) return LLVMFuzzerMutate(data, size, room);
  virga::Result<virga::Effect> effect = virga::parse_effect({data, size});
  if (!effect || seed % 16 == 1) effect = virga::parse_effect("layer = []");
  virga::Value& root = effect->root;
  // Fewer layers run sooner.
  if (const auto layers = root.find("layer")->items(); layers.size() > 2) {
    root.set("layer", virga::Value::list({layers[0], layers[1 + seed % (layers.size() - 1)]}));
  }
  if (root.find("params") == nullptr) root.set("params", {});
  root.find("params")->set("k", 1);
  virga::test::Tinkerer(seed, true).change(root, seed % 4 == 2 ? "layer:particles" : "");
  return virga::write_effect(*effect).copy(data, room);
}
}
// NOLINTEND(readability-identifier-naming)
