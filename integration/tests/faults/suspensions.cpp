// A mover and a put are suspended, and resumed once their table has been created again or restored
// from a snapshot. They may fail, but they must do the table that they find no harm.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "integration/tests/faults/suspended_program.h"
#include "integration/tests/faults/workload.h"

namespace hbase_client::test {
namespace {

constexpr int kZoneRows = 50;

/// What the mover prints as its stages begin. The one that deletes is first, since a short run has
/// time for no other.
constexpr std::array kStages = {"Deleting the old rows", "Copying", "Switched", "Comparing",
                                "Frozen"};

bool Contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

class Suspensions final : public Workload {
 public:
  explicit Suspensions(Admin& admin) : Workload("suspensions"), admin_(admin) {
    table_.Create(ThreeZones());
  }

  void Run(Clock::time_point end) override {
    for (int round = 0; round < 2 || Clock::now() < end; ++round) RunRound(round);
    ExpectSome({"movers suspended", "puts suspended", "tables re-created", "snapshots restored",
                "rows audited"});
  }

 private:
  /// The table that replaces the old one has ZA# at the place that the mover means to empty.
  void RunRound(int round) {
    const bool restore = round % 2 == 1;
    const std::string stage = kStages.at(round / 2 % kStages.size());
    Load("old", kZoneRows);
    std::optional<Snapshot> snapshot;
    if (restore) snapshot.emplace(admin_, table_);

    // The rows that it has read are a danger to a restored table, which has the same timestamps. A
    // re-created table is in danger only if the mover reads it.
    SuspendedProgram mover(
        {"directory", "set", table_.name(), "ZA#", "2"},
        restore ? Relay::Fate::kDeliver : Relay::Fate::kDrop,
        [&](std::string_view, const std::string& output) { return Contains(output, stage); });
    Count("movers suspended");
    const std::string late = Key("ZA#late", round);
    // It stops at one of its first three calls on the table, or else at the put itself.
    SuspendedProgram put(
        {"put", table_.name(), late, "d:v=" + late}, Relay::Fate::kDeliver,
        [&, calls = 3 - round % 3](std::string_view request, const std::string&) mutable {
          return Contains(request, late) || (Contains(request, table_.name()) && --calls == 0);
        });
    Count("puts suspended");

    if (restore) {
      snapshot->Restore();
      Count("snapshots restored");
    } else {
      table_.Drop();
      table_.Create(ThreeZones());
      Count("tables re-created");
    }
    // A restored table keeps half of its rows as the snapshot had them.
    const int new_rows = restore ? kZoneRows / 2 : kZoneRows;
    Load("new", new_rows);

    const bool acknowledged = put.Resume();
    Count(acknowledged ? "resumed puts succeeded" : "resumed puts failed");
    Count(mover.Resume() ? "resumed movers succeeded" : "resumed movers failed");

    const std::string story = std::string(restore ? "restored" : "re-created") +
                              " while the mover was at '" + stage + "'. It printed:\n" +
                              mover.output();
    const Table table = table_.Open();
    AuditZone(table, new_rows, story);
    if (acknowledged && table_.StoredValues().contains(late) && !table.Exists(late)) {
      Violation("a resumed put was acknowledged and can't be read", story);
    }
  }

  /// Gives the zone's first `rows` rows this value.
  void Load(const std::string& value, int rows) const {
    Writer writer = table_.Open().NewWriter();
    for (int i = 0; i < rows; ++i) writer.Put(Key("ZA", i), {{"d:v", value}});
    writer.Close();
  }

  /// What the mover copied may lie outside every zone, so this reads by key.
  void AuditZone(const Table& table, int new_rows, const std::string& story) {
    int harmed = 0;
    for (int i = 0; i < kZoneRows; ++i) {
      const std::string_view written = i < new_rows ? "new" : "old";
      if (table.Get(Key("ZA", i)).value_or(Row()).find("d:v") != written) ++harmed;
      Count("rows audited");
    }
    if (harmed == 0) return;
    Violation("acknowledged rows were lost or changed",
              std::to_string(harmed) + " of " + std::to_string(kZoneRows) + ", " + story);
  }

  Admin& admin_;
  const ScratchTable table_{"suspended"};
};

}  // namespace

std::unique_ptr<Workload> NewSuspensions(Admin& admin) {
  return std::make_unique<Suspensions>(admin);
}

}  // namespace hbase_client::test
