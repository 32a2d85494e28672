#include <algorithm>

#include <keycodec/escape.h>
#include "frame/text.h"
#include "shared/output.h"
#include "shared/read_flags.h"

namespace cli {
namespace {

using hbase_client::Exporter;
using hbase_client::Row;
using keycodec::Escape;

class KeyPrinter : public Exporter {
 public:
  explicit KeyPrinter(std::ostream& out) : out_(out) {}

  void Write(const Row& row) override { out_ << Escape(row.key()) << '\n'; }

 private:
  std::ostream& out_;
};

/// A line for each cell. Lines are held back only long enough to align their columns.
class CellPrinter : public Exporter {
 public:
  CellPrinter(std::ostream& out, bool timestamps)
      : out_(out), timestamps_(timestamps), table_(Columns(timestamps)) {}

  void Write(const Row& row) override {
    const std::string key = Escape(row.key());
    for (const hbase_client::Cell& cell : row.cells()) {
      std::vector<std::string> line;
      line.reserve(4);
      line.push_back(key);
      line.push_back(Escape(cell.family) + ':' + Escape(cell.qualifier));
      if (timestamps_) line.push_back(std::to_string(cell.timestamp));
      line.push_back(Escape(cell.value));
      held_bytes_ += key.size() + line[1].size() + line.back().size();
      table_.Add(std::move(line));
    }
    if (held_bytes_ > kMaxHeldBytes) Print();
  }

  void Finish() override {
    if (held_bytes_ > 0) Print();
  }

 private:
  static constexpr std::size_t kMaxHeldBytes = 32 << 10;

  static std::vector<TextTable::Column> Columns(bool timestamps) {
    if (timestamps) return {{"KEY"}, {"COLUMN"}, {"TIMESTAMP"}, {"VALUE"}};
    return {{"KEY"}, {"COLUMN"}, {"VALUE"}};
  }

  void Print() {
    table_.Print(out_);
    held_bytes_ = 0;
  }

  std::ostream& out_;
  bool timestamps_;
  TextTable table_;
  std::size_t held_bytes_ = 0;
};

std::string FormatOf(const Call& call) {
  return call.Text("format").value_or(call.Has("json") ? "jsonl" : "table");
}

/// The header, if the flags give it before any row is read.
std::optional<std::vector<std::string>> KnownColumns(const Call& call) {
  if (call.Has("keys-only")) return std::vector<std::string>();
  std::vector<std::string> columns = ColumnsOf(call);
  const auto is_family = [](const std::string& name) {
    return name.find(':') == std::string::npos;
  };
  if (columns.empty() || std::ranges::any_of(columns, is_family)) return std::nullopt;
  return columns;
}

}  // namespace

void CheckOutputFlags(const Call& call) {
  if (FormatOf(call) != "jsonl") call.RefuseBoth("format", "json");
  call.RefuseBoth("keys-only", "versions");
  if (call.Has("versions") && FormatOf(call) != "table") {
    throw UsageError("--versions needs --format table; the others hold one value for a column");
  }
}

std::unique_ptr<Exporter> NewRowPrinter(const Call& call) {
  const std::string format = FormatOf(call);
  if (format == "jsonl") return Exporter::JsonLines(call.out());
  if (format == "csv") return Exporter::Csv(call.out(), KnownColumns(call));
  if (call.Has("keys-only")) return std::make_unique<KeyPrinter>(call.out());
  return std::make_unique<CellPrinter>(call.out(), call.Has("versions"));
}

}  // namespace cli
