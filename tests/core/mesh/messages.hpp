#pragma once

#include <gmock/gmock.h>

#include <string>

namespace pliant::core {

inline void expect_says(const std::string& message, const std::string& part) {
  EXPECT_THAT(message, testing::HasSubstr(part));
}

}  // namespace pliant::core
