"""The servers of tools/catalog-trial, and the proxy that records what is asked of them. All listen on loopback."""

import re
import socket
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

LOOPBACK = "127.0.0.1"
SOURCES = Path(__file__).resolve().parent.parent / "catalog-servers"
JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


class Servers(ExitStack):
    """Starts each server in the working folder, and stops them all at the end."""

    def start(self, name: str, command: list[str], is_ready: Callable[[], bool]) -> None:
        log = self.enter_context(open(f"{name}.log", "w"))
        process = self.enter_context(subprocess.Popen(command, stdout=log, stderr=log, stdin=subprocess.DEVNULL))
        self.callback(process.terminate)
        deadline = time.monotonic() + 600
        while not is_ready():
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{name} did not start: see {name}.log")
            time.sleep(0.3)

    def metastore(self, name: str, more: dict[str, str]) -> int:
        port = free_port()
        settings = {
            "metastore.thrift.bind.host": LOOPBACK,
            "metastore.warehouse.dir": Path("warehouse").resolve().as_uri(),
            "javax.jdo.option.ConnectionURL": f"jdbc:derby:memory:{name};create=true",
            "datanucleus.schema.autoCreateAll": "true",
            "metastore.schema.verification": "false",
            "metastore.try.direct.sql": "false",
            "metastore.expression.proxy": "org.apache.hadoop.hive.metastore.DefaultPartitionExpressionProxy",
            "metastore.metadata.transformer.class": " ",
            "metastore.task.threads.always": "org.apache.hadoop.hive.metastore.events.EventCleanerTask",
            "metastore.housekeeping.threads.on": "false",
            **more,
        }
        Path(name).mkdir()
        for file in "metastore-site.xml", "core-site.xml":
            pairs = "".join(f"<property><name>{k}</name><value>{v}</value></property>" for k, v in settings.items())
            Path(name, file).write_text(f"<configuration>{pairs}</configuration>")
        class_path = f"{name}:{Path('metastore.classpath').read_text()}"
        main = "org.apache.hadoop.hive.metastore.HiveMetaStore"
        options = ["--add-opens=java.base/java.net=ALL-UNNAMED", "-Djava.security.krb5.conf=kdc/krb5.conf"]
        self.start(name, [*JAVA, *options, "-cp", class_path, main, "-p", str(port)], lambda: listens(port))
        return port

    def kerberized_metastore(self) -> int:
        Path("kdc").mkdir()
        command = [*JAVA, "-cp", Path("metastore.classpath").read_text(), str(SOURCES / "Kdc.java")]
        self.start("kdc", [*command, str(free_port()), "kdc"], Path("kdc/krb5.conf").exists)
        return self.metastore(
            "kerberized",
            {
                "hadoop.security.authentication": "kerberos",
                "hadoop.rpc.protection": "privacy",
                "metastore.sasl.enabled": "true",
                "metastore.kerberos.principal": "hive/localhost@EXAMPLE.COM",
                "metastore.kerberos.keytab.file": str(Path("kdc/all.keytab").resolve()),
                "hadoop.proxyuser.hive.hosts": "*",
                "hadoop.proxyuser.hive.groups": "*",
            },
        )

    def rest(self) -> int:
        port = free_port()
        command = [*JAVA, "-cp", Path("rest.classpath").read_text(), str(SOURCES / "RestServer.java")]
        self.start("rest", [*command, str(port), str(Path("rest").resolve())], lambda: listens(port))
        return port

    def glue(self) -> int:
        port = free_port()
        self.start("glue", ["moto_server", "-H", LOOPBACK, "-p", str(port)], lambda: listens(port))
        return port


class RecordingProxy:
    """Passes connections on to a server, and keeps every byte that the clients send."""

    def __init__(self, server: int) -> None:
        self.server = server
        self.listener = socket.create_server((LOOPBACK, 0))
        self.port = self.listener.getsockname()[1]
        self.sent: list[bytearray] = []
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self) -> None:
        while True:
            client, _ = self.listener.accept()
            server = socket.create_connection((LOOPBACK, self.server))
            self.sent.append(bytearray())
            threading.Thread(target=self.copy, args=(client, server, self.sent[-1]), daemon=True).start()
            threading.Thread(target=self.copy, args=(server, client, bytearray()), daemon=True).start()

    @staticmethod
    def copy(source: socket.socket, target: socket.socket, record: bytearray) -> None:
        with suppress(OSError):
            while chunk := source.recv(65536):
                record.extend(chunk)
                target.sendall(chunk)
            target.shutdown(socket.SHUT_WR)

    def calls(self, pattern: bytes) -> list[str]:
        return [call.decode() for connection in self.sent for call in re.findall(pattern, bytes(connection))]
