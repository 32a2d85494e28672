"""The same calls go to a plain table at HBase's Thrift2 gateway and a salted one at the proxy."""

import random
import unittest
from collections.abc import Callable
from typing import Any

import rig
from thrift.Thrift import TApplicationException

with rig.hbase_stubs("thrift2"):
    from hbase import THBaseService
    from hbase import ttypes as t

CODEC = "hash:5"
COLUMNS = [(b"d", b""), (b"d", b"a"), (b"d", b"\x80"), (b"e", b"a"), (b"e", b"b")]
FILTERS = [b"RowFilter(<, 'binary:kb1')", b"ValueFilter(>, 'binary:5')", b"PrefixFilter('k\x80')"]
Call = Callable[[Any, bytes], Any]


def descriptor(name: bytes) -> Any:
    families = [t.TColumnFamilyDescriptor(name=f, maxVersions=1000) for f in (b"d", b"e")]
    return t.TTableDescriptor(t.TTableName(qualifier=name), families)


def unstamped(result: Any) -> Any:
    return result.row, [(cell.family, cell.qualifier, cell.value) for cell in result.columnValues]


def drain(client: Any, table: bytes, scan: Any, count: int) -> list[Any]:
    scanner = client.openScanner(table, scan)
    fetches = []
    while fetch := client.getScannerRows(scanner, count):
        for piece in fetch if scan.batchSize else []:
            piece.partial = None  # HBase says only that more cells may follow.
        fetches.append(fetch)
    client.closeScanner(scanner)
    return fetches


class Calls:
    """Draws calls. Every write has its own timestamp, so that both tables hold the same cells."""

    def __init__(self, seed: int, prefix: bytes) -> None:
        self.random = random.Random(seed)
        self.prefix = prefix
        self.clock = 1000

    def key(self) -> bytes:
        tail = self.random.choice([b"", b"\x00", b"1"])
        return self.prefix + bytes([self.random.choice(b"ab\x7f\x80\xff")]) + tail

    def maybe(self, value: Any) -> Any:
        return value if self.random.random() < 0.3 else None

    def value(self) -> bytes:
        return b"%d" % self.random.randrange(10)

    def past(self) -> int:
        return self.random.randint(max(1000, self.clock - 60), self.clock)

    def put(self, key: bytes) -> Any:
        self.clock += 1
        cells = [t.TColumnValue(*c, self.value()) for c in self.random.sample(COLUMNS, 3)]
        return t.TPut(key, cells, self.clock)

    def delete(self, key: bytes) -> Any:
        column = t.TColumn(*self.random.choice(COLUMNS), self.past())
        columns = self.random.choice([None, [column], [column]])
        return t.TDelete(key, columns, self.past(), self.random.randrange(4))

    def write(self) -> Call:
        key = self.key()
        put, delete = self.put(key), self.delete(key)
        puts = [self.put(self.key()) for _ in range(4)]
        deletes = [self.delete(self.key()) for _ in range(2)]
        both = t.TRowMutations(key, [t.TMutation(put=put), t.TMutation(deleteSingle=delete)])
        column, op = self.random.choice(COLUMNS), self.random.randrange(6)
        value, old = self.value(), self.maybe(self.value())
        return self.random.choice(
            [
                lambda c, table: c.put(table, put),
                lambda c, table: c.putMultiple(table, puts),
                lambda c, table: c.deleteSingle(table, delete),
                lambda c, table: c.deleteMultiple(table, deletes),
                lambda c, table: c.mutateRow(table, both),
                lambda c, table: c.checkAndPut(table, key, *column, old, put),
                lambda c, table: c.checkAndDelete(table, key, *column, old, delete),
                lambda c, table: c.checkAndMutate(table, key, *column, op, value, both),
            ]
        )

    def selection(self) -> dict[str, Any]:
        return {
            "columns": self.maybe([t.TColumn(*self.random.choice(COLUMNS)), t.TColumn(b"e")]),
            "timeRange": self.maybe(t.TTimeRange(*sorted([self.past() - 20, self.past()]))),
            "maxVersions": self.random.randint(1, 3),
            "filterString": self.maybe(self.random.choice(FILTERS)),
        }

    def get(self) -> Any:
        limits = {"storeLimit": self.maybe(1), "storeOffset": self.maybe(1)}
        return t.TGet(self.key(), **self.selection(), **limits)

    def read(self) -> Call:
        gets = [self.get() for _ in range(4)]
        start, reverse = self.key(), self.random.random() < 0.4
        stop = self.random.choice([start, self.key(), self.prefix, self.prefix + b"\xff\xff"])
        limit = self.maybe(self.random.randint(1, 6))
        scan = t.TScan(start, stop, reversed=reverse, limit=limit, **self.selection())
        pieces = t.TScan(start, stop, reversed=reverse, limit=limit, batchSize=2)
        count = self.random.choice([1, 4, 100])
        return self.random.choice(
            [
                lambda c, table: c.get(table, gets[0]),
                lambda c, table: c.getMultiple(table, gets),
                lambda c, table: c.exists(table, t.TGet(start, existence_only=True)),
                lambda c, table: c.existsAll(table, [t.TGet(g.row, g.columns) for g in gets]),
                lambda c, table: c.getScannerResults(table, scan, count),
                lambda c, table: drain(c, table, scan, count),
                lambda c, table: drain(c, table, pieces, count),
            ]
        )


class Thrift2Test(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls) -> None:
        flags = ("--allow-admin", "--codec", f"salted_*={CODEC}")
        cls.proxy = cls.enterClassContext(rig.proxy("thrift2", *flags))
        cls.real = cls.enterClassContext(rig.connect(THBaseService.Client, rig.THRIFT2))
        cls.served = cls.enterClassContext(rig.connect(THBaseService.Client, cls.proxy.address))
        cls.plain, cls.salted = rig.unique("plain").encode(), rig.unique("salted").encode()
        for client, name in ((cls.real, cls.plain), (cls.served, cls.salted)):
            cls.addClassCleanup(rig.drop, name.decode())
            client.createTable(descriptor(name), None)

    def assert_alike(self, call: Call) -> None:
        self.assertEqual(call(self.served, self.salted), call(self.real, self.plain))

    def compare(self, served: Any, table: bytes, plain: bytes, calls: Calls, rounds: int) -> None:
        found = 0
        for index in range(rounds):
            call = calls.write() if calls.random.random() < 0.4 else calls.read()
            expected = call(self.real, plain)
            self.assertEqual(call(served, table), expected, f"call {index}")
            found += bool(expected)
        self.assertGreater(found, rounds // 5)

    def test_random_calls(self) -> None:
        self.compare(self.served, self.salted, self.plain, Calls(1, b"k"), 500)
        with rig.connect(THBaseService.Client, self.proxy.address, compact=True) as served:
            self.compare(served, self.salted, self.plain, Calls(2, b"m"), 150)

        def keys(table: bytes) -> list[bytes]:
            return [result.row for result in self.real.getScannerResults(table, t.TScan(), 1000)]

        self.assertEqual(keys(self.salted), rig.encoded(CODEC, keys(self.plain)))

    def test_a_key_that_repeats_in_a_batch_of_several_calls_gets_one_version(self) -> None:
        def put(key: bytes, value: bytes, **options: int) -> Any:
            return t.TPut(key, [t.TColumnValue(b"d", b"q", value)], **options)

        def repeat(client: Any, table: bytes, key: bytes, between: list[Any]) -> list[bytes]:
            client.putMultiple(table, [put(key, b"first"), *between, put(key, b"last")])
            get = t.TGet(key, [t.TColumn(b"d", b"q")], maxVersions=3)
            return [cell.value for cell in client.get(table, get).columnValues]

        flags = ("--family", "d", "--versions", "3", "--codec")
        plain = self.enterContext(rig.table(*flags, "none")).encode()
        salted = self.enterContext(rig.table(*flags, "hash:8")).encode()
        large = [put(b"filler%d" % row, bytes(1000)) for row in range(2000)]
        stamped = [put(b"filler", b"v", timestamp=5)]
        for gateway in rig.THRIFT2, rig.THRIFT1:
            proxy = self.enterContext(rig.proxy("thrift2", gateway=gateway))
            served = self.enterContext(rig.connect(THBaseService.Client, proxy.address))
            # The later large batches go in parts by region server.
            for turn, between in enumerate([stamped] * 5 + [large] * 11):
                key = f"{gateway}/{turn}".encode()
                expected = repeat(self.real, plain, key, between)
                self.assertEqual(expected, [b"last"])
                self.assertEqual(repeat(served, salted, key, between), expected, key)

    def test_counters_and_appends(self) -> None:
        def change(client: Any, table: bytes) -> list[Any]:
            amounts = [t.TColumnIncrement(b"e", b"n", 5), t.TColumnIncrement(b"d", b"n")]
            tail = [t.TColumnValue(b"d", b"log", b"x")]
            results = []
            for wanted in (None, False, True):
                results += [
                    client.increment(table, t.TIncrement(b"c", amounts, returnResults=wanted))
                ]
                results += [client.append(table, t.TAppend(b"c", tail, returnResults=wanted))]
            return [unstamped(result) for result in results]

        self.assert_alike(change)

    def test_failures(self) -> None:
        def fail(client: Any, table: bytes) -> list[Any]:
            put = t.TPut(b"f", [t.TColumnValue(b"d", b"q", b"v")], 5)
            steps = [
                lambda: client.get(b"no_such_table", t.TGet(b"k")),
                lambda: client.get(table, t.TGet(b"k", [t.TColumn(b"nope")])),
                lambda: client.checkAndPut(table, b"other", b"d", b"q", None, put),
                lambda: client.put(table, put),
                lambda: client.increment(
                    table, t.TIncrement(b"f", [t.TColumnIncrement(b"d", b"q")])
                ),
                lambda: client.getScannerRows(-5, 1),
                lambda: client.closeScanner(-5),
                lambda: client.getScannerResults(table, t.TScan(), 0),
                lambda: client.getMultiple(table, []),
                lambda: client.putMultiple(table, []),
            ]
            return [rig.outcome(step) for step in steps]

        self.assert_alike(fail)

    def test_refusals_name_their_cause(self) -> None:
        existence = t.TGet(b"k", existence_only=True)
        with self.assertRaises(TApplicationException):
            self.real.get(self.plain, existence)
        served, table = self.served, self.salted
        refusals = {
            "existence_only": lambda: served.get(table, existence),
            "filterBytes": lambda: served.openScanner(table, t.TScan(filterBytes=b"x")),
            "raw scan": lambda: served.openScanner(table, t.TScan(attributes={b"_raw_": b"\xff"})),
            "slow log": lambda: served.clearSlowLogResponses(set()),
            "getSlowLogResponses": lambda: served.getSlowLogResponses(set(), t.TLogQueryFilter()),
            "own tables": lambda: served.getTableNamesByPattern(".*", True),
        }
        for cause, call in refusals.items():
            with self.subTest(cause), self.assertRaisesRegex(t.TIOError, cause):
                call()

    def test_no_call_is_unknown(self) -> None:
        self.assertEqual(rig.unknown_calls("thrift2", THBaseService), [])

    def test_over_a_thrift1_gateway(self) -> None:
        proxy = self.enterContext(rig.proxy("thrift2", gateway=rig.THRIFT1))
        served = self.enterContext(rig.connect(THBaseService.Client, proxy.address))

        def use(c: Any, table: bytes) -> list[Any]:
            calls = Calls(4, b"o")
            c.putMultiple(table, [calls.put(calls.key()) for _ in range(20)])
            count = t.TIncrement(b"n", [t.TColumnIncrement(b"d", b"n", 4)])
            return [
                c.getMultiple(table, [t.TGet(calls.key()) for _ in range(9)]),
                drain(c, table, t.TScan(b"p", b"o", reversed=True), 4),
                unstamped(c.increment(table, count)),
            ]

        self.assertEqual(use(served, self.salted), use(self.real, self.plain))
        with self.assertRaisesRegex(t.TIOError, "Thrift1 gateway can't carry storeLimit"):
            served.get(self.salted, t.TGet(b"k", storeLimit=1))

    def test_a_plain_table_passes_through(self) -> None:
        name = rig.unique("plain").encode()
        self.addCleanup(rig.drop, name.decode())
        self.served.createTable(descriptor(name), [b"p\x7f"])
        self.compare(self.served, name, self.plain, Calls(3, b"p"), 100)

        def look(client: Any) -> list[Any]:
            table = t.TTableName(qualifier=name)
            return [
                client.getScannerResults(name, t.TScan(), 100),
                client.getTableDescriptor(table),
                [location.regionInfo for location in client.getAllRegionLocations(name)],
                client.getRegionLocation(name, b"q", True).regionInfo,
                [client.isTableAvailableWithSplit(table, [key]) for key in (b"p\x7f", b"x")],
            ]

        self.assertEqual(look(self.served), look(self.real))
        # The other tests compare every key of the two shared tables.
        for result in self.real.getScannerResults(self.plain, t.TScan(b"p", b"q"), 100):
            self.real.deleteSingle(self.plain, t.TDelete(result.row))

    def test_administration(self) -> None:
        space = rig.unique("space")
        flags = ("--allow-admin", "--codec", f"{space}:*={CODEC}")
        expected = self.administer(self.real, space)
        with (
            rig.proxy("thrift2", *flags) as proxy,
            rig.connect(THBaseService.Client, proxy.address) as served,
        ):
            self.assertEqual(self.administer(served, space), expected)

    def administer(self, c: Any, space: str) -> list[Any]:
        name, data = t.TTableName(space.encode(), b"t"), f"{space}:t".encode()
        missing = t.TTableName(space.encode(), b"missing")
        table = t.TTableDescriptor(name, descriptor(b"").columns)
        self.addCleanup(rig.outcome, lambda: self.real.deleteNamespace(space))
        self.addCleanup(rig.drop, data.decode())

        def modify() -> None:
            changed = c.getTableDescriptor(name)
            changed.columns[0].maxVersions = 7
            c.modifyTable(changed)

        def families() -> list[Any]:
            return [(f.name, f.maxVersions) for f in c.getTableDescriptor(name).columns]

        steps = [
            lambda: c.getTableNamesByNamespace(space),
            lambda: c.createNamespace(t.TNamespaceDescriptor(space)),
            lambda: c.modifyNamespace(t.TNamespaceDescriptor(space, {"a": "b"})),
            lambda: c.getNamespaceDescriptor(space),
            lambda: space in c.listNamespaces(),
            lambda: [d for d in c.listNamespaceDescriptors() if d.name == space],
            lambda: (c.tableExists(name), c.getAllRegionLocations(data)),
            lambda: c.isTableAvailable(name),
            lambda: c.createTable(table, None),
            lambda: c.createTable(table, None),
            lambda: c.put(data, t.TPut(b"k", [t.TColumnValue(b"d", b"q", b"v", 5)])),
            lambda: (c.tableExists(name), c.isTableEnabled(name), c.isTableAvailable(name)),
            lambda: c.getTableDescriptors([name, missing]),
            lambda: c.getTableDescriptorsByPattern(f"{space}:.*", False),
            lambda: c.getTableDescriptorsByNamespace(space),
            lambda: (c.getTableNamesByPattern(space, False), c.getTableNamesByNamespace(space)),
            lambda: c.getRegionLocation(data, b"k", False).regionInfo,
            lambda: c.disableTable(name),
            lambda: (c.isTableDisabled(name), c.isTableAvailable(name)),
            modify,
            lambda: c.addColumnFamily(name, t.TColumnFamilyDescriptor(b"f")),
            lambda: c.addColumnFamily(name, t.TColumnFamilyDescriptor(b"f")),
            lambda: c.modifyColumnFamily(name, t.TColumnFamilyDescriptor(b"f", maxVersions=2)),
            lambda: c.deleteColumnFamily(name, b"e"),
            families,
            lambda: c.enableTable(name),
            lambda: c.getScannerResults(data, t.TScan(), 9),
            lambda: c.truncateTable(name, True),
            lambda: c.deleteTable(name),
            lambda: c.disableTable(name),
            lambda: c.deleteTable(name),
            lambda: c.deleteNamespace(space),
            lambda: (c.getThriftServerType(), c.getClusterId()),
        ]
        return [rig.outcome(step) for step in steps]

    def test_a_64_mb_batch_is_ordinary(self) -> None:
        cell = [t.TColumnValue(b"d", b"q", bytes(16 << 10))]
        puts = [t.TPut(b"%05d" % number, cell) for number in range(4100)]
        with (
            rig.table("--family", "d", "--codec", CODEC) as name,
            rig.proxy("thrift2", gateway=f"{rig.THRIFT2}?timeout=5m") as proxy,
            rig.connect(THBaseService.Client, proxy.address) as client,
        ):
            client.putMultiple(name.encode(), puts)
            self.assertEqual(rig.hbsalt("count", name).strip(), "4100")
            self.assertLess(proxy.memory("VmHWM"), 200)


if __name__ == "__main__":
    unittest.main()
