// The picture, and what the pointer does in it.
#include <algorithm>
#include <cmath>

#include "editor/model/cover.hpp"
#include "editor/ui/editor.hpp"

namespace virga::editor {
namespace {

/// A stirring hand goes no faster than this many views a second.
constexpr float kFastestStir = 4;

class Viewport {
 public:
  Viewport(Editor& editor, ImVec2 origin) : editor_(editor), view_(editor.view), origin_(origin) {
    const ImVec2 pointer = ImGui::GetMousePos() - origin;
    pointer_ = {pointer.x, pointer.y};
  }

  void run() {
    const ImGuiIO& io = ImGui::GetIO();
    const bool active = ImGui::IsItemActive();
    const bool working = active && io.MouseDown[0] && !io.KeyAlt;
    const Vec2 moved{io.MouseDelta.x, io.MouseDelta.y};
    if (!active) editor_.held.reset();
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
      view_.zoom(std::pow(0.87f, io.MouseWheel), pointer_);
    if (!can_use(editor_, editor_.tool)) editor_.tool = Tool::Select;

    if (editor_.grid) draw_grid(view_, origin_);
    draw_solids(editor_, origin_);
    if (editor_.tool == Tool::Select && editor_.guides) use_handles(working);
    if (editor_.tool == Tool::Cover && working) change_cover();
    play(working);

    if (!active || moved == Vec2{} || ImGui::IsItemActivated()) return;
    if (io.MouseDown[2] || (working && editor_.tool == Tool::Select && !editor_.held)) {
      view_.pan(moved);
    } else if (!working) {
      view_.orbit({moved.x * 100 / px(100), moved.y * 100 / px(100)});
    }
  }

 private:
  [[nodiscard]] std::optional<ImVec2> on_screen(Vec3 point) const {
    const std::optional<Vec2> at = view_.project(point);
    return at ? std::optional(origin_ + ImVec2(at->x, at->y)) : std::nullopt;
  }

  [[nodiscard]] Vec3 under_pointer(const Handle& handle) const {
    if (!handle.flat) return view_.facing_point(pointer_, handle.at);
    return view_.flat_point(pointer_, handle.at.z).value_or(handle.at);
  }

  void draw_guides(const Rigging& rigging) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const std::vector<Vec3>& guide : rigging.guides) {
      for (const Vec3 point : guide) {
        if (const auto at = on_screen(point)) list.PathLineTo(*at);
      }
      list.AddPolyline(list._Path.Data, list._Path.Size, rgb(0x000000, 70), 0, px(3));
      list.PathStroke(faded(kWarm, 200), 0, px(1));
    }
  }

  static void draw_handle(const Handle& handle, ImVec2 at, bool lit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const int sides = handle.role == Handle::Role::Point ? 20
                      : handle.role == Handle::Role::Aim ? 12
                                                         : 4;
    const float radius = px(handle.role == Handle::Role::Aim ? 4 : 6) + px(lit ? 1 : 0);
    list.AddNgonFilled(at, radius + px(2), rgb(0x000000, 150), sides);
    list.AddNgonFilled(at, radius, lit ? kText : kWarm, sides);
    if (handle.role == Handle::Role::Point) list.AddCircleFilled(at, radius - px(3), kWell);
  }

  void use_handles(bool working) {
    if (!editor_.document.effect() || editor_.document.broken()) return;
    const Value& root = editor_.document.effect()->root;
    const Rigging rigging =
        rigging_of(root, editor_.selection, editor_.session.emitter(), px(64) * view_.pixel());
    draw_guides(rigging);
    const Handle* nearest = nullptr;
    float reach = ImGui::IsItemHovered() && !editor_.held ? px(11) : 0;
    for (const Handle& handle : rigging.handles) {
      const std::optional<ImVec2> at = on_screen(handle.at);
      const float distance = at ? std::sqrt(ImLengthSqr(*at - ImGui::GetMousePos())) : FLT_MAX;
      if (distance >= reach) continue;
      reach = distance;
      nearest = &handle;
    }
    if (nearest != nullptr && working && ImGui::IsItemActivated()) {
      editor_.held = *nearest;
      editor_.grip = sum(nearest->at, under_pointer(*nearest), -1);
      editor_.reveal = nearest->path;
    }
    const Handle* lit = editor_.held ? &*editor_.held : nearest;
    for (const Handle& handle : rigging.handles) {
      const std::optional<ImVec2> at = on_screen(handle.at);
      const bool is_lit = lit != nullptr && lit->path == handle.path;
      if (at) draw_handle(handle, *at, is_lit);
      if (at && is_lit)
        put_text(label_of(handle.path.key()), *at + ImVec2(px(12), -px(12)), kText, Font::Small);
    }
    if (!editor_.held || !ImGui::IsMouseDragging(0, px(2))) return;
    const Handle& held = *editor_.held;
    const double step = view_.pixel() * (ImGui::GetIO().KeyCtrl ? px(40) : px(2));
    editor_.check(editor_.document.set(held.path,
                                       held.dragged(sum(under_pointer(held), editor_.grip), step)));
  }

  void change_cover() {
    if (ImGui::IsItemActivated())
      editor_.cover = Cover::of(editor_.project, editor_.selection)->amount;
    const float pixels = ImGui::GetIO().MouseDelta.y;
    if (ImGui::IsItemActivated() || pixels == 0) return;
    editor_.cover = Cover::dragged(editor_.cover, -pixels);
    editor_.check(
        Cover::of(editor_.project, editor_.selection)->set(editor_.project, editor_.cover));
  }

  void play(bool working) {
    const Tool tool = editor_.tool;
    const std::optional<Vec3> at = view_.flat_point(pointer_);
    const bool has_brush = tool == Tool::Pour || tool == Tool::Stir || tool == Tool::Drop;
    const float radius = px(tool == Tool::Pour   ? 14
                            : tool == Tool::Stir ? 40
                                                 : 24) *
                         editor_.brush_size;
    if (has_brush && ImGui::IsItemHovered()) {
      ImGui::GetWindowDrawList()->AddCircle(ImGui::GetMousePos(), radius, rgb(0xffffff, 170), 0,
                                            px(1));
    }
    if (!working || !at || !(has_brush || tool == Tool::Emitter) ||
        (tool == Tool::Drop && !ImGui::IsItemActivated())) {
      return editor_.session.touch(std::nullopt);
    }
    Touch touch = editor_.brush;
    touch.at = *at;
    touch.radius = radius * view_.pixel();
    if (tool == Tool::Emitter) {
      if (ImGui::IsItemActivated()) editor_.grip = sum(editor_.session.emitter(), *at, -1);
      touch.kind = Touch::Kind::Move;
      touch.at = sum(*at, editor_.grip);
    } else if (tool == Tool::Stir) {
      // The liquid is drawn after a point that trails the pointer, which smooths its jerks.
      if (ImGui::IsItemActivated()) editor_.grip = *at;
      const Vec3 lead = sum(*at, editor_.grip, -1);
      const float limit = kFastestStir * view_.framing.height;
      touch.kind = Touch::Kind::Stir;
      touch.velocity = {std::clamp(12 * lead.x, -limit, limit),
                        std::clamp(12 * lead.y, -limit, limit)};
      editor_.grip = sum(editor_.grip, lead, std::min(12 * ImGui::GetIO().DeltaTime, 0.5f));
    } else {
      touch.kind = tool == Tool::Pour ? Touch::Kind::Pour : Touch::Kind::Drop;
      touch.velocity = {0, -view_.framing.height / 2};
    }
    editor_.session.touch(touch);
  }

  Editor& editor_;
  View& view_;
  ImVec2 origin_;
  Vec2 pointer_;
};

}  // namespace

bool can_use(const Editor& editor, Tool tool) {
  if (tool == Tool::Cover) return Cover::of(editor.project, editor.selection).has_value();
  return tool == Tool::Select || tool == Tool::Emitter || editor.session.has(LayerType::Liquid);
}

void draw_viewport(Editor& editor) {
  const ImVec2 origin = ImGui::GetCursorScreenPos();
  const ImVec2 size = ImFloor(ImMax(ImGui::GetContentRegionAvail(), {8, 8}));
  editor.view.size = {size.x, size.y};
  ImGui::GetWindowDrawList()->AddImage(editor.scene.picture().id(), origin, origin + size, {0, 1},
                                       {1, 0});
  area("picture", size,
       ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
           ImGuiButtonFlags_MouseButtonMiddle);
  Viewport(editor, origin).run();
  draw_viewport_controls(editor, {origin, origin + size});
}

}  // namespace virga::editor
