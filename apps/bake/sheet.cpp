// An atlas, and TexturePacker's "JSON (Hash)" with the additions that Phaser and PixiJS read.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "bake/job.hpp"
#include "bake/packing.hpp"
#include "bake/sink.hpp"
#include "common/output.hpp"
#include "common/png.hpp"
#include "virga/bleed.hpp"

namespace virga::bake {
namespace {

/// Its keys are sorted, which for frames is their order.
using Json = nlohmann::json;

std::size_t offset_of(const Image& image, int x, int y) {
  return 4 * (static_cast<std::size_t>(y) * image.width + x);
}

/// Of an empty picture, one pixel: engines refuse a frame of none.
Rect visible_part(const Image& picture) {
  int left = picture.width, right = -1, top = picture.height, bottom = -1;
  for (int y = 0; y < picture.height; ++y) {
    const std::uint8_t* row = &picture.rgba[offset_of(picture, 0, y)];
    int first = 0, last = picture.width - 1;
    while (first <= last && row[4 * first + 3] == 0) ++first;
    if (first > last) continue;
    while (row[4 * last + 3] == 0) --last;
    left = std::min(left, first);
    right = std::max(right, last);
    top = std::min(top, y);
    bottom = y;
  }
  return right < 0 ? Rect{0, 0, 1, 1} : Rect{left, top, right - left + 1, bottom - top + 1};
}

void copy_part(const Image& from, const Rect& part, Image& to, int x, int y) {
  for (int row = 0; row < part.height; ++row) {
    std::copy_n(&from.rgba[offset_of(from, part.x, part.y + row)], 4 * part.width,
                &to.rgba[offset_of(to, x, y + row)]);
  }
}

Image blank_image(int width, int height) {
  return {width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
}

Json json_of(const Rect& rect) {
  return {{"x", rect.x}, {"y", rect.y}, {"w", rect.width}, {"h", rect.height}};
}

/// Where the effect's origin is in the picture, in shares of it from the top left.
Json pivot_of(const Camera& camera) {
  std::array<double, 4> clip{};
  for (std::size_t i = 0; i < 16; ++i)
    clip[i % 4] += camera.projection[i] * camera.view[12 + i / 4];
  const auto share = [&](double side) {
    return clip[3] > 0 ? std::round((0.5 + 0.5 * side / clip[3]) * 1e6) / 1e6 : 0.5;
  };
  return {{"x", share(clip[0])}, {"y", share(-clip[1])}};
}

class SheetSink final : public Sink {
 public:
  SheetSink(const Plan& plan, const Watch& watch, apps::Draft atlas, apps::Draft json)
      : plan_(plan),
        watch_(watch),
        def_(*plan.job.sheet),
        atlas_(std::move(atlas)),
        json_(std::move(json)) {}

  Turn encode(int /*frame*/, Image picture) override {
    const Rect part = def_.trim ? visible_part(picture) : Rect{0, 0, picture.width, picture.height};
    Image cell = blank_image(part.width + 2 * def_.padding, part.height + 2 * def_.padding);
    copy_part(picture, part, cell, def_.padding, def_.padding);
    bleed(cell);
    const std::size_t hash = std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(cell.rgba.data()), cell.rgba.size()});
    return [this, part, hash, own = std::move(cell)]() mutable {
      return add(part, hash, std::move(own));
    };
  }

  Result<std::vector<std::string>> finish() override {
    const std::optional<Rect> size = pack(places_, def_.max_side);
    if (!size) return too_large();
    Image atlas = blank_image(size->width, size->height);
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const Image cell = std::move(cells_[i]);
      copy_part(cell, {0, 0, cell.width, cell.height}, atlas, places_[i].x, places_[i].y);
    }
    const Result<std::string> png = apps::encode_png(atlas);
    if (!png) return png.error();
    Status status = atlas_.append(*png);
    if (status) {
      status =
          json_.append(describe(*size).dump(1, '\t', false, Json::error_handler_t::replace) + '\n');
    }
    if (status) status = watch_.go_on();
    if (status) status = json_.commit_with(atlas_);
    if (!status) return status.error();
    return std::vector{plan_.job.output, json_path(plan_.job.output)};
  }

 private:
  struct Frame {
    Rect part;  ///< Of the whole picture.
    std::size_t cell;
  };

  Status add(const Rect& part, std::size_t hash, Image cell) {
    for (auto [same, end] = by_hash_.equal_range(hash); same != end; ++same) {
      if (cells_[same->second] != cell) continue;
      frames_.push_back({part, same->second});
      return {};
    }
    frames_.push_back({part, cells_.size()});
    by_hash_.emplace(hash, cells_.size());
    places_.push_back({0, 0, cell.width, cell.height});
    area_ += static_cast<double>(cell.width) * cell.height;
    cells_.push_back(std::move(cell));
    return area_ <= static_cast<double>(def_.max_side) * def_.max_side ? Status() : too_large();
  }

  [[nodiscard]] Error too_large() const {
    return {fmt::format("{0} of the {1} frames already pass the limit of {2}x{2} pixels; lower "
                        "--size or --fps, bake a shorter range, or raise --max-size",
                        frames_.size(), plan_.count, def_.max_side),
            plan_.job.output};
  }

  [[nodiscard]] Json describe(const Rect& size) const {
    const Job& job = plan_.job;
    const std::filesystem::path path(job.output);
    const std::string stem = path.stem().string();
    const std::size_t digits = std::max<std::size_t>(4, std::to_string(plan_.count - 1).size());
    const Json pivot = pivot_of(plan_.view.camera());
    Json frames = Json::object(), names = Json::array();
    for (int i = 0; i < plan_.count; ++i) {
      const auto& [part, cell] = frames_[i];
      const Rect& place = places_[cell];
      const std::string name = fmt::format("{}_{:0{}}", stem, i, digits);
      names.push_back(name);
      frames[name] = {
          {"frame",
           json_of({place.x + def_.padding, place.y + def_.padding, part.width, part.height})},
          {"rotated", false},
          {"trimmed", part.width != job.width || part.height != job.height},
          {"spriteSourceSize", json_of(part)},
          {"sourceSize", {{"w", job.width}, {"h", job.height}}},
          {"pivot", pivot},
          {"anchor", pivot},
          {"duration", plan_.milliseconds(i + 1) - plan_.milliseconds(i)},
      };
    }
    const Json meta{{"app", "Virga"},
                    {"version", "1.0"},
                    {"image", path.filename().string()},
                    {"format", "RGBA8888"},
                    {"size", {{"w", size.width}, {"h", size.height}}},
                    {"scale", "1"},
                    {"frameRate", job.fps}};
    return {{"frames", frames}, {"animations", Json::object({{stem, names}})}, {"meta", meta}};
  }

  const Plan& plan_;
  const Watch& watch_;
  SheetDef def_;
  apps::Draft atlas_, json_;
  std::vector<Frame> frames_;
  std::vector<Image> cells_;  ///< The different frames, with their padding.
  std::vector<Rect> places_;
  std::unordered_multimap<std::size_t, std::size_t> by_hash_;
  double area_ = 0;
};

}  // namespace

OpenSink open_sheet(const Plan& plan, const Watch& watch) {
  auto atlas = apps::Draft::create(plan.job.output);
  if (!atlas) return atlas.error();
  auto json = apps::Draft::create(json_path(plan.job.output));
  if (!json) return json.error();
  return {std::make_unique<SheetSink>(plan, watch, *std::move(atlas), *std::move(json))};
}

}  // namespace virga::bake
