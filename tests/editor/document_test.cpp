// Undo, saving, other programs' changes, and crashes.
#include "editor/desk.hpp"

namespace virga::editor {
namespace {

using testing::HasSubstr;

const std::string kSparks =
    "# Mine.\n[[layer]]\ntype = 'particles'\nname = 'spark'\nrate = 10 # few\n";
const Path kRate = layer_path(0) / "rate";

std::string sparks_at(const std::string& rate) {
  return std::string(kSparks).replace(kSparks.find("10"), 2, rate);
}

TEST(Document, UndoesADragAsOneStep) {
  const Desk desk;
  Document document = *Document::open(desk.write("a.toml", kSparks));
  for (const int rate : {11, 12, 130}) document.set(kRate, rate);
  document.seal();
  document.set(kRate, 7);
  document.duplicate(layer_path(0));
  EXPECT_THAT(document.text(), HasSubstr("name = \"spark 2\""));
  for (const char* rate : {"7", "130", "10"}) {
    document.undo();
    EXPECT_EQ(document.text(), sparks_at(rate));
  }
  EXPECT_FALSE(document.modified());
  document.redo();
  EXPECT_EQ(document.text(), sparks_at("130"));
  document.set(kRate, 1);
  EXPECT_FALSE(document.history().can_redo());
}

TEST(Document, RefusesAnEditThatBreaksItsStructure) {
  const Desk desk;
  Document document = *Document::open(desk.write("a.toml", kSparks));
  EXPECT_THAT(document.set(layer_path(0) / "blend", "ad").error().message, HasSubstr("'add'"));
  EXPECT_FALSE(document.remove(layer_path(0)));
  EXPECT_EQ(document.text(), kSparks);
}

TEST(Document, SavesThroughALinkAndKeepsPermissions) {
  namespace fs = std::filesystem;
  const Desk desk;
  const auto mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(desk.write("real/a.toml", kSparks), mode);
  fs::create_symlink("real/a.toml", desk.path("link.toml"));
  Document document = *Document::open(desk.path("link.toml"));
  document.set(kRate, 20);
  ASSERT_TRUE(ok(document.save()));
  EXPECT_FALSE(document.modified());
  EXPECT_FALSE(document.poll());
  EXPECT_TRUE(fs::is_symlink(desk.path("link.toml")));
  EXPECT_EQ(desk.read("real/a.toml"), sparks_at("20"));
  EXPECT_EQ(fs::status(desk.path("real/a.toml")).permissions(), mode);

  document.set(kRate, 30);
  EXPECT_FALSE(document.save_as(desk.path("nowhere/a.toml")));
  EXPECT_TRUE(document.modified());
  EXPECT_EQ(document.source(), desk.path("link.toml"));
}

TEST(Document, KeepsItsTexturesWhereverItIsSaved) {
  const Desk desk;
  const std::string plist = desk.write_plist(), before = desk.read("art/dots.plist");
  Document document = *Document::open(plist);
  EXPECT_FALSE(document.has_file());
  EXPECT_FALSE(document.save_as(plist));
  const std::string image = document.effect()->images.begin()->first;
  desk.write(image, "another's");
  ASSERT_TRUE(ok(document.save_as(desk.path("dots.toml"))));
  EXPECT_TRUE(ok(World().load(desk.path("dots.toml"))));
  EXPECT_EQ(desk.read(image), "another's");
  EXPECT_EQ(desk.read("art/dots.plist"), before);

  ASSERT_TRUE(ok(document.save_as(desk.path("art/moved.toml"))));
  EXPECT_TRUE(ok(World().load(desk.path("art/moved.toml"))));

  ASSERT_TRUE(ok(document.save_as(desk.path("back.toml"))));
  EXPECT_THAT(desk.read("back.toml"),
              HasSubstr("art/" + image.substr(0, image.size() - 4) + "-2.png"));
  EXPECT_TRUE(ok(World().load(desk.path("back.toml"))));
}

std::string playing(const std::string& file) {
  return "[[layer]]\ntype = 'effect'\npath = '" + file + "'\n";
}

TEST(Document, TakesTheGallerysFilesWithIt) {
  const Desk desk;
  desk.write("gallery/spark.toml", kSparks);
  desk.write("gallery/inner.toml", playing("spark.toml"));
  Document document = *Document::start_from(desk.write("gallery/show.toml", playing("inner.toml")));
  desk.write("taken/spark.toml", "another's");
  EXPECT_FALSE(document.save_as(desk.path("taken/show.toml")));
  EXPECT_EQ(desk.read("taken/spark.toml"), "another's");
  EXPECT_EQ(desk.read("taken/inner.toml"), "");
  EXPECT_FALSE(document.save_as(desk.path("inner.toml")));

  ASSERT_TRUE(ok(document.save_as(desk.path("show.toml"))));
  std::filesystem::remove_all(desk.path("gallery"));
  EXPECT_EQ(desk.read("show.toml"), playing("inner.toml"));
  EXPECT_TRUE(ok(World().load(desk.path("show.toml"))));
}

TEST(Document, AdjustsThePathsOfBrokenTextAndSaysSo) {
  const Desk desk;
  desk.write("old/spark.toml", kSparks);
  const std::string rest = "name = 'spark.toml' # It's 'spark.toml'.\nrate = \"oops\n[";
  Document document = *Document::open(desk.write("old/a.toml", rest + playing("spark.toml")));
  const Result<std::string> warning = document.save_as(desk.path("a.toml"));
  ASSERT_TRUE(ok(warning));
  EXPECT_THAT(*warning, HasSubstr(desk.path("old")));
  EXPECT_EQ(desk.read("a.toml"), rest + playing("old/spark.toml"));
}

TEST(Project, RecoversAFileByAnyOfItsPaths) {
  const Desk desk;
  const std::string real = desk.write("real/a.toml", kSparks);
  std::filesystem::create_symlink(real, desk.path("link.toml"));
  {
    Project crashing = desk.project();
    ASSERT_TRUE(ok(crashing.open(desk.path("link.toml"))));
    crashing.document.set(kRate, 20);
    ASSERT_TRUE(ok(crashing.sync()));
  }
  Project again = desk.project();
  EXPECT_TRUE(*again.open(real));
  EXPECT_EQ(again.document.text(), sparks_at("20"));
  EXPECT_EQ(again.document.source(), real);
}

TEST(Document, OverwritesNeitherSideOfAConflict) {
  for (const Document::Side keep : {Document::Side::Mine, Document::Side::Theirs}) {
    const Desk desk;
    Document document = *Document::open(desk.write("a.toml", kSparks));
    document.set(kRate, 20);
    desk.write("a.toml", sparks_at("30"));
    EXPECT_FALSE(document.save());
    EXPECT_TRUE(document.conflicted());
    EXPECT_EQ(desk.read("a.toml"), sparks_at("30"));
    EXPECT_EQ(document.text(), sparks_at("20"));

    const bool mine = keep == Document::Side::Mine;
    ASSERT_TRUE(ok(document.resolve(keep)));
    ASSERT_TRUE(ok(document.save()));
    EXPECT_EQ(desk.read("a.toml"), sparks_at(mine ? "20" : "30"));
    EXPECT_EQ(desk.read(mine ? "a.theirs.toml" : "a.mine.toml"), sparks_at(mine ? "30" : "20"));
  }
}

TEST(Project, ReloadsAndKeepsTheLastGoodEffect) {
  const Desk desk;
  Project project = desk.project();
  ASSERT_TRUE(ok(project.open(desk.write("a.toml", kSparks))));
  const auto rate_after = [&](const std::string& rate) {
    desk.write("a.toml", sparks_at(rate));
    project.poll();
    project.sync();
    return value_at(project.session.effect()->root, kRate)->number();
  };
  EXPECT_EQ(rate_after("300"), 300);
  EXPECT_FALSE(project.document.modified());
  EXPECT_EQ(rate_after("[oops"), 300);
  EXPECT_EQ(project.error()->line, 5);
  EXPECT_EQ(rate_after("'2 * oops'"), 300);
  EXPECT_EQ(project.blamed(), kRate);
  EXPECT_EQ(rate_after("4"), 4);
  EXPECT_FALSE(project.error());

  // Of several keys on a line, the one at fault.
  project.document.set(layer_path(0) / "shape",
                       *parse_value("{ type = 'ring', radius = 1, inner_radius = '1 +' }"));
  project.sync();
  EXPECT_EQ(project.blamed(), layer_path(0) / "shape" / "inner_radius");
}

TEST(Project, BringsBackWhatACrashLeft) {
  const Desk desk;
  const std::string path = desk.write("a.toml", kSparks);
  {
    Project crashing = desk.project();
    ASSERT_TRUE(ok(crashing.open(path)));
    crashing.document.set(kRate, 20);
    ASSERT_TRUE(ok(crashing.sync()));
    EXPECT_TRUE(desk.project().recoverable().empty()) << "its editor still runs";
  }
  {
    Project again = desk.project();
    EXPECT_TRUE(*again.open(path));
    EXPECT_EQ(again.document.text(), sparks_at("20"));
    again.sync();
  }
  desk.write("a.toml", sparks_at("300"));
  {
    Project last = desk.project();
    EXPECT_TRUE(*last.open(path));
    EXPECT_TRUE(last.document.conflicted());
    ASSERT_TRUE(ok(last.document.resolve(Document::Side::Mine)));
    ASSERT_TRUE(ok(last.document.save()));
    last.sync();
  }
  EXPECT_EQ(desk.read("a.toml"), sparks_at("20"));
  EXPECT_TRUE(std::filesystem::is_empty(desk.path("journals")));
}

}  // namespace
}  // namespace virga::editor
