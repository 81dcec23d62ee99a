#include "editor/ui/app.hpp"

#include <algorithm>
#include <utility>

#include "common/signals.hpp"
#include "editor/ui/editor.hpp"
#include "editor/ui/window.hpp"

namespace virga::editor {
namespace {

constexpr double kShortestFrame = 1.0 / 125;
/// Between looks at the files.
constexpr double kPollSeconds = 0.15;
/// What a frame may spend on bringing liquid to the timeline's moment.
constexpr double kReplaySeconds = 0.03;
constexpr double kMeasureSeconds = 1;
/// After this long with no news, by when tips and costs are up, not even the panels are laid out.
constexpr double kRestSeconds = 1.5;

void draw_panel(Editor& editor, const char* id, const ImRect& box, ImVec2 padding,
                void (*draw)(Editor&),
                ImGuiWindowFlags flags = ImGuiWindowFlags_NoScrollbar |
                                         ImGuiWindowFlags_NoScrollWithMouse) {
  // An edit replaces the tree, which the panel may still be reading.
  const std::shared_ptr<const Effect> shown = editor.document.effect();
  ImGui::SetCursorScreenPos(box.Min);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  const bool visible =
      ImGui::BeginChild(id, box.GetSize(), false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
  ImGui::PopStyleVar();
  if (visible) draw(editor);
  ImGui::EndChild();
}

/// The line beside a panel, which can be dragged. `sign` is 1 if the panel is on its left.
void draw_splitter(const char* id, float x, float top, float sign, float& points) {
  const float bottom = ImGui::GetIO().DisplaySize.y;
  ImGui::SetCursorScreenPos({sign > 0 ? x - px(5) : x, top});
  area(id, {px(5), std::max(bottom - top, 1.0f)});
  const bool lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
  if (lit) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive()) {
    points =
        std::clamp(points + sign * ImGui::GetIO().MouseDelta.x * 100 / px(100), 160.0f, 900.0f);
  }
  x -= sign > 0 ? 1 : 0;
  ImGui::GetWindowDrawList()->AddRectFilled({x, top}, {x + 1, bottom}, lit ? kAccent : kRule);
}

void draw_layout(Editor& editor) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin("Virga", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::PopStyleVar(2);
  const float squeeze =
      std::min(1.0f, (size.x - px(330)) / px(editor.left_points + editor.right_points));
  const float top = px(44), foot = size.y - px(72);
  const float left = px(editor.left_points * squeeze),
              right = size.x - px(editor.right_points * squeeze);
  draw_panel(editor, "top", {0, 0, size.x, top - 1}, {px(10), px(8)}, draw_top_bar);
  ImGui::GetWindowDrawList()->AddRectFilled({0, top - 1}, {size.x, top}, kRule);
  draw_panel(editor, "left", {0, top, left - px(5), size.y}, {px(7), px(10)},
             editor.gallery.empty() ? draw_outline : draw_gallery, 0);
  draw_panel(editor, "right", {right + px(5), top, size.x, size.y}, {px(9), px(10)},
             draw_inspector);
  draw_panel(editor, "viewport", {left, top, right, foot}, {}, draw_viewport);
  draw_panel(editor, "timeline", {left, foot, right, size.y}, {px(10), px(4)}, draw_timeline);
  draw_splitter("left edge", left, top, 1, editor.left_points);
  draw_splitter("right edge", right, top, -1, editor.right_points);
  draw_dialogs(editor);
  ImGui::End();
}

/// Moves the selection off what has gone.
void mend_selection(Editor& editor) {
  Path& selection = editor.selection;
  while (!selection.empty() && editor.at(selection) == nullptr) {
    selection = *selection.index() > 0 ? selection.parent() / (*selection.index() - 1) : Path();
  }
}

class App {
 public:
  App(Window& window, Editor& editor) : window_(window), editor_(editor) {}

  Status run() {
    apps::catch_signals();
    while (!editor_.quit) {
      if (apps::interrupted()) die();
      const bool moving = editor_.session.busy() && !window_.hidden() && !editor_.exporting.baking;
      // A list of textures fills in, one a frame.
      const bool filling = ImGui::GetFrameCount() == editor_.scene.thumbnail_frame();
      window_.wait(moving || filling ? drawn_at_ + kShortestFrame - Window::now() : kPollSeconds);
      if (!poll() && !moving && !filling && is_at_rest()) continue;
      do {
        if (Status status = take_input(); !status) return status;
      } while (window_.unsettled() && !editor_.quit);
      if (Status status = draw(); !status) return status;
    }
    editor_.project.close();
    return {};
  }

 private:
  /// Stops an export, which clears its files away, and leaves the journal as a crash would.
  void die() {
    sync(false);
    editor_.exporting.baking.reset();
    apps::yield_to_signal();
  }

  void sync(bool dragging = ImGui::IsAnyMouseDown()) {
    if (const Status status = editor_.project.sync(dragging); !status) {
      editor_.tell("A crash would lose your edits: " + status.error().text(), true);
    }
  }

  /// Returns whether a file has changed.
  bool poll() {
    if (Window::now() < polled_at_ + kPollSeconds / 2) return false;
    polled_at_ = Window::now();
    const auto changes = [this] {
      return editor_.document.revision() + editor_.project.file_changes();
    };
    const std::uint64_t before = changes();
    if (editor_.project.poll() && !editor_.document.conflicted())
      editor_.tell("Reloaded from the disk");
    return changes() != before;
  }

  [[nodiscard]] bool is_at_rest() const {
    const double last = std::max({window_.stirred_at(), changed_at_, editor_.notice_until});
    return Window::now() > last + kRestSeconds && !editor_.exporting.baking;
  }

  Status lay_out(bool with_input, bool ends_typing = false) {
    mend_selection(editor_);
    if (Status status = window_.begin_frame(with_input); !status) return status;
    if (ends_typing) ImGui::ClearActiveID();
    run_shortcuts(editor_);
    draw_layout(editor_);
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown()) editor_.document.seal();
    window_.end_frame();
    return {};
  }

  /// Closing the window or opening a dropped file, once the input before it has been taken.
  Action take_leaving() {
    if (window_.unsettled()) return {};
    if (window_.take_close_request()) return [this] { editor_.quit = true; };
    if (const auto file = window_.take_dropped_file()) return [this, file] { editor_.open(*file); };
    return {};
  }

  Status take_input() {
    Action leaving = take_leaving();
    // What is being typed is entered in this frame, before the guard looks for unsaved work.
    if (Status status = lay_out(true, leaving != nullptr); !status) return status;
    while (editor_.later || leaving) {
      editor_.later ? std::exchange(editor_.later, nullptr)()
                    : editor_.guard(std::exchange(leaving, nullptr));
      // Input that is waiting may need what the command has made.
      if (window_.has_input()) sync();
    }
    if (editor_.document.modified()) editor_.gallery.clear();
    if (seen_ != editor_.project.documents()) {
      seen_ = editor_.project.documents();
      editor_.selection = Path() / "layer" / 0;
      editor_.typed.reset();
    }
    return {};
  }

  void outline_solids() {
    editor_.solids.clear();
    if (editor_.session.stage() == nullptr) return;
    auto all = apps::outlines_of(*editor_.session.stage(), true);
    if (!all) return;
    editor_.solids = *std::move(all);
    apps::Stage& stage = *editor_.session.stage();
    editor_.fixtures =
        stage.world.masks(stage.instance)->size() + stage.world.colliders(stage.instance)->size();
  }

  Status draw() {
    Editor& e = editor_;
    const double start = Window::now();
    const std::uint64_t loads = e.project.loads();
    sync();
    if (e.session.stage() != nullptr &&
        std::exchange(e.framed, e.project.documents()) != e.project.documents()) {
      e.fit_view();
      // Time 0 is mostly empty.
      if (!e.session.playing && e.project.documents() > 1) e.session.seek(e.view.framing.time);
    }
    window_.set_title(e.document.name() + (e.document.modified() ? " •" : "") + " – Virga");
    const double elapsed = start - std::exchange(drawn_at_, start);
    if (window_.hidden()) return {};

    if (e.session.busy() && !e.exporting.baking) {
      const double before = Window::now();
      e.check(e.session.update(was_playing_ ? elapsed : 0, kReplaySeconds));
      e.update_ms += 0.2 * (1000 * (Window::now() - before) - e.update_ms);
    }
    was_playing_ = e.session.playing;
    const auto programs = [&e] { return e.scene.painter().programs(); };
    const std::size_t compiled = programs();
    bool changed = e.scene.draw(e.project, e.view);
    if (e.project.loads() != loads) {
      e.edit_ms = 1000 * (Window::now() - start);
      e.edit_programs = programs() - std::min(compiled, programs());
    }
    if (changed) {
      changed_at_ = Window::now();
      outline_solids();
    }
    if (e.tab == Tab::Cost && !ImGui::IsAnyMouseDown() &&
        e.measured_version != e.session.version() && start > e.measured_at + kMeasureSeconds) {
      e.measured_version = e.session.version();
      e.measured_at = start;
      e.costs = e.scene.measure(e.session, e.view);
      changed = e.scene.draw(e.project, e.view) || changed;
    }
    // The panels and the solids are laid out again, so that they are of the picture's moment.
    if (Status status = lay_out(false); !status) return status;
    window_.present(changed);
    return {};
  }

  Window& window_;
  Editor& editor_;
  std::uint64_t seen_ = 0;
  double drawn_at_ = 0, polled_at_ = 0, changed_at_ = 0;
  bool was_playing_ = false;
};

/// Moves the params' sliders to where `--set` puts them.
Status apply_settings(Editor& editor, const std::vector<std::string>& settings) {
  if (settings.empty() || editor.session.effect() == nullptr) return {};
  Effect effect = *editor.session.effect();
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    if (Status status = set_default(effect, setting.substr(0, equals), setting.substr(equals + 1));
        !status)
      return status;
  }
  const Result<apps::Stage> stage = apps::Stage::create(effect);
  if (!stage) return stage.error();
  for (std::size_t i = 0; i < stage->info().params.size(); ++i) {
    const ParamInfo& param = stage->info().params[i];
    if (param.value != editor.session.stage()->info().params[i].value)
      editor.session.set_param(param.name, param.value);
  }
  return {};
}

}  // namespace

Status run(const Launch& launch) {
  // A file that cannot be opened is told of before any window is.
  if (!launch.file.empty()) {
    if (const Result<Document> document = Document::open(launch.file, launch.open); !document)
      return document.error();
  }
  const auto window = Window::create({launch.width, launch.height, launch.scale});
  if (!window) return window.error();
  Editor editor(Window::loader(), launch.open, launch.threads);
  editor.scene.options.backend = launch.backend;
  if (launch.file.empty()) {
    editor.project.replace(*Document::start_from());
    editor.show_gallery();
  } else {
    editor.open(launch.file);
  }
  if (launch.seed)
    editor.check(editor.document.set(Path() / "seed", static_cast<double>(*launch.seed)));
  editor.check(editor.project.sync());
  if (Status status = apply_settings(editor, launch.settings); !status) return status;
  if (launch.time) {
    editor.session.playing = false;
    editor.session.seek(*launch.time);
  }
  return App(**window, editor).run();
}

}  // namespace virga::editor
