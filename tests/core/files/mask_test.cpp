#include "files/mask.hpp"

#include <png.h>

#include "core/files/memory_files.hpp"
#include "core/mesh/messages.hpp"
#include "files/inline.hpp"
#include "files/raster.hpp"
#include "files/starter.hpp"

namespace pliant::core {
namespace {

using Rows = std::vector<std::string>;

/// It has a chamber, and no symmetry.
const Rows flag = {"####.", "#.#..", "###.."};

Rows rows_in(const Mask& mask) {
  Rows rows;
  for (int row = 0; row < mask.rows; ++row)
    rows.push_back(mask.paints.substr(std::size_t{1} * row * mask.columns, mask.columns));
  return rows;
}

Mask mask_drawn(const Rows& rows) {
  Mask mask{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  for (const std::string& row : rows) mask.paints += row;
  return mask;
}

Rows mask_in(const File& file, const MaskOptions& options = {}) {
  Notes notes;
  return rows_in(read_mask(file, options, notes));
}

std::string mask_error(const File& file) {
  return complaint_of([&] { mask_in(file); });
}

std::string mask_notes(const File& file) {
  Notes notes;
  read_mask(file, {}, notes);
  return testing::PrintToString(notes);
}

/// The flag, with these channels for material and for empty pixels. A palette has white and black.
File png_flag(int type, int depth, const std::vector<int>& solid, const std::vector<int>& empty,
              bool interlaced = false, bool keyed = false) {
  File file{"a.png"};
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto write = [](png_structp to, png_bytep data, std::size_t size) {
    static_cast<std::string*>(png_get_io_ptr(to))->append(reinterpret_cast<char*>(data), size);
  };
  png_set_write_fn(png, &file.bytes, write, [](png_structp) {});
  png_set_IHDR(png, info, 5, 3, depth, type, interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
  const png_color palette[] = {{255, 255, 255}, {0, 0, 0}};
  const png_byte opacities[] = {255, 0};
  if (type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette, 2);
  if (keyed) png_set_tRNS(png, info, opacities, 2, nullptr);
  png_write_info(png, info);
  png_set_packing(png);
  for (int pass = png_set_interlace_handling(png); pass > 0; --pass) {
    for (const std::string& row : flag) {
      std::vector<png_byte> samples;
      for (const char paint : row) {
        for (const int value : paint == '#' ? solid : empty) {
          if (depth == 16) samples.push_back(value >> 8);
          samples.push_back(value & 255);
        }
      }
      png_write_row(png, samples.data());
    }
  }
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

/// One row of pixels, each 0xRRGGBBAA.
File decoded(std::initializer_list<std::uint32_t> pixels) {
  return {"a.jpg", packed(pixels, true), static_cast<int>(pixels.size())};
}

File npy(const std::string& type, const std::string& shape, const std::string& data, bool by_columns = false) {
  const std::string header =
      "{'descr': '" + type + "', 'fortran_order': " + (by_columns ? "True" : "False") + ", 'shape': " + shape + ", }\n";
  return {"a.npy",
          std::string("\x93NUMPY\1\0", 8) + packed({static_cast<std::uint16_t>(header.size())}) + header + data};
}

TEST(Pictures, OfEveryColourTypeAndDepthGiveTheSameMask) {
  for (const bool interlaced : {false, true}) {
    for (const int depth : {1, 2, 4, 8, 16}) {
      SCOPED_TRACE(depth);
      const int full = (1 << depth) - 1;
      const auto expect_flag = [&](int type, const std::vector<int>& solid, const std::vector<int>& empty,
                                   bool keyed = false) {
        EXPECT_EQ(mask_in(png_flag(type, depth, solid, empty, interlaced, keyed)), flag) << type;
      };
      expect_flag(PNG_COLOR_TYPE_GRAY, {full / 3}, {full - full / 3});
      if (depth <= 8) expect_flag(PNG_COLOR_TYPE_PALETTE, {1}, {0});
      if (depth <= 8) expect_flag(PNG_COLOR_TYPE_PALETTE, {0}, {1}, true);
      if (depth < 8) continue;
      expect_flag(PNG_COLOR_TYPE_RGB, {0, 9, 0}, {full, full, full - 9});
      expect_flag(PNG_COLOR_TYPE_GRAY_ALPHA, {full, full}, {0, 0});
      expect_flag(PNG_COLOR_TYPE_RGB_ALPHA, {0, 0, 0, full}, {0, 0, 0, 0});
      expect_flag(PNG_COLOR_TYPE_RGB_ALPHA, {0, 0, 0, full}, {full, full, full, full});
    }
  }
}

TEST(Pictures, HaveAPaintForEachHue) {
  const File colours = decoded({0xff0000ff, 0xff8800ff, 0xffff00ff, 0x00a000ff, 0x00ffffff, 0x2040c0ff, 0xc000c0ff,
                                0xffaabbff, 0x404040ff, 0xfaf0dcff});
  EXPECT_EQ(mask_in(colours), Rows{"ROYGCBMR#."});
  EXPECT_EQ(mask_in(colours, {.paints = {{'w', {255, 128, 0}}, {'c', {0, 64, 255}}}}), Rows{"wwwwcccwc."});
  EXPECT_EQ(mask_in(decoded({0, 0xffffffff, 0x000000ff, 0})), Rows{".W#."});
  // A clear speck does not make the white paper material.
  EXPECT_EQ(mask_in(decoded({0, 0xffffffff, 0x000000ff, 0xffffffff})), Rows{"..#."});
}

TEST(Pictures, TakeAThresholdAndCanBeInverted) {
  const File greys = decoded({0x000000ff, 0x606060ff, 0xa0a0a0ff, 0xffffffff});
  EXPECT_EQ(mask_in(greys), Rows{"##.."});
  EXPECT_EQ(mask_in(greys, {.threshold = 0.3}), Rows{"###."});
  EXPECT_EQ(mask_in(greys, {.invert = true}), Rows{"..##"});
  EXPECT_EQ(mask_in(decoded({0, 0xffffffff}), {.invert = true}), Rows{"#."});
  expect_says(mask_error(decoded({0xffffffff})), "no pixel is material");
}

/// With a chunk after the header.
File with_chunk(File png, const std::string& type, const std::string& data) {
  std::uint32_t sum = ~0U;
  for (const unsigned char byte : type + data) {
    sum ^= byte;
    for (int bit = 0; bit < 8; ++bit) sum = sum >> 1 ^ (sum & 1 ? 0xedb88320 : 0);
  }
  png.bytes.insert(33, packed({static_cast<std::uint32_t>(data.size())}, true) + type + data + packed({~sum}, true));
  return png;
}

/// The orientation is its second tag.
std::string exif(std::uint16_t orientation, bool big) {
  const auto shorts = [&](std::initializer_list<std::uint16_t> values) { return packed(values, big); };
  const auto tag = [&](std::uint16_t number, std::uint16_t value) {
    return shorts({number, 3}) + packed({1}, big) + shorts({value, 0});
  };
  return (big ? "MM" : "II") + shorts({42}) + packed({8}, big) + shorts({2}) + tag(0x100, 5) + tag(0x112, orientation) +
         packed({0});
}

TEST(Pictures, AreTurnedAsTheirExifSays) {
  const File stored = png_flag(PNG_COLOR_TYPE_GRAY, 8, {0}, {255});
  const Rows seen[] = {flag,
                       {".####", "..#.#", "..###"},
                       {"..###", "..#.#", ".####"},
                       {"###..", "#.#..", "####."},
                       {"###", "#.#", "###", "#..", "..."},
                       {"###", "#.#", "###", "..#", "..."},
                       {"...", "..#", "###", "#.#", "###"},
                       {"...", "#..", "###", "#.#", "###"}};
  for (std::uint16_t orientation = 1; orientation <= 8; ++orientation) {
    for (const bool big : {false, true}) {
      const File file = with_chunk(stored, "eXIf", exif(orientation, big));
      EXPECT_EQ(mask_in(file), seen[orientation - 1]) << orientation;
      EXPECT_EQ(without_exif(file.bytes), stored.bytes);
    }
  }
  EXPECT_EQ(mask_in(with_chunk(stored, "eXIf", exif(9, true))), flag);
  for (std::size_t size = 0; size < 32; ++size)
    EXPECT_EQ(mask_in(with_chunk(stored, "eXIf", exif(6, true).substr(0, size))), flag) << size;
}

TEST(Pictures, GiveABodyInTheProportionsThatTheyState) {
  const auto with_densities = [](int across, int down) {
    return with_chunk(png_flag(PNG_COLOR_TYPE_GRAY, 8, {0}, {255}), "pHYs", packed({across, down}, true) + '\1');
  };
  const auto height_of = [](const File& file) { return make_starter(file, {}, {.width = 0.012}).size().y; };
  EXPECT_DOUBLE_EQ(height_of(with_densities(1000, 500)), 0.018);
  EXPECT_DOUBLE_EQ(height_of(with_densities(2835, 2834)), 0.009);
  EXPECT_DOUBLE_EQ(height_of(with_densities(0, 500)), 0.009);
  EXPECT_DOUBLE_EQ(height_of(with_chunk(with_densities(1000, 500), "eXIf", exif(6, true))), 0.008);
  const Starter starter = make_starter(with_densities(1000, 500), {}, {});
  EXPECT_DOUBLE_EQ(starter.size().y, 0.1);
  EXPECT_NEAR(compile(starter.scene).layout.bodies[0].area, 9 * 0.1 / 3 * 0.1 / 6, 1e-8);
}

TEST(Pictures, ThatAreTurnedWarnOfASizeThatIsNot) {
  const FileMap files = {
      {"a.png", with_chunk(png_flag(PNG_COLOR_TYPE_GRAY, 8, {0}, {255}), "eXIf", exif(6, true)).bytes}};
  const auto warnings = [&](const std::string& size) {
    return with_files(block("", "'pixels': {'grid': null, 'image': 'a.png', 'size': " + size + "}"), open_from(files))
        .file_warnings();
  };
  EXPECT_THAT(warnings("['5 mm', '3 mm']"),
              testing::ElementsAre(testing::HasSubstr("Exchange the width and the height")));
  EXPECT_THAT(warnings("['3 mm', '5 mm']"), testing::IsEmpty());
}

TEST(Pictures, CutDamagedOrMislabelledAreRefused) {
  const std::string whole = png_flag(PNG_COLOR_TYPE_GRAY, 8, {0}, {255}).bytes;
  for (std::size_t at = 1; at < whole.size(); ++at) {
    expect_says(mask_error({"a.png", whole.substr(0, at)}), R"("a.png": offset )");
    std::string damaged = whole;
    damaged[at] ^= 0x55;
    if (!mask_error({"a.png", damaged}).empty()) continue;
    // The last four bytes are the checksum of an empty chunk, which Debian 13's libpng forgives.
    EXPECT_GE(at, whole.size() - 4);
    EXPECT_EQ(mask_in({"a.png", damaged}), flag) << at;
  }
  expect_says(mask_error({"a.csv", whole}), "the name ends in .csv, but this is a PNG image");
  expect_says(mask_error({"a.png", "\xff\xd8\xff\xe0"}), "this is a JPEG image. Save it as PNG");
  expect_says(mask_error({"a.csv", "PK\3\4"}), "Save the sheet as CSV");
}

TEST(Arrays, HaveRowZeroAtTheBottomInEveryLayout) {
  const Rows corner = {"#..", "##2"};
  EXPECT_EQ(mask_in(npy("|u1", "(2, 3)", packed<char>({1, 1, 2, 1, 0, 0}))), corner);
  EXPECT_EQ(mask_in(npy("<i8", "(1, 2, 3)", packed<std::int64_t>({1, 255, 2, 1, 0, 0}))), corner);
  EXPECT_EQ(mask_in(npy(">f4", "(2L, 3L)", packed<float>({1, 1, 1, 0, 2, 0}, true), true)), corner);
  EXPECT_EQ(mask_in(npy("<f2", "(2, 3, 1)", packed<std::uint16_t>({0x3c00, 0x3c00, 0x4000, 0x3c00, 0, 0}))), corner);
  EXPECT_EQ(mask_in(npy("|b1", "(2,)", packed<char>({0, 1}))), Rows{".#"});
  EXPECT_EQ(mask_in(npy("<f8", "(2, 1, 3)", packed<double>({1, 0, 0, 1, 1, 1}))), (Rows{".", "R"}));

  const File densities = npy("<f8", "(1, 4)", packed({-1e-17, 0.3, 0.6, 1.0}));
  EXPECT_EQ(mask_in(densities), Rows{"..##"});
  EXPECT_EQ(mask_in(densities, {.threshold = 0.2}), Rows{".###"});
  expect_says(mask_notes(densities), "from 0.5 up");
  Notes notes;
  EXPECT_EQ(read_numbers(npy("<i2", "(2, 2)", packed<std::int16_t>({-1, 2, 3, 4})), notes),
            (std::vector<double>{-1, 2, 3, 4}));
}

TEST(Arrays, ThatAreNoMasksAreRefused) {
  expect_says(mask_error(npy("<f8", "(7000, 7000)", "")), "cut short. Its array needs 392,000,000 bytes, and has 0");
  expect_says(mask_error(npy("|u1", "(4000000000, 4000000000)", "")), "the limit is 64,000,000");
  expect_says(mask_error(npy("|O", "(1, 1)", "12345678")), "the array's type is '|O'");
  expect_says(mask_error(npy("|u1", "(5, 5, 5)", std::string(125, '\1'))), "3 dimensions");
  expect_says(mask_error(npy("|u1", "(0, 5)", "")), "empty");
  expect_says(mask_error(npy("<f8", "(1,)", packed({infinity}))), "not a finite number");
  expect_says(mask_error(npy("|i1", "(2,)", "\xff\1")), "it holds -1");
  const std::string whole = npy("|u1", "(1, 2)", "\1\1").bytes;
  for (std::size_t at = 1; at < whole.size(); ++at) expect_says(mask_error({"a.npy", whole.substr(0, at)}), "offset ");
}

TEST(Grids, ReadAlikeHoweverTheyWereSaved) {
  const std::string csv = "1,1,1,1,0\n1,0,1,0,0\n1,1,1,0,0\n";
  const auto with = [&](const char* separator) { return replaced(csv, ",", separator); };
  for (const std::string& text : {
           csv,
           with(";"),
           with("\t"),
           with(", "),
           with("  "),
           with(""),
           with(" | "),
           with(",00;"),
           with(".000e+00 "),
           as_utf16(with("\t")),
           "\xef\xbb\xbf" + replaced(csv, "\n", "\r"),
           "sep=;\n" + with(";") + ";;;;\n\n",
           replaced(csv, "\n", ",,\r\n"),
           replaced(replaced(csv, "1", "\"1\""), "0", "\"0,0\""),
           replaced(replaced(csv, "1", "TRUE"), "0", "FALSE"),
           replaced(replaced(with(""), "1", "#"), "0", "."),
           replaced(replaced(with(" "), "1", "#"), "0", "."),
           replaced(replaced(with(""), "1", "█"), "0", "."),
           "# made with savetxt\n" + with(" "),
           "My finger,,,,\n,,,,\n" + csv + "\nDrawn in May\n",
           "A,B,C,D,E\n" + csv,
           std::string(",,,,,\n,1,1,1,1,0\n,1,0,1,0,0\n,1,1,1,0,0"),
           std::string(",0,1,2,3,4\n0,1,1,1,1,0\n1,1,0,1,0,0\n2,1,1,1,0,0\n"),
       }) {
    EXPECT_EQ(complaint_of([&] { EXPECT_EQ(mask_in({"a.csv", text}), flag) << text; }), "") << text;
  }
  EXPECT_EQ(mask_in({"a.csv", "x,,L\n,,\n,3,\n"}), (Rows{"x.L", "...", ".3."}));
  EXPECT_EQ(mask_in({"a.tsv", "x\t\tL\n\t\t\n\t3\t\n"}), (Rows{"x.L", "...", ".3."}));
  EXPECT_EQ(mask_in({"a.txt", "###\n---\n-##\n"}), (Rows{"###", "...", ".##"}));
  EXPECT_EQ(mask_in({"a.txt", "AAB\n A\n"}), (Rows{"AAB", ".A."}));
  EXPECT_EQ(mask_in({"a.txt", "####\n#  #\n#  #\n"}), (Rows{"####", "#..#", "#..#"}));
  EXPECT_EQ(mask_in({"a.csv", "0,1,2\n1,1,1\n"}), (Rows{".#2", "###"}));
}

TEST(Grids, ReadAlikeHoweverTheyWereTyped) {
  const std::string csv = "1,1,1,1,0\n1,0,1,0,0\n1,1,1,0,0\n";
  const auto typed = [&](const char* solid, const char* empty, const char* separator) {
    return replaced(replaced(replaced(csv, "1", solid), "0", empty), ",", separator);
  };
  for (const std::string& text :
       {typed("1", "０", ","), typed("１", "０", "，"), typed("１", "０", ""), typed("１", "０", "\u3000"),
        typed("１．０", "０．０", ";"), typed("١", "٠", ","), typed("1", "\u200b0", ","), typed("1", "–", ","),
        typed("＃", "．", ""), typed("■", "□", ""), typed("●", "○", " "), typed("█", "░", ""), typed("#", "·", ""),
        typed("⬛\ufe0f", "⬜\ufe0f", ""), typed("✓", "", ",")}) {
    EXPECT_EQ(mask_in({"a.csv", text})[1].substr(0, 4), "#.#.") << text;
    EXPECT_THAT(mask_notes({"a.csv", text}), testing::Not(testing::HasSubstr("took"))) << text;
  }
  EXPECT_EQ(mask_in({"a.csv", "０,1,1\n1,1,1\n1,1,1\n"}), (Rows{".##", "###", "###"}));
  EXPECT_EQ(mask_in({"a.txt", "#…#\n#####\n"}), (Rows{"#...#", "#####"}));
}

TEST(Grids, NameEachCharacterThatMayNotBeMaterial) {
  expect_says(mask_notes({"a.csv", "1,1\n1,?\n"}), R"(took \"?\" as material, first on line 2)");
  for (const char* text :
       {"0,1\n1,O\n", "0,1\n1,*\n", "0,1\n1,×\n", "##\n#無\n", "Y,N\nY,Y\n", "T F\nT T\n", "xo\nxx\n"})
    expect_says(mask_notes({"a.csv", text}), "as material");
  for (const char* text : {"0,L\n1,#\n", "0,O\nR,G\n", "*.\n*@\n", "AA\nBB\n", "TF\nT.\n"})
    EXPECT_EQ(mask_notes({"a.csv", text}), "{}") << text;
}

TEST(Grids, SayWhatTheyDoubt) {
  expect_says(mask_error({"a.csv", "1,1,0\r\n1,#REF!,0\r\n1,1,1"}), R"("a.csv": line 2: cell 2 is "#REF!")");
  expect_says(mask_error({"a.csv", "1,one,0\n1,1,0\n"}), R"(line 1: cell 2 is "one")");
  expect_says(mask_error({"a.csv", "1,1,0\n1,"}),
              "line 2: this row has 2 cells, but others have 3. Is the file cut short?");
  expect_says(mask_error({"a.txt", "The quick brown fox jumps over the lazy dog"}), "not a grid");
  expect_says(mask_error({"a.txt", "1 1 1\n1 0 1\n1 1O 1\n"}), R"(line 3: cell 2 is "1O")");
  expect_says(mask_error({"a.csv", "\"Finger\n\"1\",0\n1,1\n1,1\n"}), "line 1: a quote opens here");
  expect_says(mask_error({"a.csv", ",,\n,,\n"}), "no pixels");
  expect_says(mask_notes({"a.csv", "1,0,1\n1,,1\n"}), "blank cells as empty, the first on line 2");
  expect_says(mask_notes({"a.csv", "left,right\n1,0\n"}), "above line 2 as a heading");
}

TEST(LineDrawings, AreFilledRoundTheirHoles) {
  const File rings{"a.txt", "#######\n#.....#\n#.###.#\n#.#.#.#\n#.###.#\n#.....#\n.#####.\n"};
  EXPECT_EQ(mask_in(rings, {.fill_outlines = true}),
            (Rows{"#######", "#######", "#######", "###.###", "#######", "#######", ".#####."}));
}

TEST(Resampling, GoesByAreaAndKeepsTheCommonestPaint) {
  EXPECT_EQ(rows_in(resample(mask_drawn({"AB#...", "BB..C."}), 3)), Rows{"B.."});
  EXPECT_EQ(rows_in(resample(mask_drawn({"##.", "#..", "..."}), 2)), (Rows{"#.", ".."}));
  EXPECT_EQ(rows_in(resample(mask_drawn({"A."}), 4)), (Rows{"AA..", "AA.."}));
}

TEST(Resampling, SaysWhenAChamberOpensOrCloses) {
  const auto fault = [](const Rows& rows, int columns) {
    const Mask mask = mask_drawn(rows);
    return resampling_warning(mask, Regions(mask), resample(mask, columns));
  };
  const std::string wall(9, '#');
  const std::string hollow = "###...###";
  EXPECT_EQ(fault({wall, wall, wall, hollow, hollow, hollow, wall, wall, wall}, 3), "");
  expect_says(fault({wall, hollow, hollow, hollow, hollow, hollow, wall, wall, wall}, 3),
              "opens, joins or fills 1 chamber");
  const std::string slit = "####.####";
  expect_says(fault({slit, slit, slit, hollow, hollow, hollow, wall, wall, wall}, 3), "closes off 1 new chamber");
  // The count alone would not show this.
  expect_says(fault({slit, slit, slit, hollow, hollow, hollow, wall, "#.#######", wall}, 3),
              "1 chamber, and closes off 1");
  expect_says(fault({hollow, wall, hollow}, 3), "makes 2 pieces of 1");
}

}  // namespace
}  // namespace pliant::core
