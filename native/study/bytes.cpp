#include "study/bytes.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "pliant/error.hpp"

namespace pliant::study {

std::string read_bytes(const std::filesystem::path& path, std::size_t most) {
  constexpr std::size_t largest_stream = 256 << 20;  // a pipe or a device may never end
  std::error_code has_no_size;
  if (std::filesystem::is_directory(path, has_no_size)) throw InputError("this is a folder, not a file.");
  const std::uintmax_t size = std::filesystem::file_size(path, has_no_size);
  if (has_no_size) most = std::min(most, largest_stream);
  const auto check = [&](std::uintmax_t count) {
    if (count > most) throw InputError("this is larger than the limit of " + std::to_string(most >> 20) + " MiB.");
  };
  if (!has_no_size) check(size);

  std::ifstream stream(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 14> block{};
  while (stream.read(block.data(), block.size()).gcount() > 0) {
    check(bytes.size() + stream.gcount());
    bytes.append(block.data(), stream.gcount());
  }
  if (!stream.eof()) throw InputError("it cannot be read: " + std::generic_category().message(errno) + ".");
  return bytes;
}

}  // namespace pliant::study
