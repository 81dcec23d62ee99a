#include "import/ogre/sheet.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "base/text.hpp"

namespace virga::importer::ogre {
namespace {

// One of an image's cells, which count in rows from the top left.
struct Cell {
  int columns = 1, rows = 1, index = 0;

  [[nodiscard]] std::ptrdiff_t offset(const Image& image, int line) const {
    const std::ptrdiff_t y = index / columns * image.height / rows + line;
    return 4 * (y * image.width + index % columns * image.width / columns);
  }
};

void copy_cell(const Image& from, Cell source, Image& to, Cell target) {
  for (int line = 0; line < from.height / source.rows; ++line) {
    std::copy_n(from.rgba.begin() + source.offset(from, line), 4 * (from.width / source.columns),
                to.rgba.begin() + target.offset(to, line));
  }
}

Value flipbook_of(const Sheet& sheet, int frames) {
  Value flipbook =
      Value::table({{"type", "flipbook"}, {"columns", sheet.columns}, {"rows", sheet.rows}});
  if (frames < sheet.columns * sheet.rows) flipbook.set("frames", frames);
  return flipbook;
}

// All particles show the same frame of an animated texture, whatever their age.
Result<Sheet> animation_of(const Image& first, const TextureUnit& unit,
                           const Resources& resources) {
  const int frames = static_cast<int>(unit.frames.size());
  Sheet sheet{.columns = static_cast<int>(std::ceil(std::sqrt(frames)))};
  sheet.rows = (frames + sheet.columns - 1) / sheet.columns;
  Image& all = sheet.image.emplace(Image{first.width * sheet.columns, first.height * sheet.rows});
  if (std::max(all.width, all.height) > kMaxImageSide) {
    return Error{join("together they pass the limit of ", kMaxImageSide, " pixels a side")};
  }
  all.rgba.resize(std::size_t{4} * all.width * all.height);
  for (int i = 0; i < frames; ++i) {
    const Result<Image> frame = resources.image(unit.frames[i]);
    if (!frame) return Error{quote(unit.frames[i]) + ": " + frame.error().message};
    if (frame->width != first.width || frame->height != first.height)
      return Error{"they differ in size"};
    copy_cell(*frame, {}, all, {sheet.columns, sheet.rows, i});
  }
  sheet.flipbook = flipbook_of(sheet, frames);
  sheet.flipbook->set("duration", rounded(unit.duration));
  sheet.flipbook->set("first", join(frames, " * fract(birth / ", text_of(unit.duration), ")"));
  return sheet;
}

void animate(Sheet& sheet, const Animator& animator, Report& report) {
  const double cells = sheet.columns * sheet.rows;
  const bool holds = animator.duration < 0;
  const int start = holds ? 0 : static_cast<int>(std::clamp(animator.start, 0.0, cells - 1));
  const int count = static_cast<int>(std::clamp(animator.count, 1.0, cells - start));
  if (count != animator.count || (!holds && start != animator.start)) {
    report.warn(animator.place,
                join("`texcoord_start` and `texcoord_count` must pick some of the sheet's ", cells,
                     " cells; ", count, " from cell ", start, " are used"));
  }
  if (start > 0) {
    // A flipbook starts at the first cell.
    const Image before = *sheet.image;
    for (int i = 0; i < count; ++i) {
      copy_cell(before, {sheet.columns, sheet.rows, start + i}, *sheet.image,
                {sheet.columns, sheet.rows, i});
    }
  }
  sheet.flipbook = flipbook_of(sheet, count);
  if (animator.duration != 0)
    sheet.flipbook->set("duration", holds ? 0 : rounded(animator.duration));
  if (animator.random_offset) sheet.flipbook->set("first", between(0, count).value());
}

}  // namespace

Sheet sheet_of(const System& system, const TextureUnit& unit, const Resources& resources,
               Report& report) {
  Result<Image> image = resources.image(unit.frames.front());
  if (!image) {
    report.warn(unit.place, join("the texture ", quote(unit.frames.front()), " cannot be used: ",
                                 image.error().message, "; a soft dot stands in"));
    return {};
  }
  const auto [rows, columns] = system.billboard.sheet;
  if (unit.frames.size() > 1 && unit.duration > 0) {
    Result<Sheet> animation = rows * columns > 1 ? Error{"the system cuts each into cells"}
                                                 : animation_of(*image, unit, resources);
    if (animation) return *std::move(animation);
    report.warn(unit.place, "frames after the first are left out: " + animation.error().message);
  }

  Sheet sheet{*std::move(image), static_cast<int>(columns), static_cast<int>(rows)};
  if (rows * columns > 1)
    animate(sheet, system.affectors.animator.value_or(Animator{.count = 1}), report);
  return sheet;
}

}  // namespace virga::importer::ogre
