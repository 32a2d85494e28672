// The built program, as a shell sees it, against real HBase.

#include <atomic>
#include <memory>

#include <gmock/gmock.h>

#include "integration/support/launcher.h"
#include "integration/support/relay.h"
#include "integration/support/transcript.h"

namespace hbase_client::test {
namespace {

/// The tables `plain` and `hashed`, which hold the same 20,000 rows.
class Program : public ::testing::Test {
 protected:
  static void SetUpTestSuite() { runner = std::make_unique<TranscriptRunner>(); }
  static void TearDownTestSuite() { runner.reset(); }

  void SetUp() override {
    static const ::testing::AssertionResult loaded = runner->Run(R"($ set -e; \
  { echo id,n; seq -f 'evt%06g,x' 20000; } > rows.csv
$ hbsalt create plain --codec none --family d >/dev/null && hbsalt import plain rows.csv --key id
Imported 20,000 rows into plain.
$ hbsalt create hashed --codec hash:4 --family d >/dev/null && hbsalt import hashed - --key id <rows.csv
Imported 20,000 rows into hashed.)");
    ASSERT_TRUE(loaded);
  }

  static inline std::unique_ptr<TranscriptRunner> runner;
};

TEST_F(Program, ScansAHashedTableAsAPlainOne) {
  EXPECT_TRUE(runner->Run(R"($ hbsalt scan hashed --keys-only | cmp - <(seq -f 'evt%06g' 20000)
$ for flags in '' --json '--format csv' '--reverse --limit 77' '--start evt0123 --stop evt0177'; do \
  cmp <(hbsalt scan hashed $flags) <(hbsalt scan plain $flags) || exit; done
$ hbsalt scan hashed --unordered --keys-only | sort | cmp - <(hbsalt scan plain --keys-only))"));
}

TEST_F(Program, ExportsWhatImportReadsBackUnderAnotherCodec) {
  EXPECT_TRUE(runner->Run(R"($ hbsalt create salted --codec salt:2 --family d >/dev/null
$ hbsalt put salted '\x00=\xFF' 'd:a,b==1+1' 'd:empty=' 'd:\x0A="\x0D\x0A\x5C'
$ hbsalt put salted '\x00z' 'd:late=1'
$ for format in csv jsonl; do \
  hbsalt scan salted --format $format | hbsalt import hashed - --escaped && \
  cmp <(hbsalt scan salted) <(hbsalt scan hashed --prefix '\x00') && \
  hbsalt delete hashed '\x00=\xFF' '\x00z' || exit; done
Imported 2 rows into hashed.
Imported 2 rows into hashed.)"));
}

TEST_F(Program, NamesWhatIsWrongAndWritesNothing) {
  EXPECT_TRUE(runner->Run(R"($ hbsalt put hashed k d:q=v --codec hush:4  # exits 2
...hush...hash...
$ hbsalt put hashed k d:q=v --codek hash:4  # exits 2
...--codek...--codec...
$ hbsalt put hashed '' d:q=v  # exits 2
...empty...
$ hbsalt put hashed $(printf 'k%.0s' {1..32767}) d:q=v  # exits 2
...32...767...
$ hbsalt put no_such_table k d:q=v  # exits 1
...no_such_table...
$ hbsalt put hashed k d:q=v nofamily:q=v  # exits 1
...family...nofamily...
$ hbsalt put hashed k d:q=v --codec hash:5  # exits 1
...hash:4...hash:5...
$ hbsalt put plain k d:q=v --codec hash:4  # exits 1
...attach...
$ hbsalt drop hashed  # exits 2
...--yes...
$ hbsalt count hashed && hbsalt count plain
20000 20000)"));
}

TEST_F(Program, EndsQuietlyOnAClosedPipeAndFailsOnAFullDisk) {
  EXPECT_TRUE(runner->Run(R"($ hbsalt scan hashed --keys-only | head -1
evt000001
$ { yes ab 2>/dev/null || true; } | hbsalt encode --codec reverse | head -1
ba
$ hbsalt scan hashed >/dev/full  # exits 1
hbsalt: can't write to standard output: No space left on device
$ hbsalt --version >/dev/full  # exits 1
hbsalt: can't write to standard output: No space left on device)"));
}

TEST_F(Program, AnImportOutlivesConnectionsThatEndWithinItsWrites) {
  std::atomic<int> batches = 0;
  LaunchedServer gateway({"gateway"});
  const Relay relay(gateway.Await().port(), [&](std::string_view request) {
    const bool lost = request.find("putMultiple") != std::string_view::npos && ++batches <= 3;
    return lost ? Relay::Fate::kDrop : Relay::Fate::kDeliver;
  });
  EXPECT_TRUE(runner->Run(R"($ hbsalt create resent --codec hash:2 --family d >/dev/null
$ hbsalt import resent rows.csv --key id --url )" +
                          relay.address() + R"(
...Imported 20,000 rows into resent.
$ cmp <(hbsalt scan resent) <(hbsalt scan plain))"));
  EXPECT_GT(batches, 3);
}

TEST(Backend, ThatIsDownOrSilentIsNamed) {
  const LoopbackServer silent([](const Peer& peer) { peer.Drain(); });
  const std::string down = "127.0.0.1:" + std::to_string(FreePort());
  for (const std::string& address : {down, silent.address()}) {
    const Shell::Result result = Shell(address + "?timeout=1s").Run("hbsalt put t k d:q=v");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, ::testing::StartsWith("hbsalt: "));
    EXPECT_THAT(result.err, ::testing::HasSubstr(address));
    EXPECT_THAT(result.err, ::testing::ContainsRegex(address == down ? "refused" : "time|answer"));
  }
}

TEST(Offline, EncodesAndCompletes) {
  EXPECT_TRUE(TranscriptRunner().Run(
      R"($ hbsalt encode --codec salt:4,prefix=letter,sep=- machine000{1,2,3,4}
a-machine0001 b-machine0002 c-machine0003 d-machine0004
$ hbsalt encode --codec reverse machine0001
1000enihcam
$ coproc hbsalt encode --codec reverse; echo ab >&"${COPROC[1]}"; read -r -u "${COPROC[0]}" key; echo "$key"
ba
$ source <(hbsalt completion bash); \
  offer() { COMP_WORDS=(hbsalt "$@") COMP_CWORD=$#; _hbsalt; echo "[${COMPREPLY[*]}]"; }; \
  offer enc; offer namespace c; offer scan t --li; offer scan t --format j; offer import t ''
[encode] [create] [--limit] [jsonl] [])"));
}

}  // namespace
}  // namespace hbase_client::test
