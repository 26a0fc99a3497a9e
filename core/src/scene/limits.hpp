#pragma once

// How large a scene may be. docs/scene-format.md states the same figures.

namespace pliant::core::limits {

inline constexpr int format_version = 2;

inline constexpr int file_bytes = 128 << 20;
inline constexpr int nesting = 64;  ///< of lists and objects, and of brackets in an expression
inline constexpr int expression_length = 10'000;
inline constexpr int operations = 4'000'000;  ///< of all signals together; a keyframe has at least two
inline constexpr int entries = 10'000;        ///< keys of an object; bodies, regions, colliders, actuators or probes
inline constexpr int members = 1'000'000;     ///< objects and keys in the whole file
inline constexpr int keyframes = 100'000;     ///< of one signal
inline constexpr int eyelets = 10'000;        ///< of one tendon
inline constexpr int fibers = 16;             ///< families in one material
inline constexpr int elements = 4'000'000;    ///< of all bodies together; also the length of any list
inline constexpr int pixels = 64'000'000;     ///< of one grid after `refine`, empty ones included
inline constexpr int selected = 12'000'000;   ///< nodes and elements of all selections together
inline constexpr double searched = 1e9;       ///< nodes and elements that all selections and points look through
inline constexpr double excluded = 4e8;       ///< pairs of a boundary node and a node within contact's exclusion
inline constexpr int steps = 1'000'000'000;
inline constexpr int iterations = 1'000'000;

// Of any number, and of one that must be positive. Products of several cannot then overflow or vanish.
inline constexpr double largest = 1e30;
inline constexpr double smallest = 1e-30;

}  // namespace pliant::core::limits
