#pragma once

// The colours of every picture, and the scales that give a field its colours.

#include <array>
#include <string_view>

#include "picture/ink.hpp"

namespace pliant::picture {

Colour blend(Colour from, Colour to, double share);
/// From the paper, at 0, to the ink itself.
Ink faded(const Ink& ink, double strength);

namespace inks {

inline constexpr Ink paper{0xffffff, 0x12161d};
inline constexpr Ink outline{0x1c2330, 0xdde3ec};
inline constexpr Ink rigid{0x8792a3, 0x778295};
inline constexpr Ink kinematic{0xd3d8e0, 0x3f4858};
inline constexpr Ink rest{0xeeeff0, 0x20242b};
inline constexpr Ink rest_edge{0xafb1b6, 0x595e65};
inline constexpr Ink collider{0xe7eaef, 0x222935};
inline constexpr Ink collider_edge{0x7c8798, 0x7c8798};
inline constexpr Ink water{0xdff0f7, 0x142635};
inline constexpr Ink water_surface{0x4a9cc7, 0x4a9cc7};
inline constexpr Ink contact{0xf0561d, 0xff8a50};
inline constexpr Ink error{0xc22f27, 0xff7b72};
/// Of an actuator that has none of its own.
inline constexpr Ink linkage{0x0c9466, 0x3ad29f};
/// For curves: Okabe and Ito's colours (2008), which readers with any colour vision can tell apart.
inline constexpr Ink series[] = {{0x0072b2, 0x56b4e9},
                                 {0xd55e00, 0xe69f00},
                                 {0x009e73, 0x1fb98c},
                                 {0xcc79a7, 0xcc79a7},
                                 {0xe69f00, 0xf0e442},
                                 {0x56b4e9, 0xd55e00},
                                 outline};

}  // namespace inks

/// Paul Tol's "light" scheme, which suits any colour vision too. The blues come late: they are air.
inline constexpr std::array<Colour, 8> material_colours = {0xeedd88, 0x44bb99, 0xffaabb, 0xbbcc33,
                                                           0xee8866, 0x77aadd, 0x99ddff, 0xaaaa00};

struct ColourMap {
  std::string_view name;
  std::array<Colour, 9> stops;  ///< evenly spaced
};

/// Samples of viridis and magma (van der Walt and Smith 2015), and of cool-to-warm (Moreland 2009).
inline constexpr ColourMap colour_maps[] = {
    {"viridis", {0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725}},
    {"coolwarm", {0x3b4cc0, 0x6282ea, 0x8db0fe, 0xb8d0f9, 0xdddddd, 0xf5c4ad, 0xf49a7b, 0xde604d, 0xb40426}},
    {"magma", {0x000004, 0x1d1147, 0x51127c, 0x832681, 0xb73779, 0xe75263, 0xfc8961, 0xfec488, 0xfcfdbf}},
    {"grey", {0xf5f5f5, 0xd9d9d9, 0xbdbdbd, 0xa1a1a1, 0x858585, 0x696969, 0x4d4d4d, 0x313131, 0x151515}},
    {"jet", {0x000080, 0x0000ff, 0x0080ff, 0x00ffff, 0x80ff80, 0xffff00, 0xff8000, 0xff0000, 0x800000}}};

constexpr const ColourMap& usual_map(bool is_signed) { return colour_maps[is_signed ? 1 : 0]; }

struct FieldScale {
  const char* name;
  const char* label;
  const char* unit;
  bool is_signed;
  double floor;  ///< the least that it spans, so that rounding errors in a body at rest stay one colour
};

/// In the order of Field.
inline constexpr FieldScale field_scales[] = {{"stress", "von Mises stress", "Pa", false, 1},
                                              {"strain", "von Mises strain", "%", false, 1e-6},
                                              {"signed_stress", "Principal stress", "Pa", true, 1},
                                              {"signed_strain", "Principal strain", "%", true, 1e-6},
                                              {"contact_pressure", "Contact pressure", "Pa", false, 1}};

/// The next round number, for the end of a scale.
double round_up(double value);

}  // namespace pliant::picture
