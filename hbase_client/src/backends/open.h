#pragma once

#include <memory>

#include <hbase_client/log.h>
#include "backend/backend.h"
#include "net/url.h"

namespace hbase_client::internal {

/// Opens the back end that `url` names, with retries if it is remote. Higher layers get a back end
/// only from here. It makes one connection, and fails at once if every gateway refuses it.
std::shared_ptr<Backend> OpenBackend(const Url& url, Logger logger = {});

}  // namespace hbase_client::internal
