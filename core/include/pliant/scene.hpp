#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace pliant {

namespace parts {
struct Settings;
}

/// A scene document (docs/scene-format.md). It keeps expressions, units, key order and `x-` keys as they were written.
/// Its meaning is checked when a Simulation is made from it. A call that throws InputError has changed nothing.
class Scene {
 public:
  /// An empty scene of the current format version.
  Scene();

  /// Reads lenient JSON: UTF-8 or UTF-16, with comments and trailing commas.
  /// A scene of an earlier format is rewritten in the current one, with the same meaning.
  /// It opens no file that the scene names, so it is safe for untrusted text.
  static Scene parse(std::string_view text);
  /// Parses a file, and then reads the files that it names from its folder.
  static Scene load(const std::filesystem::path& file);

  /// Gives the bytes of the file of that name, or throws InputError.
  using FileReader = std::function<std::string(const std::string& name)>;
  /// Replaces each `pixels.image` and `mesh.file` by what it holds (docs/files.md), so that the scene stands alone.
  void read_files(const FileReader& read);
  void read_files(const std::filesystem::path& folder);
  /// The warnings of reading it and its files. Layout::warnings starts with these.
  [[nodiscard]] const std::vector<std::string>& file_warnings() const;

  /// The whole document but for its comments.
  [[nodiscard]] std::string to_json() const;
  void save(const std::filesystem::path& file) const;

  /// Gives an existing parameter another value: a number in SI, or a constant expression such as "18 kPa".
  void set_parameter(std::string_view name, double value);
  void set_parameter(std::string_view name, std::string_view expression);

  /// Sets the value at a path such as "dt", "solver.method" or "bodies[0].mu". A string is text or an expression.
  void set(std::string_view path, double value);
  void set(std::string_view path, std::string_view text);
  /// Sets a list of numbers, such as "bodies[0].fill".
  void set(std::string_view path, const std::vector<double>& values);
  /// Sets any value, given as JSON.
  void set_json(std::string_view path, std::string_view json);

  /// Changes the settings that are given, and leaves the others.
  void set(const parts::Settings& settings);

  /// Adds a part of definitions.hpp, such as a parts::Body. It may refer to one that is added later.
  template <class Part>
  void add(const Part& part);

  struct Document;  ///< Private to the library.
  explicit Scene(Document document);
  [[nodiscard]] const Document& document() const { return *document_; }

 private:
  Document& edit();

  std::shared_ptr<Document> document_;  // copy-on-write
};

}  // namespace pliant
