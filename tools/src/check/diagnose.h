#pragma once

#include <hbase_client/check.h>
#include "check/row_counts.h"
#include "sample/survey.h"

namespace hbase_client::internal::tools {

/// All of CheckTable that follows the survey.
Diagnosis Diagnose(const Survey& survey, const CheckOptions& options);

/// Sets the findings and the next command of a diagnosis that has all the rest.
void AddFindings(const Survey& survey, const RowCounts& counts, Diagnosis& diagnosis);

}  // namespace hbase_client::internal::tools
