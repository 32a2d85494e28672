#include "harness/setup.h"

#include <iostream>
#include <random>
#include <stdexcept>

namespace hbsalt_bench {

const LocalCluster& RequireCluster(const Setup& setup) {
  if (setup.cluster) return *setup.cluster;
  throw std::runtime_error("this suite needs the local HBase, and " + setup.url +
                           " is not its HBSALT_URL; HBSALT_HBASE_DIR names another local one");
}

hbase_client::Client PatientClient(const Setup& setup) {
  return hbase_client::Client::Connect(
      setup.url + (setup.url.find('?') == std::string::npos ? '?' : '&') + "timeout=5m");
}

ScratchTable::ScratchTable(hbase_client::Client client, const keycodec::Codec& codec)
    : ScratchTable(std::move(client), {.families = {"d"}, .codec = codec}) {}

ScratchTable::ScratchTable(hbase_client::Client client, const hbase_client::TableOptions& options)
    : client_(std::move(client)),
      table_(client_.CreateTable("bench_" + std::to_string(std::random_device{}()), options)) {}

ScratchTable::~ScratchTable() {
  try {
    client_.DropTable(name());
  } catch (const hbase_client::Error& error) {
    std::cerr << error.what() << '\n';
  }
}

}  // namespace hbsalt_bench
