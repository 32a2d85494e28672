#pragma once

#include <vector>

#include "backend/backend.h"
#include "backends/memory/memory_table.h"

namespace hbase_client::internal {

/// Gateway::Get and Gateway::ReadPage.
Rows GetFromMemory(const MemoryTable& table, const std::vector<wire::Get>& gets);
Page ReadPageFromMemory(const MemoryTable& table, const PageRequest& request);

}  // namespace hbase_client::internal
