// A document, kept in step with its session and its journal.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "editor/model/document.hpp"
#include "editor/model/journal.hpp"
#include "editor/model/session.hpp"

namespace virga::editor {

class Project {
 public:
  Project(std::filesystem::path journals, OpenDef def, int threads);

  Document document;
  Session session;

  /// Gives up the present document, with its unsaved work.
  void replace(Document next);
  /// The same for a file. Returns whether work that a crash had left was brought back with it.
  Result<bool> open(const std::string& path);
  /// What crashes have left, and the means to bring it back or to drop it.
  [[nodiscard]] std::vector<Unsaved> recoverable() const;
  /// `source` is another path to the same file, to go on under.
  void recover(const Unsaved& work, const std::string& source = {});
  void forget(const Unsaved& work);
  /// For an orderly end.
  void close() { journal_.discard(); }

  /// Plays the document as it now stands, and journals it. An error is the journal's. In the midst
  /// of a drag the journal waits, so that no frame has to wait for the disk.
  Status sync(bool dragging = false);
  /// Looks for other programs' changes to its files. Returns whether its own has one.
  bool poll();

  /// Why the picture is not of the present text, and the value at fault.
  [[nodiscard]] const std::optional<Error>& error() const { return error_; }
  [[nodiscard]] const std::optional<Path>& blamed() const { return blamed_; }
  /// Grows with each document, with each change that the session has taken up, and with
  /// each change of a texture or another file that it uses.
  [[nodiscard]] std::uint64_t documents() const { return documents_; }
  [[nodiscard]] std::uint64_t loads() const { return loads_; }
  [[nodiscard]] std::uint64_t file_changes() const { return file_changes_; }

 private:
  void load();

  std::filesystem::path journals_;
  OpenDef def_;
  int threads_;
  Journal journal_;
  std::optional<std::uint64_t> synced_, journalled_;
  std::shared_ptr<const Effect> tried_;
  std::optional<Error> error_, load_error_;
  std::optional<Path> blamed_;
  std::uint64_t documents_ = 0, loads_ = 0, file_changes_ = 0;
};

}  // namespace virga::editor
