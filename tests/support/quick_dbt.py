"""dbt on a manifest that was parsed earlier. Usage: quick_dbt.py MANIFEST ARGUMENTS...

dbt parses the whole project again whenever a var changes, which is a third of a small build. Only
the source shapes this project's graph, so the tests parse once for each.
"""

import gc
import sys
from pathlib import Path

# dbt makes objects by the million, and looking them over for cycles is a fifth of its time.
gc.set_threshold(200_000, 50, 100)

from dbt.cli.main import dbtRunner  # noqa: E402
from dbt.contracts.graph.manifest import Manifest  # noqa: E402
from dbt.parser.manifest import extended_mashumuro_decoder  # noqa: E402

parsed, *arguments = sys.argv[1:]
manifest = Manifest.from_msgpack(Path(parsed).read_bytes(), decoder=extended_mashumuro_decoder)
manifest.build_flat_graph()
result = dbtRunner(manifest=manifest).invoke([*arguments, "--log-level-file", "none"])
sys.exit(0 if result.success else 2 if result.exception else 1)
