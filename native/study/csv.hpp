#pragma once

#include "files/csv.hpp"

namespace pliant::study {

using core::Cells, core::join_record, core::number_cell, core::Record, core::take_record, core::text_cell;

}  // namespace pliant::study
