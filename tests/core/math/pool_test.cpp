#include "math/pool.hpp"

#include <gtest/gtest.h>

#include "math/array.hpp"

namespace pliant::core {
namespace {

struct Hamper {
  int label = 7;
  Array<double> pair[2] = {Array<double>(3, 1.5), Array<double>(4, 2.5)};
  Array<Array<int>> nested{2, Array<int>(5, 9)};
  Array<int> nothing;
};

TEST(ArrayVisitor, FindsEveryArrayAndChangesNone) {
  const Hamper hamper;
  const std::vector<FoundArray> found = ArrayVisitor::arrays_of(&hamper);
  ASSERT_EQ(found.size(), 4U);
  EXPECT_EQ(found[1].storage->items, hamper.pair[1].data());
  ASSERT_EQ(found[2].inner.size(), 2U);
  EXPECT_EQ(found[2].inner[1].storage->items, hamper.nested[1].data());
  EXPECT_EQ(own_bytes(found), 7 * sizeof(double) + 2 * sizeof(Array<int>) + 10 * sizeof(int));
  EXPECT_EQ(Hamper(hamper).nested[1][4], 9) << "copies should be whole again afterwards";
}

TEST(Pool, KeepsEqualArraysOnce) {
  Pool pool;
  Hamper changed;
  changed.pair[1][3] = 0;
  const Hamper first = pool.share(Hamper());
  const Hamper second = pool.share(changed);
  EXPECT_EQ(first.pair[0].data(), second.pair[0].data());
  EXPECT_EQ(first.nested[0].data(), second.nested[1].data());
  EXPECT_EQ(first.pair[1][3], 2.5);
  EXPECT_EQ(second.pair[1][3], 0);
  EXPECT_EQ(pool.bytes(), 11 * sizeof(double) + 5 * sizeof(int));

  Hamper copy = first;
  copy.pair[0][0] = 0;
  EXPECT_EQ(second.pair[0][0], 1.5);
}

TEST(Pool, EqualBytesOfAnotherTypeKeepTheirOwnSize) {
  Pool pool;
  EXPECT_EQ(pool.share(Array<int>(4)).size(), 4);
  EXPECT_EQ(pool.share(Array<char>(16)).size(), 16);
  EXPECT_EQ(pool.share(Array<double>(2)).size(), 2);
}

}  // namespace
}  // namespace pliant::core
