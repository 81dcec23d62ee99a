// All that the panels share.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "bake/bake.hpp"
#include "common/gallery.hpp"
#include "common/outlines.hpp"
#include "editor/model/handles.hpp"
#include "editor/model/project.hpp"
#include "editor/model/starters.hpp"
#include "editor/ui/scene.hpp"

namespace virga::editor {

using Action = std::function<void()>;

enum class Tool : std::uint8_t { Select, Emitter, Pour, Stir, Drop, Cover };
enum class Tab : std::uint8_t { Properties, Source, Shader, Cost };

struct Command {
  std::string_view menu{};  ///< Empty: only the search finds it.
  std::string label{};
  std::string_view keys{};  ///< Such as "Ctrl+S".
  Action run{};
  bool enabled = true;
  bool checked = false;
  std::string help{};
  bool on_selection = false;
};

struct FileRequest {
  struct Entry {
    std::string name{};
    bool folder = false;
  };

  std::string title{}, verb{};
  std::vector<std::string>
      extensions{};  ///< None: all. When saving, the first is added if missing.
  bool saving = false;
  std::function<Status(const std::string& path)> pick{};
  std::filesystem::path folder{};
  std::string name{};

  std::optional<std::vector<Entry>> entries{};
  bool asks = true;  ///< Before a file is replaced.
  std::string problem{}, replacing{};
};

/// A bake on a thread of its own.
struct Baking {
  std::atomic<bool> cancel = false;
  std::mutex mutex;
  bake::Progress progress{};
  std::optional<Result<bake::Report>> result{};
  std::thread thread{};

  ~Baking() {
    cancel = true;
    if (thread.joinable()) thread.join();
  }
};

struct Export {
  bool open = false;
  std::uint64_t document = 0;  ///< The one that its settings were made for.
  bake::Form form = bake::Form::Sheet;
  std::string stem{};
  double width = 256, height = 256, from = 0, to = 1, fps = 30, supersample = 1, blur = 1;
  bool seamless = false, transparent = true, this_view = false;
  std::string problem{};
  std::vector<std::string> replacing{};  ///< What it has warned of.
  std::unique_ptr<Baking> baking{};
};

std::vector<liquid::Substance> built_in_substances();

struct Editor {
  Editor(gl::Loader loader, const OpenDef& open, int threads)
      : project(Journal::default_folder(), open, threads), scene(std::move(loader)) {}

  Project project;
  Document& document = project.document;
  Session& session = project.session;
  Scene scene;
  View view;

  // Panels.
  Path selection;              ///< A layer, collider or body. Empty: the effect as a whole.
  std::optional<Path> reveal;  ///< A value to scroll to,
  std::optional<Path> typed;   ///< and one that is being typed whole.
  Tab tab = Tab::Properties;
  std::optional<int> source_line;  ///< For the source to scroll to.
  std::map<std::string_view, Value> fallbacks;
  std::string source_shown;
  bool dragging_row = false;
  float left_points = 224, right_points = 340;
  std::vector<apps::GalleryEntry> gallery;  ///< Not empty while it is shown.
  std::vector<Unsaved> recoverable;

  // The viewport.
  Tool tool = Tool::Select;
  Touch brush;
  float brush_size = 1;
  std::vector<liquid::Substance> substances = built_in_substances();
  bool grid = false, guides = true;
  std::uint64_t framed = 0;  ///< The document that the view was fitted to.
  std::optional<Handle> held;
  Vec3 grip;  ///< From the pointer to what it holds.
  double cover = 0;
  std::vector<apps::Outline> solids;
  std::size_t fixtures = 0;  ///< How many of them are colliders and masks, which come first.

  // Costs.
  std::vector<LayerCost> costs;
  double measured_at = -1, update_ms = 0, edit_ms = 0;
  std::uint64_t measured_version = 0, edit_programs = 0;
  std::string shader, shader_key;

  // Dialogs.
  std::optional<std::string> search;
  std::vector<Command> found;
  int search_row = 0;
  std::optional<FileRequest> file_request;
  Action after_asking;             ///< Waits for an answer about unsaved work.
  std::optional<Unsaved> binning;  ///< Waits for leave to throw it away.
  Export exporting;
  Action later;  ///< Runs between frames, when no panel holds a part of the document.
  bool quit = false;

  std::string notice;
  bool notice_is_error = false;
  double notice_until = 0;

  /// Shows a message for a few seconds.
  void tell(std::string message, bool is_error = false);
  /// The same for a failure. Returns whether there was none.
  bool check(const Status& status);

  [[nodiscard]] Setting setting() const { return {view.framing.center, view.framing.height}; }
  /// The tree that the panels show. Null if the text has never parsed.
  [[nodiscard]] const Value* at(const Path& path) const;
  /// A key's default, parsed once.
  const Value& fallback(const schema::Key& key);
  /// Selects what holds this value, and scrolls to it.
  void show(const Path& path);
  /// Adds an item to a list, and shows it.
  void add(const Path& list, const schema::Key& key, const schema::Table& table);

  /// The folder that dialogs start in: the document's, unless that is the gallery.
  [[nodiscard]] std::filesystem::path home() const;
  /// Does `action` once unsaved work is saved or given up.
  void guard(Action action);
  void open(const std::string& path);
  void save(const Action& then = {});
  void save_as(const Action& then = {});
  /// Asks for a file, and gives its name to the key at `path`.
  void browse(const Path& path, std::vector<std::string> extensions);
  void resolve(Document::Side keep);
  void show_gallery();
  void fit_view();
};

/// The lists whose items can be selected.
struct Shelf {
  Path path{};
  const schema::Key* key = nullptr;
  std::string_view title{};
};
std::vector<Shelf> shelves();
bool is_shelf(const Path& path);

std::vector<Command> commands(Editor& editor);
void draw_menu_item(Editor& editor, const Command& command);
void run_shortcuts(Editor& editor);

void draw_top_bar(Editor& editor);
void draw_outline(Editor& editor);
void draw_gallery(Editor& editor);
void draw_viewport(Editor& editor);
/// Over the picture, whose top left is `origin`.
void draw_solids(Editor& editor, ImVec2 origin);
void draw_grid(const View& view, ImVec2 origin);
void draw_viewport_controls(Editor& editor, const ImRect& box);
void draw_timeline(Editor& editor);
void draw_inspector(Editor& editor);
void draw_search(Editor& editor);
void draw_dialogs(Editor& editor);
void draw_export(Editor& editor);

/// Whether the effect has anything for the tool to work on.
bool can_use(const Editor& editor, Tool tool);

struct ToolInfo {
  Tool tool;
  Icon icon;
  std::string_view name, keys, hint;
};
inline constexpr ToolInfo kTools[] = {
    {Tool::Select, icon::kPointer, "Handles", "1",
     "Drag to pan · Right-drag to orbit · Scroll to zoom"},
    {Tool::Emitter, icon::kMove, "Drag the emitter", "2",
     "Drag the whole effect about, as a game would"},
    {Tool::Pour, icon::kDrop, "Pour", "3", "Hold to pour"},
    {Tool::Stir, icon::kStir, "Stir", "4", "Drag through the liquid"},
    {Tool::Drop, icon::kCrate, "Drop a body", "5", "Click to drop one in"},
    {Tool::Cover, icon::kCloud, "Cloud cover", "6", "Drag up for more cloud, and down for less"},
};
inline constexpr std::string_view kBackdrops[] = {"The file's", "Black", "Grey", "White",
                                                  "Checker"};

}  // namespace virga::editor
