"""The same calls go to a plain table at HBase's Thrift1 gateway and a salted one at the proxy."""

import itertools
import random
import tempfile
import time
import unittest
from collections.abc import Callable
from typing import Any

import happybase
import rig
from thrift.Thrift import TApplicationException

with rig.hbase_stubs("thrift1"):
    from hbase import Hbase, ttypes

CODEC = "hash:5"
FAMILIES = {"d": {"max_versions": 1000}, "d-e": {"max_versions": 1000, "bloom_filter_type": "ROW"}}
COLUMNS = [b"d:", b"d:a", b"d:b", b"d:\x80", b"d-e:a", b"d-e:a:b"]
FILTERS = [
    "PrefixFilter('ka')",
    "RowFilter(>=, 'binary:kb')",
    "ValueFilter(>, 'binary:5')",
    "KeyOnlyFilter() AND FirstKeyOnlyFilter()",
    "InclusiveStopFilter('kb1')",
]
Call = Callable[[Any], Any]


class Calls:
    """Draws calls on a happybase Table."""

    def __init__(self, seed: int, prefix: bytes, stamped: bool) -> None:
        self.random = random.Random(seed)
        self.prefix = prefix
        self.stamped = stamped
        self.clock = 1000
        self.filters: list[str | None] = list(FILTERS)

    def key(self) -> bytes:
        tail = self.random.choice([b"", b"\x00", b"1", b"\xff"])
        return self.prefix + bytes([self.random.choice(b"ab\x7f\x80\xff")]) + tail

    def maybe(self, value: Any) -> Any:
        return value if self.random.random() < 0.4 else None

    def columns(self) -> list[bytes]:
        return self.random.sample([*COLUMNS, b"d", b"d-e"], 2)

    def cells(self) -> dict[bytes, bytes]:
        return {c: b"%d" % self.random.randrange(100) for c in self.random.sample(COLUMNS, 3)}

    def write(self) -> Call:
        self.clock += 1
        options = {"timestamp": self.clock if self.stamped else None}
        puts = [(self.key(), self.cells()) for _ in range(self.random.randint(1, 4))]
        key, columns = self.key(), self.maybe(self.columns())

        def batch(table: Any) -> None:
            with table.batch(**options, wal=columns is None) as pending:
                for put in puts:
                    pending.put(*put)
                pending.delete(key, columns)

        return self.random.choice(
            [
                lambda table: table.put(*puts[0], **options),
                lambda table: table.delete(key, columns, **options),
                batch,
                batch,
            ]
        )

    def read(self) -> Call:
        before = self.maybe(self.random.randint(1000, self.clock + 1)) if self.stamped else None
        when = {"timestamp": before, "include_timestamp": self.stamped}
        what = {"columns": self.maybe(self.columns()), **when}
        keys = [self.key() for _ in range(4)]
        column, versions = self.columns()[0], self.maybe(self.random.randint(1, 3))
        scan = self.scan()
        return self.random.choice(
            [
                lambda table: table.row(keys[0], **what),
                lambda table: table.rows(keys, **what),
                lambda table: table.cells(keys[0], column, versions, **when),
                lambda table: list(table.scan(**scan, **what)),
                lambda table: list(table.scan(**scan, **what)),
            ]
        )

    def scan(self) -> dict[str, Any]:
        reverse = self.random.random() < 0.3
        start, stop = self.key(), self.key()
        bounds = [
            {"row_start": start, "row_stop": stop},
            {"row_start": start, "row_stop": start},
            {
                "row_prefix": self.prefix,
                "filter": None if reverse else self.random.choice(self.filters),
            },
            {"row_prefix": self.prefix, "scan_batching": self.random.randint(1, 3)},
            {"row_prefix": start[:2]},
        ]
        return {
            "reverse": reverse,
            "limit": self.maybe(self.random.randint(1, 9)),
            "batch_size": self.random.choice([1, 3, 1000]),
            "sorted_columns": self.random.random() < 0.3,
            **self.random.choice(bounds),
        }


class Thrift1Test(unittest.TestCase):
    maxDiff = None

    @classmethod
    def happybase(cls, address: str, **options: str) -> Any:
        connection = happybase.Connection(*rig.host_and_port(address), **options)
        cls.addClassCleanup(connection.close)
        return connection

    @classmethod
    def setUpClass(cls) -> None:
        flags = ("--allow-admin", "--codec", f"salted_*={CODEC}")
        cls.proxy = cls.enterClassContext(rig.proxy("thrift1", *flags))
        cls.real, cls.served = cls.happybase(rig.THRIFT1), cls.happybase(cls.proxy.address)
        cls.plain, cls.salted = rig.unique("plain"), rig.unique("salted")
        for connection, name in ((cls.real, cls.plain), (cls.served, cls.salted)):
            cls.addClassCleanup(rig.drop, name)
            connection.create_table(name, FAMILIES)

    def compare(self, served: Any, calls: Calls, rounds: int, name: str = "") -> None:
        found = 0
        for index in range(rounds):
            writing = calls.random.random() < 0.35
            call = calls.write() if writing else calls.read()
            expected = call(self.real.table(self.plain))
            self.assertEqual(call(served.table(name or self.salted)), expected, f"call {index}")
            found += bool(expected)
            if writing and not calls.stamped:
                time.sleep(0.002)  # HBase orders writes by whole milliseconds.
        self.assertGreater(found, rounds // 5)

    def assert_stored_keys_are_encoded(self) -> None:
        keys = [key for key, _ in self.real.table(self.plain).scan()]
        stored = [key for key, _ in self.real.table(self.salted).scan()]
        self.assertEqual(stored, rig.encoded(CODEC, keys))

    def test_happybase_with_timestamps(self) -> None:
        self.compare(self.served, Calls(1, b"k", stamped=True), 400)
        self.assert_stored_keys_are_encoded()

    def test_happybase_framed_and_compact(self) -> None:
        served = self.happybase(self.proxy.address, transport="framed", protocol="compact")
        self.compare(served, Calls(2, b"m", stamped=False), 150)

    def test_happybase_over_a_thrift1_gateway(self) -> None:
        calls = Calls(3, b"n", stamped=True)
        # Thrift1 can read several versions of one column, and so can the proxy behind it.
        calls.columns = lambda: calls.random.sample(COLUMNS, 2)
        with rig.proxy("thrift1", "--allow-admin", gateway=rig.THRIFT1) as proxy:
            served = self.happybase(proxy.address)
            self.compare(served, calls, 150)
            served.compact_table(self.salted, major=True)

    def test_large_batches_that_go_to_hbase_in_parts(self) -> None:
        draw = random.Random(4)
        families = ("--family", "d", "--versions", "1000")
        plain = self.enterContext(rig.table(*families, "--codec", "none"))
        salted = self.enterContext(rig.table(*families, "--codec", "hash:16"))
        clock = itertools.count(1)

        def load(proxy: rig.Proxy, rows: int) -> None:
            """Keys repeat within the batch, and the last value must win."""
            batch = []
            for row in range(rows):
                put = ttypes.Mutation(column=draw.choice([b"d:a", b"d:b"]), value=b"%d" % row)
                batch.append(ttypes.BatchMutation(b"%d" % draw.randrange(400), [put]))
            timestamp = next(clock)
            for address, name in (rig.THRIFT1, plain), (proxy.address, salted):
                with rig.connect(Hbase.Client, address) as client:
                    client.mutateRowsTs(name.encode(), batch, timestamp, {})

        for gateway in rig.THRIFT2, rig.THRIFT1:
            with rig.proxy("thrift1", gateway=gateway) as proxy:
                for _ in range(12):  # By now the proxy has asked where the regions are.
                    load(proxy, 500)
                before = proxy.metric("hbsalt_gateway_call_seconds_count")
                load(proxy, 4000)
                calls = proxy.metric("hbsalt_gateway_call_seconds_count") - before
                self.assertGreater(calls, 2)  # One may be a look at the marker.
                load(proxy, 30_000)

        keys = sorted(b"%d" % key for key in range(400))
        for key, column in itertools.product(keys[::5], [b"d:a", b"d:b"]):
            expected = self.real.table(plain).cells(key, column, include_timestamp=True)
            self.assertGreater(len(expected), 5)
            found = self.served.table(salted).cells(key, column, include_timestamp=True)
            self.assertEqual(found, expected)
        self.assertEqual(
            list(self.served.table(salted).scan()), list(self.real.table(plain).scan())
        )
        stored = [key for key, _ in self.real.table(salted).scan()]
        self.assertEqual(stored, rig.encoded("hash:16", keys))

    def test_a_happybase_batch_keeps_the_order_of_its_puts_and_deletes(self) -> None:
        for codec in "none", CODEC, "salt:3":
            name = self.enterContext(rig.table("--family", "d", "--codec", codec))
            table = self.served.table(name)
            table.put(b"replaced", {b"d:old": b"0"})
            with table.batch() as pending:
                pending.delete(b"replaced")
                pending.put(b"replaced", {b"d:new": b"1"})
                pending.put(b"deleted", {b"d:new": b"1"})
                pending.delete(b"deleted")
            self.assertEqual(dict(table.scan()), {b"replaced": {b"d:new": b"1"}}, codec)

    def test_happybase_counters(self) -> None:
        def count(table: Any) -> list[int]:
            table.counter_set(b"counter", b"d:n", 40)
            return [
                table.counter_inc(b"counter", b"d:n", 3),
                table.counter_dec(b"counter", b"d:n"),
                table.counter_inc(b"counter", b"d-e"),
                table.counter_get(b"counter", b"d:n"),
            ]

        self.assertEqual(count(self.real.table(self.plain)), [43, 42, 1, 42])
        self.assertEqual(count(self.served.table(self.salted)), [43, 42, 1, 42])

    def test_happybase_sees_a_plain_table_where_hbase_has_a_split_one(self) -> None:
        table = self.served.table(self.salted)
        self.assertEqual(table.families(), self.real.table(self.plain).families())
        self.assertEqual([(r["start_key"], r["end_key"]) for r in table.regions()], [(b"", b"")])
        self.assertEqual(len(self.real.table(self.salted).regions()), 5)
        self.assertIn(self.salted.encode(), self.served.tables())
        self.served.compact_table(self.salted)

    def test_happybase_table_life(self) -> None:
        def life(connection: Any) -> list[Any]:
            name = rig.unique("salted")
            self.addCleanup(rig.drop, name)
            steps = [
                lambda: connection.table(name).row(b"k"),
                lambda: connection.table(name).regions(),
                lambda: connection.create_table(name, {"d": {"compression": "nope"}}),
                lambda: connection.create_table(name, {"d": {}}),
                lambda: connection.create_table(name, {"d": {}}),
                lambda: connection.table(name).put(b"k", {b"nope:q": b"v"}),
                lambda: connection.enable_table(name),
                lambda: connection.delete_table(name),
                lambda: connection.disable_table(name),
                lambda: connection.disable_table(name),
                lambda: connection.is_table_enabled(name),
                lambda: connection.table(name).row(b"k"),
                lambda: connection.delete_table(name, disable=True),
                lambda: connection.delete_table(name),
            ]
            return [rig.outcome(step) for step in steps]

        self.assertEqual(life(self.served), life(self.real))

    def test_the_calls_that_happybase_does_not_make(self) -> None:
        with (
            rig.connect(Hbase.Client, rig.THRIFT1) as real,
            rig.connect(Hbase.Client, self.proxy.address) as served,
        ):
            expected = other_calls(real, self.plain.encode())
            self.assertEqual(other_calls(served, self.salted.encode()), expected)
        self.assert_stored_keys_are_encoded()

    def test_an_internal_error_of_hbase_gets_its_reason(self) -> None:
        real = self.enterContext(rig.connect(Hbase.Client, rig.THRIFT1))
        served = self.enterContext(rig.connect(Hbase.Client, self.proxy.address))
        for key, column, reason in ((b"", b"d:q", "empty"), (b"k", b"d", "qualifier")):
            batch = [ttypes.BatchMutation(key, [ttypes.Mutation(column=column, value=b"v")])]
            with self.assertRaises(TApplicationException):
                real.mutateRows(self.plain.encode(), batch, {})
            with self.assertRaisesRegex(ttypes.IllegalArgument, reason):
                served.mutateRows(self.salted.encode(), batch, {})

    def test_no_call_is_unknown(self) -> None:
        self.assertEqual(rig.unknown_calls("thrift1", Hbase), [])

    def test_happybase_on_the_other_codecs(self) -> None:
        for seed, codec in enumerate(["salt:3", "directory:3"]):
            with tempfile.NamedTemporaryFile("w", suffix=".csv") as shards:
                shards.write(f"prefix,shard\n*,1\n{seed}a,2\n{seed}b,3\n")
                shards.flush()
                flags = ["--like", self.plain, "--codec", codec]
                flags += ["--map", shards.name] if "directory" in codec else []
                name = self.enterContext(rig.table(*flags))
            calls = Calls(seed, b"%d" % seed, stamped=False)
            calls.filters = [None]  # Random salt refuses those on values.
            self.compare(self.served, calls, 80, name)
            for key, _ in self.real.table(self.plain).scan(row_prefix=calls.prefix):
                self.real.table(self.plain).delete(key)  # The shared salted table lacks it.


def other_calls(client: Any, t: bytes) -> list[Any]:
    def put(column: bytes, value: bytes = b"v") -> Any:
        return ttypes.Mutation(column=column, value=value)

    def values(cells: list[Any]) -> list[bytes]:
        return [cell.value for cell in cells]

    def drain(scanner: int) -> list[Any]:
        rows = [client.scannerGet(scanner), client.scannerGetList(scanner, 0)]
        rows += [client.scannerGetList(scanner, 3), client.scannerGetList(scanner, 3)]
        client.scannerClose(scanner)
        return [*rows, rig.outcome(lambda: client.scannerClose(scanner))]

    keys = [b"x", b"x1", b"x2", b"x3", b"x\xff", b"x\xff\xff", b"y"]
    for key in keys:
        client.mutateRowTs(t, key, [put(b"d:a"), put(b"d:"), put(b"d-e:a"), put(b"d")], 10, {})
        client.mutateRowTs(t, key, [put(b"d:a", b"w"), ttypes.Mutation(True, b"d:b")], 20, {})
    client.deleteAllTs(t, b"x1", b"d:a", 15, {})
    client.deleteAll(t, b"x1", b"d-e", {})
    client.deleteAllRowTs(t, b"x2", 15, {})
    client.deleteAllRow(t, b"x3", {})
    client.mutateRow(t, b"z", [put(b"d:b")], {})
    client.increment(ttypes.TIncrement(t, b"z", b"d:n", 2))
    client.incrementRows([ttypes.TIncrement(t, key, b"d:n", 3) for key in (b"z", b"z1")])
    return [
        client.get(t, b"x", b"d", {}),
        client.get(t, b"x", b"d:", {}),
        client.get(t, b"x3", b"d", {}),
        client.getRow(t, b"x1", {}),
        client.getRowTs(t, b"x", 20, {}),
        client.getRows(t, [*keys, b"x"], {}),
        client.getRows(t, [], {}),
        client.getRowsTs(t, keys, 11, {}),
        drain(client.scannerOpenWithPrefix(t, b"x", [], {})),
        drain(client.scannerOpenWithPrefix(t, b"x\xff", [b"d:a"], {})),
        drain(client.scannerOpenWithStop(t, b"x1", b"y", [], {})),
        drain(client.scannerOpenWithStop(t, b"x1", b"x1", [], {})),
        drain(client.scannerOpenWithStopTs(t, b"x", b"y", [b"d"], 11, {})),
        drain(client.scannerOpenTs(t, b"x2", [], 21, {})),
        drain(client.scannerOpen(t, b"x", [b"d-e:a"], {})),
        values(client.append(ttypes.TAppend(t, b"z", [b"d:c", b"d:b"], [b"1", b"2"]))),
        [client.checkAndPut(t, b"z", b"d:x", old, put(b"d:x"), {}) for old in (None, b"", b"v")],
        values(client.get(t, b"z", b"d", {})),
        client.getTableNamesWithIsTableEnabled()[t],
        client.getRegionInfo(t + b",x,99999999999999").endKey,
        client.getThriftServerType(),
        client.getClusterId(),
    ]


if __name__ == "__main__":
    unittest.main()
