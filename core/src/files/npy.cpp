// NumPy's .npy format, versions 1 to 3: a Python dictionary as text, and then the values.

#include <algorithm>

#include "files/cursor.hpp"
#include "files/raster.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace pliant::core {
namespace {

/// From the value of a key to the header's end.
std::string_view header_value(const Cursor& in, std::string_view header, const std::string& key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == header.npos) in.fail("the array's header has no " + key + ".");
  return trimmed(header.substr(colon + 1));
}

std::vector<double> read_shape(const Cursor& in, std::string_view tuple) {
  std::vector<double> shape;
  if (!tuple.starts_with('(') || tuple.find(')') == tuple.npos) in.fail("the array's shape is damaged.");
  for (tuple = tuple.substr(1, tuple.find(')') - 1); !trimmed(tuple).empty();) {
    std::string_view length = trimmed(tuple.substr(0, tuple.find(',')));
    if (length.ends_with('L')) length.remove_suffix(1);  // Python 2
    shape.push_back(static_cast<double>(in.integer_in(length, "a length in the array's shape")));
    if (shape.back() < 1) in.fail("the array is empty.");
    tuple.remove_prefix(std::min(tuple.find(','), tuple.size() - 1) + 1);
  }
  // An axis for a batch of one is no part of the picture.
  while (shape.size() > 2 && shape[0] == 1) shape.erase(shape.begin());
  if (shape.empty() || shape.size() > 3 || (shape.size() == 3 && shape[2] > 4)) {
    in.fail("the array has " + std::to_string(shape.size()) +
            " dimensions. A mask has rows and columns, and at most 4 channels: save one slice of it.");
  }
  if (shape.size() == 1) shape.insert(shape.begin(), 1);
  shape.resize(3, 1);
  return shape;
}

}  // namespace

void check_pixel_count(double columns, double rows) {
  if (columns * rows == 0) throw InputError("it holds no pixels or numbers.");
  if (columns * rows <= limits::pixels) return;
  throw InputError("it has " + count_text(columns) + " × " + count_text(rows) + " pixels, and the limit is " +
                   count_text(limits::pixels) + ". Scale it down.");
}

NumpyArray read_npy(const File& file) {
  Cursor in(file.bytes);
  in.begin_binary(false);
  const int version = static_cast<unsigned char>(in.take(8, "the format's version")[6]);
  if (version < 1 || version > 3) in.fail("version " + std::to_string(version) + " of NumPy's format is not known.");
  const std::string_view header = in.take(in.read_uint(version == 1 ? 2 : 4, "the header's length"), "the header");

  std::string_view type = header_value(in, header, "descr");  // such as '<f8'
  type = type.substr(0, type.find(','));
  const char kind = type.size() == 5 ? type[2] : '?';
  const int size = type.size() == 5 ? type[3] - '0' : 0;
  const bool is_known = std::string_view("biuf").find(kind) != type.npos &&
                        (size == 2 || size == 4 || size == 8 || (size == 1 && kind != 'f'));
  if (!is_known) in.fail("the array's type is " + printable(type) + ". Save booleans, integers or floats.");
  const bool by_columns = header_value(in, header, "fortran_order").starts_with("True");
  const std::vector<double> shape = read_shape(in, header_value(in, header, "shape"));
  check_pixel_count(shape[1], shape[0]);
  if (const double bytes = shape[0] * shape[1] * shape[2] * size; bytes > static_cast<double>(in.remaining())) {
    throw InputError("offset " + std::to_string(file.bytes.size()) + ": the file is cut short. Its array needs " +
                     count_text(bytes) + " bytes, and has " + count_text(static_cast<double>(in.remaining())) + ".");
  }

  NumpyArray array{{static_cast<int>(shape[1]), static_cast<int>(shape[0])}, static_cast<int>(shape[2])};
  const std::size_t columns = array.columns, rows = array.rows, channels = array.channels;
  array.values.resize(columns * rows * channels);
  in.begin_binary(type[1] == '>');
  for (std::size_t i = 0; i < array.values.size(); ++i) {
    const std::size_t at = by_columns ? (i % rows * columns + i / rows % columns) * channels + i / rows / columns : i;
    array.values[at] = kind == 'f'   ? in.read_float(size, "a value")
                       : kind == 'i' ? static_cast<double>(in.read_int(size, "a value"))
                                     : static_cast<double>(in.read_uint(size, "a value"));
  }
  return array;
}

std::vector<double> read_numbers(const File& file, Notes& notes) {
  return reading(file.name, [&] {
    const Format format = format_of(file);
    if (format == Format::grid) return read_grid(file, false, notes).values;
    if (format == Format::npy) return read_npy(file).values;
    throw InputError("give the numbers as .npy, .csv or .txt.");
  });
}

}  // namespace pliant::core
