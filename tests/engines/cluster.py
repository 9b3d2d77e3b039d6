"""A Spark cluster on loopback: a standalone master, two workers, and a Connect server on demand."""

import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path

# On tables this small, compiling and planning cost Spark more than they save.
_QUICK = {
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.constraintPropagation.enabled": "false",
    "spark.sql.maxPlanStringLength": "0",
    "spark.sql.ui.explainMode": "simple",
    "spark.locality.wait": "0",
}
_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:ReservedCodeCacheSize=256m"]
ENVIRONMENT = {
    "SPARK_LOCAL_IP": "127.0.0.1",
    "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
    "JAVA_TOOL_OPTIONS": " ".join([*_JVM, *(f"-D{key}={value}" for key, value in _QUICK.items())]),
    "TZ": "America/Los_Angeles",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster(ExitStack):
    """Every process that it starts is stopped when it is left."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.port = folder, free_port()
        self.master = f"spark://127.0.0.1:{self.port}"
        self.workers = [folder / "worker_1", folder / "worker_2"]

    def start(self):
        place = ["--host", "127.0.0.1", "--webui-port", "0"]
        master = ["org.apache.spark.deploy.master.Master", *place, "--port", str(self.port)]
        self.enter_context(self._running("master", master, until="I have been elected leader"))
        for folder in self.workers:
            worker = ["org.apache.spark.deploy.worker.Worker", *place, "--work-dir", folder]
            worker += ["--cores", "1", "--memory", "1g", self.master]
            self.enter_context(self._running(folder.name, worker, until="Successfully registered"))

    @contextmanager
    def connect_server(self, settings):
        """Its address. `settings` are what an administrator would give it."""
        port = free_port()
        settings = {
            "spark.master": self.master,
            "spark.driver.memory": "2g",
            "spark.ui.enabled": "false",
            "spark.sql.shuffle.partitions": "1",
            "spark.sql.catalogImplementation": "hive",
            "spark.connect.grpc.binding.address": "127.0.0.1",
            "spark.connect.grpc.binding.port": port,
            **settings,
        }
        server = ["org.apache.spark.deploy.SparkSubmit"]
        server += [word for key, value in settings.items() for word in ("-c", f"{key}={value}")]
        server += ["--class", "org.apache.spark.sql.connect.service.SparkConnectServer"]
        with self._running("connect", [*server, "spark-internal"], until="Connect server started"):
            yield f"sc://127.0.0.1:{port}"

    def finished_tasks(self):
        """How many tasks each worker has run."""
        return [
            sum(log.read_text().count("Finished task") for log in folder.glob("*/*/stderr"))
            for folder in self.workers
        ]

    @contextmanager
    def _running(self, name, arguments, *, until):
        home, log = Path(find_spec("pyspark").origin).parent, self.folder / f"{name}.log"
        own = {
            "SPARK_HOME": str(home),
            "SPARK_SCALA_VERSION": "2.13",
            "SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false",
        }
        with log.open("w") as output:
            process = subprocess.Popen(
                [home / "bin" / "spark-class", *arguments],
                cwd=self.folder,
                env=os.environ | ENVIRONMENT | own,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        try:
            deadline = time.monotonic() + 300
            while until not in log.read_text():
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield
        finally:
            # A worker's executors are in its process group.
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)
            process.wait()
