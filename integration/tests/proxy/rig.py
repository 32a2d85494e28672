"""What the proxy's tests share. The environment names the gateways and the built programs."""

import os
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from thrift.protocol import TBinaryProtocol, TCompactProtocol
from thrift.Thrift import TApplicationException
from thrift.transport import TSocket, TTransport

ROOT = Path(__file__).resolve().parents[3]
PROGRAMS = Path(os.environ.get("HBSALT_PROGRAMS", ROOT / "build/bin"))
THRIFT1 = os.environ.get("HBSALT_THRIFT1_URL", "localhost:9091")
THRIFT2 = os.environ.get("HBSALT_URL", "localhost:9090")
NO_HTTP_PROXY = urllib.request.ProxyHandler({})


def unique(stem: str) -> str:
    return f"{stem}_{secrets.token_hex(4)}"


def host_and_port(address: str) -> tuple[str, int]:
    host, port = address.rsplit(":", 1)
    return host, int(port)


def hbsalt(*words: str) -> str:
    return subprocess.check_output([PROGRAMS / "hbsalt", *words, "--url", THRIFT2], text=True)


def drop(table: str) -> None:
    if table in hbsalt("list").split():
        hbsalt("drop", table, "--yes")


@contextmanager
def table(*flags: str) -> Iterator[str]:
    name = unique("proxy")
    hbsalt("create", name, *flags)
    try:
        yield name
    finally:
        drop(name)


@dataclass
class Proxy:
    process: "subprocess.Popen[str]"
    address: str
    metrics_url: str

    def metric(self, name: str) -> float:
        """The sum over its labels."""
        with urllib.request.build_opener(NO_HTTP_PROXY).open(self.metrics_url) as page:
            lines = page.read().decode().splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(name + "{"))

    def memory(self, field: str = "VmRSS") -> int:
        """In MiB."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) // 1024

    def stop(self) -> int:
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(timeout=120)


@contextmanager
def proxy(api: str, *flags: str, gateway: str = THRIFT2) -> Iterator[Proxy]:
    command = [PROGRAMS / "hbsalt", "proxy", "--url", gateway, "--listen", "127.0.0.1:0"]
    command += ["--metrics", "127.0.0.1:0"]
    with subprocess.Popen(
        [*command, "--api", api, *flags], stdout=subprocess.PIPE, text=True
    ) as it:
        assert it.stdout
        running = Proxy(it, it.stdout.readline().split()[-1], it.stdout.readline().split()[-1])
        try:
            yield running
        finally:
            status = running.stop()
        assert status == 0, f"the proxy exited with {status}"


@contextmanager
def hbase_stubs(api: str) -> Iterator[None]:
    """Makes the package `hbase` that of HBase's own IDL. A process can import only one."""
    with tempfile.TemporaryDirectory() as folder:
        unpack = ROOT / "integration/tests/idl/hbase_idl.py"
        subprocess.run([sys.executable, unpack, folder], check=True)
        idl = f"{folder}/hbase_{api}.thrift"
        subprocess.run(["thrift", "-nowarn", "--gen", "py", "-out", folder, idl], check=True)
        sys.path.insert(0, folder)
        yield


@contextmanager
def connect(client: Callable[[Any], Any], address: str, compact: bool = False) -> Iterator[Any]:
    """A generated client: binary and unframed, or compact and framed."""
    connection = TSocket.TSocket(*host_and_port(address), socket_family=socket.AF_INET)
    if compact:
        transport = TTransport.TFramedTransport(connection)
        protocol = TCompactProtocol.TCompactProtocol(transport)
    else:
        transport = TTransport.TBufferedTransport(connection)
        protocol = TBinaryProtocol.TBinaryProtocol(transport)
    transport.open()
    try:
        yield client(protocol)
    finally:
        transport.close()


def outcome(call: Callable[[], Any]) -> Any:
    """What the call returns, or the name of the declared exception that it raises."""
    try:
        return call()
    except Exception as error:
        if not hasattr(error, "thrift_spec"):
            raise
        return type(error).__name__


def unknown_calls(api: str, service: Any) -> list[str]:
    """The methods of a generated service that the proxy has never heard of."""
    names = [name for name in vars(service.Iface) if not name.startswith("_")]
    assert len(names) > 40
    unknown = []
    with proxy(api, "--read-only", gateway="mem://") as running:
        for name in names:
            with connect(service.Client, running.address) as client:
                call = getattr(client, name)
                try:
                    outcome(partial(call, *[None] * (call.__code__.co_argcount - 1)))
                except TApplicationException as error:
                    if error.type == TApplicationException.UNKNOWN_METHOD:
                        unknown.append(name)
    return unknown


def encoded(codec: str, keys: list[bytes]) -> list[bytes]:
    """The stored keys, in order."""
    typed = ["".join(f"\\x{byte:02X}" for byte in key) for key in keys]
    lines = hbsalt("encode", "--codec", codec, *typed).splitlines()
    return sorted(line.encode().decode("unicode_escape").encode("latin-1") for line in lines)
