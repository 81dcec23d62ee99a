// Prints the tables that are named on the command line, or all of them.
#include <algorithm>
#include <cstdio>
#include <exception>
#include <iterator>
#include <string_view>
#include <vector>

#include "tables.hpp"

namespace {

struct Table {
  std::string_view name;
  void (*print)();
};

constexpr Table kTables[] = {
    {"cpu", virga::bench::race_fountains},          {"gpu", virga::bench::measure_gpu_path},
    {"seek", virga::bench::measure_seeking},        {"load", virga::bench::measure_loading},
    {"instances", virga::bench::measure_instances},
};

}  // namespace

int main(int argc, char** argv) try {
  std::vector<Table> chosen;
  for (int i = 1; i < argc; ++i) {
    const Table* table = std::ranges::find(kTables, std::string_view(argv[i]), &Table::name);
    if (table == std::end(kTables)) {
      std::fputs("usage: virga_bench [cpu] [gpu] [seek] [load] [instances]\n", stderr);
      return 2;
    }
    chosen.push_back(*table);
  }
  if (chosen.empty()) chosen.assign(std::begin(kTables), std::end(kTables));
  for (const Table& table : chosen) {
    table.print();
    std::puts("");
    std::fflush(stdout);
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "virga_bench: %s\n", error.what());
  return 1;
}
