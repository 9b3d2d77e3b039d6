"""A Spark cluster on loopback: a standalone master, two workers, and a Connect server on demand."""

import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from pathlib import Path

# On tables this small, compiling, planning and logging cost Spark more than they save.
_JVM = (
    "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m"
    " -XX:+UseSerialGC -Xmn192m -XX:-UsePerfData"
)
_CONFIGURATION = {
    "spark-defaults.conf": """
        spark.locality.wait 0
        spark.sql.adaptive.enabled false
        spark.sql.analyzer.singlePassResolver.enabledTentatively false
        spark.sql.artifact.isolation.enabled false
        spark.sql.codegen.factoryMode NO_CODEGEN
        spark.sql.codegen.wholeStage false
        spark.sql.constraintPropagation.enabled false
        spark.sql.lightweightPlanChangeValidation false
        spark.sql.maxPlanStringLength 0
        spark.sql.ui.explainMode simple
    """,
    "log4j2.properties": """
        rootLogger = error, console
        appender.console.type = Console
        appender.console.name = console
        appender.console.target = SYSTEM_ERR
        logger.daemons = info
        logger.daemons.name = org.apache.spark.deploy
        logger.tasks = info
        logger.tasks.name = org.apache.spark.executor.Executor
        logger.connect = info
        logger.connect.name = org.apache.spark.sql.connect.service.SparkConnectServer
    """,
    # Every scan and every task would carry these hundreds of unused settings.
    "mapred-default.xml": "<configuration/>",
    "yarn-default.xml": "<configuration/>",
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
        self.environment = {
            "SPARK_CONF_DIR": str(folder / "conf"),
            "SPARK_LOCAL_IP": "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
            "JAVA_TOOL_OPTIONS": _JVM,
            "TZ": "America/Los_Angeles",
        }

    def start(self):
        (self.folder / "conf").mkdir()
        for name, text in _CONFIGURATION.items():
            (self.folder / "conf" / name).write_text(text)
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
                env=os.environ | self.environment | own,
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
