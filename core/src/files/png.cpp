#include "files/raster.hpp"

#ifdef PLIANT_PNG

#include <png.h>

#include <csetjmp>
#include <cstring>

namespace pliant::core {
namespace {

/// DEFLATE's greatest compression ratio, which bounds the image that a file of a given size can hold.
constexpr double max_deflate_ratio = 1032;

/// libpng reports errors by longjmp, so the functions that call it hold nothing with a destructor.
class PngReader {
 public:
  explicit PngReader(std::string_view bytes) : bytes_(bytes) {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw Error("libpng could not start.");
    png_set_read_fn(png_, this, on_read);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Picture read() {
    guarded([&] {
      // Text and colour profiles play no part, and may be compressed to any size.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(png_, info_);
    });
    const double columns = png_get_image_width(png_, info_);
    const double rows = png_get_image_height(png_, info_);
    check_pixel_count(columns, rows);
    if (rows * static_cast<double>(png_get_rowbytes(png_, info_)) >
        max_deflate_ratio * static_cast<double>(bytes_.size())) {
      at_ = bytes_.size();
      fail(cut_short);
    }

    Picture picture{static_cast<int>(columns), static_cast<int>(rows)};
    const std::size_t stride = std::size_t{4} * picture.columns;
    picture.rgba.resize(stride * picture.rows);
    guarded([&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
      const int passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      for (int i = 0; i < passes * picture.rows; ++i) {
        png_read_row(png_, reinterpret_cast<png_bytep>(&picture.rgba[i % picture.rows * stride]), nullptr);
      }
      png_read_end(png_, nullptr);
    });
    return picture;
  }

 private:
  static constexpr const char* cut_short = "the file is cut short";

  void guarded(const auto& work) {
    if (setjmp(png_jmpbuf(png_)) != 0) fail(error_message_);
    work();
  }

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError("offset " + std::to_string(at_) + ": " +
                     (cause == cut_short ? cause + "." : "the PNG is damaged (" + cause + ").") + " Save it again.");
  }

  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->error_message_ = message;
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_bytep data, std::size_t size) {
    PngReader& self = *static_cast<PngReader*>(png_get_io_ptr(png));
    if (size > self.bytes_.size() - self.at_) {
      self.at_ = self.bytes_.size();
      png_error(png, cut_short);
    }
    std::memcpy(data, self.bytes_.data() + self.at_, size);
    self.at_ += size;
  }

  std::string_view bytes_;
  std::size_t at_ = 0;
  std::string error_message_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

}  // namespace

Picture read_png(const File& file) { return PngReader(file.bytes).read(); }

}  // namespace pliant::core

#else

pliant::core::Picture pliant::core::read_png(const File& /*file*/) {
  throw InputError("this build of Pliant has no libpng, so it cannot read a PNG.");
}

#endif
