"""sqlglot's column lineage for a generated warehouse. Prints its seconds, without start-up.

It is given every advantage: the files come in dependency order, each query is qualified and scoped
once, and procedures, which it cannot read, are left out. Lineage is timed on all of the files.
"""
import sys
import time
from pathlib import Path

import sqlglot
from sqlglot import exp
from sqlglot.lineage import to_node
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import build_scope
from sqlglot.schema import MappingSchema

LAYERS = ["hub", "raw", "stg", "core", "mart", "report"]
DIALECT = "postgres"


def sources(query: exp.Query, schema: MappingSchema) -> tuple[list[str], int]:
    """The query's output names, and how many base columns feed them."""
    query = qualify(query, schema=schema, dialect=DIALECT, identify=False)
    scope = build_scope(query)
    trees = (to_node(at, scope, DIALECT, trim_selects=False) for at in range(len(query.selects)))
    return query.named_selects, sum(not node.downstream for tree in trees for node in tree.walk())


def trace(folder: Path) -> int:
    layouts: dict[str, dict[str, dict[str, str]]] = {layer: {} for layer in LAYERS}
    found = 0
    for layer in LAYERS:
        # Adding to a schema empties its caches, so it is made once a layer.
        known = {name: tables for name, tables in layouts.items() if tables}
        schema = MappingSchema(known, dialect=DIALECT)
        for path in sorted((folder / layer).rglob("*.sql")):
            for statement in sqlglot.parse(path.read_text(), dialect=DIALECT):
                if statement.expression:
                    names, count = sources(statement.expression.pop(), schema)
                    found += count
                else:
                    names = [column.name for column in statement.this.expressions]
                if isinstance(statement, exp.Create):
                    layouts[layer][statement.this.find(exp.Table).name] = dict.fromkeys(names, "int")
    return found


start = time.perf_counter()
if not trace(Path(sys.argv[1])):
    sys.exit("sqlglot found no lineage")
print(time.perf_counter() - start)
