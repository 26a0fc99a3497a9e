#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace pliant::study {

/// 64-bit FNV-1a (Fowler, Noll and Vo) over a list of texts. Result files store it, so it must not change.
class Hash {
 public:
  void add(std::string_view text) {
    for (const char letter : text) add_byte(letter);
    add_byte(0);
  }

  /// The leading hexadecimal digits.
  [[nodiscard]] std::string digits(int count) const {
    std::string text;
    for (int i = 1; i <= count; ++i) text += "0123456789abcdef"[(state_ >> (64 - 4 * i)) & 0xf];
    return text;
  }

 private:
  void add_byte(unsigned char byte) { state_ = (state_ ^ byte) * 0x100000001b3; }

  std::uint64_t state_ = 0xcbf29ce484222325;
};

}  // namespace pliant::study
