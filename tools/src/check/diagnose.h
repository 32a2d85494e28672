#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <hbase_client/check.h>
#include "sample/survey.h"

namespace hbase_client::internal::tools {

/// The number of rows in each region and bucket of a table.
struct RowCounts {
  bool exact = true;
  /// A directory's move is unfinished. Only the copies that clients read were counted.
  bool moving = false;
  double rows = 0;
  std::vector<double> by_region{};
  /// Without the misplaced rows.
  std::vector<double> by_bucket{};
  std::uint64_t misplaced_rows = 0;
  std::vector<std::string> misplaced{};
};

/// Estimates from the survey's sample or, under `options.full`, reads every key.
RowCounts CountStoredRows(const Survey& survey, const CheckOptions& options);

/// Does the part of CheckTable that comes after the survey.
Diagnosis Diagnose(const Survey& survey, const CheckOptions& options);

/// Sets the findings and the next command. The rest of `diagnosis` must be filled in already.
void AddFindings(const Survey& survey, const RowCounts& counts, Diagnosis& diagnosis);

}  // namespace hbase_client::internal::tools
