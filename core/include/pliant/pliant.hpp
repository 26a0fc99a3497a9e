#pragma once

#include "pliant/error.hpp"
#include "pliant/layout.hpp"
#include "pliant/scene.hpp"
#include "pliant/simulation.hpp"
