package dev.lineage.parse;

import dev.lineage.ir.Identifier;
import dev.lineage.ir.Query;
import java.util.ArrayList;
import java.util.List;

/** The list after WITH. */
final class Ctes extends Rules {

  Ctes(Parser parser) {
    super(parser);
  }

  Query.Ctes ctes() {
    expect("WITH");
    boolean recursive = !ahead(1, "AS") && accept("RECURSIVE");
    List<Query.Cte> ctes = new ArrayList<>();
    do {
      if (at("XMLNAMESPACES", "(")) {
        advance(1);
        skip();
      } else if (atRoutine()) {
        routines();
      } else if (!at("SELECT")) {
        recursive |= parser.names.isName(1) && !ahead(1, "AS") && accept("RECURSIVE");
        ctes.add(cte());
      }
    } while (accept(",") || (key(-1).equals(";") && parser.names.atName()));
    return new Query.Ctes(recursive, ctes);
  }

  private boolean atRoutine() {
    return ((at("FUNCTION") || at("PROCEDURE")) && parser.names.isName(1) && !ahead(1, "AS"))
        || (ahead(1, "AS") && ahead(2, "PROCEDURE"));
  }

  /** The routines that a WITH declares become statements before its own. */
  private void routines() {
    while (atRoutine()) {
      parser.statements.precede(parser.statements.guarded(parser.routines::inline));
      accept(";");
    }
  }

  private Query.Cte cte() {
    Identifier name = parser.names.identifier();
    boolean listed = at("(") && !parser.queries.atQuery();
    List<Identifier> columns = listed ? parser.names.identifiers() : List.of();
    if (accept("USING", "KEY")) {
      skip();
    }
    if (accept("MAX", "RECURSION", "LEVEL")) {
      next();
    }
    if (!at("(")) {
      expect("AS");
    }
    accept("NOT");
    accept("MATERIALIZED");
    Query query = parser.queries.bracketed();
    while ((at("SEARCH") && ahead(2, "FIRST")) || (at("CYCLE") && parser.names.isName(1))) {
      searchOrCycle();
    }
    return new Query.Cte(name, columns, query);
  }

  private void searchOrCycle() {
    while (!accept("SET")) {
      skip();
    }
    next();
    while (accept("TO") || accept("DEFAULT") || accept("USING")) {
      parser.primaries.primary();
    }
  }
}
