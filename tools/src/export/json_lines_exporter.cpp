#include <ostream>

#include <boost/json/serialize.hpp>

#include <hbase_client/export.h>
#include <keycodec/escape.h>
#include "export/export_text.h"

namespace hbase_client::inline tools {
namespace {

class JsonLinesExporter : public Exporter {
 public:
  explicit JsonLinesExporter(std::ostream& out) : out_(out) {}

  void Write(const Row& row) override {
    line_.clear();
    AppendMember(internal::tools::kKeyColumn, row.key());
    internal::tools::ForEachNewest(
        row, column_,
        [&](std::string_view column, std::string_view value) { AppendMember(column, value); });
    out_ << line_.append("}\n");
  }

 private:
  void AppendMember(std::string_view name, std::string_view value) {
    line_ += line_.empty() ? '{' : ',';
    AppendString(name);
    line_ += ':';
    AppendString(value);
  }

  void AppendString(std::string_view bytes) {
    if (internal::tools::IsPlain(bytes)) {
      line_.append(1, '"').append(bytes).append(1, '"');
    } else {
      line_ += boost::json::serialize(boost::json::string_view(keycodec::Escape(bytes)));
    }
  }

  std::ostream& out_;
  std::string line_;
  std::string column_;
};

}  // namespace

std::unique_ptr<Exporter> Exporter::JsonLines(std::ostream& out) {
  return std::make_unique<JsonLinesExporter>(out);
}

}  // namespace hbase_client::inline tools
