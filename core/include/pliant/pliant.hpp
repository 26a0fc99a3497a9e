#pragma once

#include "pliant/definitions.hpp"
#include "pliant/error.hpp"
#include "pliant/gradient.hpp"
#include "pliant/interruption.hpp"
#include "pliant/layout.hpp"
#include "pliant/modes.hpp"
#include "pliant/scene.hpp"
#include "pliant/simulation.hpp"
