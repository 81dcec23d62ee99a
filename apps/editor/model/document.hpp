// An open effect. Its text is the model: every edit is a patch of that, and the tree is parsed
// from it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/history.hpp"
#include "editor/model/journal.hpp"
#include "editor/model/tree.hpp"
#include "virga/import.hpp"

namespace virga::editor {

/// A file's length and time of change; zeros if it is missing.
struct Stamp {
  std::uintmax_t size = 0;
  std::filesystem::file_time_type time{};

  static Stamp of(const std::string& path);
  bool operator==(const Stamp&) const = default;
};

/// `file` as an effect at `effect` would name it.
std::string relative_name(const std::filesystem::path& file, const std::filesystem::path& effect);

/// Whether two paths lead to one place, through any links. No file need be there.
bool same_place(const std::filesystem::path& a, const std::filesystem::path& b);

class Document {
 public:
  enum class Side : std::uint8_t { Mine, Theirs };

  /// An effect file, even a broken one, or one that is yet to be made. Another program's file gives
  /// a document that has no file.
  static Result<Document> open(const std::string& path, const OpenDef& def = {});
  /// A document with no file that begins as this effect file, or else as a simple effect.
  static Result<Document> start_from(const std::string& path = {});
  /// Brings back what a journal held. If the file has changed since, that is a conflict.
  static Document recover(const Unsaved& work, const OpenDef& def = {});

  [[nodiscard]] const std::string& text() const { return history_.text(); }
  /// The last that parsed; null if none has.
  [[nodiscard]] const std::shared_ptr<const Effect>& effect() const { return effect_; }
  /// Why the text does not parse. Until it does, only `set_text` changes it.
  [[nodiscard]] const std::optional<Error>& broken() const { return broken_; }
  /// Grows with each change of the text, or of what it is compared with.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// The absolute path of what was opened or last saved. Files that it names are found from there.
  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] bool has_file() const { return has_file_; }
  /// What its import replaced or left out. The text begins with these too.
  [[nodiscard]] const std::vector<Error>& warnings() const { return warnings_; }
  /// The files that its import read.
  [[nodiscard]] const std::vector<std::string>& imported() const { return imported_; }
  /// The name of its file, or one to suggest.
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool modified() const { return text() != base_ || vanished_ || conflicted(); }
  [[nodiscard]] Unsaved unsaved() const { return {source_, system_, has_file_, base_, text()}; }

  // An edit that would break the file's structure is refused. Edits of one place are one step of
  // undo, until `seal`.

  Status set(const Path& path, const Value& value);
  Status remove(const Path& path);
  Status move(const Path& item, std::size_t to);
  /// The copy gets a name of its own.
  Status duplicate(const Path& item);
  /// Adds an item to a list, which need not exist yet.
  Status append(const Path& list, Value item);
  void set_text(std::string text);

  void seal() { history_.seal(); }
  [[nodiscard]] const History& history() const { return history_; }
  void undo();
  void redo();

  /// Lets it use the files in a folder besides its own, for as long as it is open.
  void allow_folder(const std::string& folder);

  /// Fails while there is a conflict, even one that has only just arisen.
  Status save();
  /// Writes imported textures and the gallery's files beside it, and makes other relative paths
  /// lead to the same files. Returns a warning, which is mostly empty.
  Result<std::string> save_as(const std::string& path);

  /// Takes up another program's change to the file, as a step of undo. With unsaved edits that is a
  /// conflict instead. Returns whether there was one of the two.
  bool poll();
  [[nodiscard]] bool conflicted() const { return theirs_.has_value(); }
  /// Goes on with one side, and writes the other to a new file beside this one, which it returns.
  Result<std::string> resolve(Side keep);

 private:
  void parse();
  void change(std::string text, const std::string& label);
  Status apply(std::string text, const std::string& label);
  [[nodiscard]] Status editable() const;
  [[nodiscard]] std::string free_name(const Path& list, const std::string& wanted) const;

  History history_;
  std::shared_ptr<const Effect> effect_;
  std::optional<Error> broken_;
  std::uint64_t revision_ = 0;
  decltype(Effect::images) images_;

  std::vector<Error> warnings_;
  std::vector<std::string> imported_, folders_;
  std::string source_, system_;
  bool has_file_ = false;
  std::string base_;  ///< What the file held when this last agreed with it.
  std::optional<std::string> theirs_;
  std::optional<Stamp> stamp_;
  bool vanished_ = false;
};

}  // namespace virga::editor
