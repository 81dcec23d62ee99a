#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "virga/host.hpp"

namespace virga {
namespace {

// No code page of Windows has all these letters, and its text mode would change these bytes.
TEST(Files, PathsAreUtf8AndBytesAreKept) {
  const std::string bytes("a\r\n\x1a\0b", 6);
  const std::filesystem::path file(U"feu-\u00e9\u706b\U0001F525.toml");
  std::ofstream(file, std::ios::binary) << bytes;
  const auto read = read_file("feu-\xc3\xa9\xe7\x81\xab\xf0\x9f\x94\xa5.toml");
  std::filesystem::remove(file);
  ASSERT_TRUE(read) << read.error().text();
  EXPECT_EQ(*read, bytes);
}

TEST(Files, APathThatIsNotUtf8GivesAnError) {
  const auto read = read_file("caf\xe9.toml");
  ASSERT_FALSE(read);
  EXPECT_EQ(read.error().file, "caf\xe9.toml");
}

}  // namespace
}  // namespace virga
