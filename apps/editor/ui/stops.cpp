// Gradients and curves: values at points of a particle's life.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "editor/ui/values.hpp"

namespace virga::editor {
namespace {

constexpr schema::Key kProgress{.name = "progress", .min = 0, .max = 1, .help = {}};

float progress_of(const Value& stop) { return static_cast<float>(stop.items()[0].number()); }
const Value& value_of(const Value& stop) { return stop.items()[1]; }

/// What stands for a stop on a curve: its number, its first component, or its range's top.
float height_of(const Value& value) {
  if (!value.items().empty()) return height_of(value.items()[0]);
  if (const Value* max = value.find("max")) return height_of(*max);
  return value.is(Kind::Number) ? static_cast<float>(value.number()) : 1;
}

Color shade_of(const Value& stop) {
  return color_of(value_of(stop)).value_or(Color{0.5f, 0.5f, 0.5f, 1});
}

class StopsEditor {
 public:
  StopsEditor(const Slot& slot, const Value& value)
      : slot_(slot),
        stops_(value.items().begin(), value.items().end()),
        is_gradient_(slot.key.item == schema::Type::Color),
        chosen_(
            static_cast<std::size_t>(ImGui::GetStateStorage()->GetInt(ImGui::GetID("chosen")))) {
    chosen_ = std::min(chosen_, stops_.size() - 1);
  }

  Value run() {
    area("stops", {slot_.width, px(is_gradient_ ? 44 : 92)});
    box_ = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    plot_ = box_;
    plot_.Expand(ImVec2(-px(is_gradient_ ? 8 : 10), is_gradient_ ? 0 : -px(10)));
    fit_scale();
    follow_pointer();
    tip("Click to add a point, and drag one to move it");
    is_gradient_ ? draw_gradient() : draw_curve();
    edit_chosen();
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("chosen"), static_cast<int>(chosen_));
    return Value::list(stops_);
  }

 private:
  /// The scale stays as it is during a drag.
  void fit_scale() {
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    for (const Value& stop : stops_) {
      top_ = std::max(top_, std::ceil(2 * height_of(value_of(stop))) / 2);
      bottom_ = std::min(bottom_, std::floor(2 * height_of(value_of(stop))) / 2);
    }
    for (const auto& [name, bound] : {std::pair("top", &top_), std::pair("bottom", &bottom_)}) {
      if (ImGui::IsItemActive()) *bound = storage.GetFloat(ImGui::GetID(name), *bound);
      storage.SetFloat(ImGui::GetID(name), *bound);
    }
  }

  [[nodiscard]] ImVec2 place_of(const Value& stop) const {
    const float x = ImLerp(plot_.Min.x, plot_.Max.x, progress_of(stop));
    if (is_gradient_) return {x, plot_.Max.y - px(8)};
    return {x, ImLerp(plot_.Max.y, plot_.Min.y,
                      (height_of(value_of(stop)) - bottom_) / (top_ - bottom_))};
  }

  void add_stop(float progress) {
    const auto after =
        std::ranges::find_if(stops_, [&](const Value& it) { return progress_of(it) > progress; });
    const Value& left = after == stops_.begin() ? *after : after[-1];
    const Value& right = after == stops_.end() ? left : *after;
    Value value = value_of(left);
    if (is_gradient_ && &left != &right) {
      const float t = (progress - progress_of(left)) / (progress_of(right) - progress_of(left));
      const Color a = shade_of(left), b = shade_of(right);
      value = color_value(
          {ImLerp(a.r, b.r, t), ImLerp(a.g, b.g, t), ImLerp(a.b, b.b, t), ImLerp(a.a, b.a, t)},
          value);
    }
    chosen_ = static_cast<std::size_t>(after - stops_.begin());
    stops_.insert(after, Value::list({tidy(progress, 0.01), value}));
  }

  /// A stop stays between its neighbours.
  void move_chosen(double progress) {
    const double low = chosen_ > 0 ? stops_[chosen_ - 1].items()[0].number() : 0;
    const double high = chosen_ + 1 < stops_.size() ? stops_[chosen_ + 1].items()[0].number() : 1;
    stops_[chosen_].items()[0] = std::max(low, std::min(progress, high));
  }

  void follow_pointer() {
    const ImVec2 pointer = ImGui::GetMousePos();
    const float progress = ImSaturate((pointer.x - plot_.Min.x) / plot_.GetWidth());
    bool added = false;
    if (ImGui::IsItemActivated()) {
      const auto distance = [&](const Value& stop) {
        const ImVec2 way = place_of(stop) - pointer;
        return is_gradient_ ? std::abs(way.x) : std::hypot(way.x, way.y);
      };
      const auto nearest = std::ranges::min_element(stops_, {}, distance);
      chosen_ = static_cast<std::size_t>(nearest - stops_.begin());
      added = distance(*nearest) > px(10);
      if (added) add_stop(progress);
    }
    if (!added && !(ImGui::IsItemActive() && ImGui::IsMouseDragging(0, px(2)))) return;
    move_chosen(tidy(progress, 0.01));
    Value& value = stops_[chosen_].items()[1];
    if (is_gradient_ || !value.is(Kind::Number)) return;
    const float height = ImLerp(bottom_, top_, (plot_.Max.y - pointer.y) / plot_.GetHeight());
    value = std::clamp(tidy(height, (top_ - bottom_) / 100), slot_.key.min, slot_.key.max);
  }

  void draw_gradient() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImRect bar(plot_.Min, {plot_.Max.x, plot_.Max.y - px(16)});
    draw_checker(bar);
    for (std::size_t i = 0; i <= stops_.size(); ++i) {
      const Value& left = stops_[i > 0 ? i - 1 : 0];
      const Value& right = stops_[std::min(i, stops_.size() - 1)];
      const ImU32 a = packed(shade_of(left)), b = packed(shade_of(right));
      list.AddRectFilledMultiColor({i > 0 ? place_of(left).x : bar.Min.x, bar.Min.y},
                                   {i < stops_.size() ? place_of(right).x : bar.Max.x, bar.Max.y},
                                   a, b, b, a);
      // The top strip leaves out the alpha.
      list.AddRectFilledMultiColor(
          {i > 0 ? place_of(left).x : bar.Min.x, bar.Min.y},
          {i < stops_.size() ? place_of(right).x : bar.Max.x, bar.Min.y + px(9)}, faded(a, 255),
          faded(b, 255), faded(b, 255), faded(a, 255));
    }
    for (std::size_t i = 0; i < stops_.size(); ++i) {
      const ImVec2 at = place_of(stops_[i]);
      const ImU32 rim = i == chosen_ ? kAccent : kFaint;
      list.AddTriangleFilled(at + ImVec2(0, -px(11)), at + ImVec2(px(5), -px(4)),
                             at + ImVec2(-px(5), -px(4)), rim);
      list.AddCircleFilled(at, px(7), rim);
      list.AddCircleFilled(at, px(5), faded(packed(shade_of(stops_[i])), 255));
    }
  }

  /// That of a `smooth` curve: a parabola's, held to where it cannot overshoot.
  [[nodiscard]] float slope_at(std::size_t i) const {
    if (i == 0 || i + 1 == stops_.size()) return 0;
    const ImVec2 a = place_of(stops_[i]) - place_of(stops_[i - 1]),
                 b = place_of(stops_[i + 1]) - place_of(stops_[i]);
    if (a.x <= 0 || b.x <= 0 || a.y * b.y <= 0) return 0;
    const float in = a.y / a.x, out = b.y / b.x,
                steepest = 2 * std::min(std::abs(in), std::abs(out));
    return std::clamp((in * b.x + out * a.x) / (a.x + b.x), -steepest, steepest);
  }

  void draw_curve() const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(box_.Min, box_.Max, kWell, px(5));
    for (const float part : {0.0f, 0.25f, 0.5f, 0.75f, 1.0f}) {
      const ImVec2 at = ImFloor(ImLerp(plot_.Min, plot_.Max, part));
      list.AddLine({at.x, plot_.Min.y}, {at.x, plot_.Max.y}, kCard);
      list.AddLine({plot_.Min.x, at.y}, {plot_.Max.x, at.y}, kCard);
    }
    put_text(fmt::format("{}", top_), plot_.Min + ImVec2(px(4), px(8)), kFaint, Font::Small);
    list.PushClipRect(box_.Min, box_.Max, true);
    list.PathLineTo({plot_.Min.x - 0.5f, place_of(stops_.front()).y});
    const Value* smooth = slot_.editor.at(slot_.path.parent() / "smooth");
    for (std::size_t i = 0; i < stops_.size(); ++i) {
      const ImVec2 to = place_of(stops_[i]), from = place_of(stops_[i > 0 ? i - 1 : 0]);
      const float third = (to.x - from.x) / 3;
      if (smooth != nullptr && smooth->flag() && third > 0) {
        list.PathBezierCubicCurveTo(from + ImVec2(1, slope_at(i - 1)) * third,
                                    to - ImVec2(1, slope_at(i)) * third, to);
      } else {
        list.PathLineTo(to);
      }
    }
    list.PathLineTo({plot_.Max.x + 0.5f, place_of(stops_.back()).y});
    list.PathStroke(kAccent, 0, px(2));
    for (std::size_t i = 0; i < stops_.size(); ++i) {
      list.AddCircleFilled(place_of(stops_[i]), px(5), i == chosen_ ? kText : kAccent);
      if (i != chosen_) list.AddCircleFilled(place_of(stops_[i]), px(3), kWell);
    }
    list.PopClipRect();
  }

  void edit_chosen() {
    const schema::Key key = item_key(slot_.key);
    ImGui::PushID("progress");
    const Changed progress =
        edit_typed({slot_.editor, kProgress, slot_.path, px(64)}, stops_[chosen_].items()[0]);
    if (progress && progress->is(Kind::Number)) move_chosen(progress->number());
    ImGui::PopID();
    ImGui::SameLine(0, px(4));
    ImGui::BeginGroup();
    const Changed value = edit_value({slot_.editor, key, slot_.path, slot_.width - px(94)},
                                     value_of(stops_[chosen_]));
    if (value && !value->is(Kind::None)) stops_[chosen_].items()[1] = *value;
    ImGui::EndGroup();
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::kBin, "Remove this point", {.enabled = stops_.size() > 1})) {
      stops_.erase(stops_.begin() + static_cast<std::ptrdiff_t>(chosen_));
    }
  }

  const Slot& slot_;
  std::vector<Value> stops_;
  bool is_gradient_;
  std::size_t chosen_;
  ImRect box_, plot_;
  float bottom_ = 0, top_ = 1;
};

}  // namespace

Changed edit_stops(const Slot& slot, const Value& value) {
  if (value.is(Kind::None)) {
    return icon_button(icon::kPlus, "Add points")
               ? Changed(starter_value(slot.key, slot.editor.setting()))
               : std::nullopt;
  }
  const auto is_stop = [](const Value& it) {
    return it.items().size() == 2 && it.items()[0].is(Kind::Number);
  };
  if (value.items().empty() || !std::ranges::all_of(value.items(), is_stop))
    return edit_typed(slot, value);
  const Value edited = StopsEditor(slot, value).run();
  return edited == value ? std::nullopt : Changed(edited);
}

}  // namespace virga::editor
