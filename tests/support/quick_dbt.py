"""dbt on a manifest that was parsed earlier. Usage: quick_dbt.py MANIFEST ARGUMENTS...

Most of a small build is dbt importing, parsing the project and compiling its templates. Only the
source shapes this project's graph, so the tests do each of those once, and fork for every build.
"""

import gc
import os
import sys
from pathlib import Path

import jinja2
from dbt.cli.main import dbtRunner
from dbt.contracts.graph.manifest import Manifest
from dbt.parser.manifest import extended_mashumuro_decoder

# Two tests run at once, so a second thread would only wait for its turn.
QUIETLY = ["--log-level-file", "none", "--threads", "1"]
PRELOADED = [
    *("dbt.cli.main", "dbt.task.build", "dbt.adapters.duckdb", "pyarrow.parquet"),
    *("early_warning.files", "early_warning.training.fit", "early_warning.scoring.score"),
]


def run(parsed, *arguments):
    gc.freeze()
    gc.set_threshold(200_000, 50, 100)
    templates = jinja2.FileSystemBytecodeCache(Path(parsed).parent)
    compile_anew, compiled = jinja2.Environment.compile, {}

    def compile_once(environment, source, *rest, **keywords):
        if not isinstance(source, str):
            return compile_anew(environment, source, *rest, **keywords)
        name = repr((type(environment), source))
        if name not in compiled:
            bucket = templates.get_bucket(environment, name, None, source)
            if bucket.code is None:
                bucket.code = compile_anew(environment, source, *rest, **keywords)
                templates.set_bucket(bucket)
            compiled[name] = bucket.code
        return compiled[name]

    jinja2.Environment.compile = compile_once
    manifest = Manifest.from_msgpack(Path(parsed).read_bytes(), decoder=extended_mashumuro_decoder)
    manifest.build_flat_graph()
    result = dbtRunner(manifest=manifest).invoke([*arguments, *QUIETLY])
    return 0 if result.success else 2 if result.exception else 1


def run_forked(arguments, *, folder, environment, output):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with Path(output).open("w") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    sys.exit(run(*arguments))


if __name__ == "__main__":
    sys.exit(run(*sys.argv[1:]))
