"""dbt on a manifest that was parsed earlier. Usage: quick_dbt.py MANIFEST ARGUMENTS...

dbt parses the whole project again whenever a var changes, which is a third of a small build. Only
the source shapes this project's graph, so the tests parse once for each.
"""

import gc
import sys
from pathlib import Path

import jinja2

# dbt makes objects by the million, and looking them over for cycles is a fifth of its time.
gc.set_threshold(200_000, 50, 100)

from dbt.cli.main import dbtRunner  # noqa: E402
from dbt.contracts.graph.manifest import Manifest  # noqa: E402
from dbt.parser.manifest import extended_mashumuro_decoder  # noqa: E402

parsed, *arguments = sys.argv[1:]
templates, compile_anew = (
    jinja2.FileSystemBytecodeCache(Path(parsed).parent),
    jinja2.Environment.compile,
)


def compile_once(environment, source, *rest, **keywords):
    """dbt also compiles every template afresh in each process."""
    if not isinstance(source, str):
        return compile_anew(environment, source, *rest, **keywords)
    name = repr((type(environment), source))
    bucket = templates.get_bucket(environment, name, None, source)
    if bucket.code is None:
        bucket.code = compile_anew(environment, source, *rest, **keywords)
        templates.set_bucket(bucket)
    return bucket.code


jinja2.Environment.compile = compile_once
manifest = Manifest.from_msgpack(Path(parsed).read_bytes(), decoder=extended_mashumuro_decoder)
manifest.build_flat_graph()
result = dbtRunner(manifest=manifest).invoke([*arguments, "--log-level-file", "none"])
sys.exit(0 if result.success else 2 if result.exception else 1)
