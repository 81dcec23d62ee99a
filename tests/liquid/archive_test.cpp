// The bytes of snapshots.
#include "liquid/archive.hpp"
#include "support.hpp"

namespace virga::liquid::test {
namespace {

TEST(Archive, WritesLittleEndianAndReadsItBack) {
  Writer writer;
  writer(std::uint32_t{0x01020304}, 1.0f, true, std::string("ab"), std::optional<std::int16_t>(-2));
  EXPECT_EQ(writer.bytes, std::string("\4\3\2\1\0\0\x80\x3f\1\2\0\0\0ab\1\xfe\xff", 18));

  writer = {};
  writer(Shape(Chain{{{1, 2}, {3, 4}}, true}));
  Shape shape;
  Reader reader(writer.bytes);
  reader(shape);
  ASSERT_TRUE(reader.ok());
  EXPECT_EQ(reader.left(), 0u);
  EXPECT_THAT(std::get<Chain>(shape).points, testing::ElementsAre(Vec2{1, 2}, Vec2{3, 4}));
}

TEST(Archive, RefusesWhatNoWriterGives) {
  const auto fault_in = [](auto written, auto read) {
    Writer writer;
    writer(written, std::uint32_t{7});
    Reader reader(writer.bytes);
    std::uint32_t after = 1;
    reader(read, after);
    EXPECT_EQ(after, 0u);
    return reader.fault();
  };
  EXPECT_EQ(fault_in(kNan, 0.f), "a number");
  EXPECT_EQ(fault_in(std::uint8_t{2}, false), "a flag");
  EXPECT_EQ(fault_in(std::uint8_t{5}, Shape()), "a choice");
  EXPECT_EQ(fault_in(~0u, std::vector<Vec2>()), "the length of a list");
  EXPECT_EQ(fault_in(true, 0.0), "its length");
}

}  // namespace
}  // namespace virga::liquid::test
