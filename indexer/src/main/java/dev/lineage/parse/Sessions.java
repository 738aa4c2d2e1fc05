package dev.lineage.parse;

import dev.lineage.dialect.Syntax;
import dev.lineage.ir.Action;
import dev.lineage.ir.Identifier;
import dev.lineage.ir.Name;
import dev.lineage.script.TokenKind;
import dev.lineage.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** USE and SET: the current schema, variables, and options that bear on nothing. */
final class Sessions extends Rules {
  private static final Set<String> NOT_NAMESPACES = words("ROLE WAREHOUSE SECONDARY");
  private static final Set<String> SCOPES = words("SESSION LOCAL GLOBAL PERSIST");

  Sessions(Parser parser) {
    super(parser);
  }

  Action use() {
    String verb = next();
    boolean qualified =
        parser.names.isName(1)
            || kind(1) == TokenKind.STRING
            || kind(1) == TokenKind.VARIABLE
            || ahead(1, ":");
    if (at(NOT_NAMESPACES) && qualified && !has(Syntax.TRANSACT_SQL)) {
      return parser.dispatch.skipped(verb + " " + key());
    }
    boolean schema = has(Syntax.USE_NAMES_SCHEMA);
    if (qualified && !has(Syntax.TRANSACT_SQL)) {
      if (accept("CATALOG")) {
        schema = false;
      } else if (accept("DATABASE")) {
        schema &= !has(Syntax.MIXED_STYLES);
      } else {
        schema |= accept("SCHEMA") || accept("NAMESPACE");
      }
    }
    return chosen(parser.names.object(), schema);
  }

  private static Action chosen(Name name, boolean schema) {
    if (name.size() > 1) {
      return new Action.Use(name.parts().get(name.size() - 2), List.of(name.last()));
    }
    return schema ? new Action.Use(null, name.parts()) : new Action.Use(name.last(), List.of());
  }

  Action alterSession() {
    advance(1);
    if (accept("SET", "CURRENT_SCHEMA", "=")) {
      Action use = chosen(parser.names.object(), true);
      parser.boundaries.skipRest();
      return use;
    }
    return parser.dispatch.skipped("ALTER SESSION");
  }

  Action set() {
    int start = position();
    advance(1);
    if (atAssignment()) {
      return parser.declarations.assignments();
    }
    if (at(SCOPES) && kind(1) == TokenKind.WORD) {
      advance(1);
    }
    if (peek(0).text().equalsIgnoreCase("@@dataset_id") && kind(2) == TokenKind.STRING) {
      advance(2);
      return chosen(parser.names.object(), true);
    }
    if (accept("SEARCH_PATH") || (!has(Syntax.TRANSACT_SQL) && accept("SCHEMA"))) {
      return searchPath();
    }
    if ((at("DATABASE") || at("CATALOG")) && !ahead(1, "=") && !ahead(1, ".")) {
      boolean schema = next().equals("DATABASE");
      return chosen(parser.names.object(), schema);
    }
    if (has(Syntax.SQLPLUS_COMMANDS) && !parser.procedural && !at("TRANSACTION") && !at("ROLE")) {
      parser.position = start;
      return parser.dispatch.skippedLine();
    }
    return parser.dispatch.skipped("SET");
  }

  private boolean atAssignment() {
    if (kind() == TokenKind.VARIABLE) {
      return !peek(0).text().startsWith("@@");
    }
    if ((at("VAR") || at("VARIABLE")) && !ahead(1, "=")) {
      return advance(1);
    }
    boolean assigns =
        ahead(1, "=") || ahead(1, ":=") || at("(") || at(":") || (ahead(1, ".") && ahead(3, "="));
    boolean inBody =
        parser.procedural
            && !has(Syntax.TRANSACT_SQL)
            && (!has(Syntax.DECLARE_SECTIONS) || has(Syntax.MIXED_STYLES));
    return (assigns && (has(Syntax.SET_ASSIGNS) || inBody)) || at("@");
  }

  private Action searchPath() {
    if (!accept("TO")) {
      accept("=");
    }
    List<Identifier> schemas = new ArrayList<>();
    do {
      if (kind() == TokenKind.STRING) {
        Span span = span(position());
        for (String schema : string().split(",", -1)) {
          schemas.add(parser.names.inText(schema, span).last());
        }
      } else if (!accept("DEFAULT") && !accept("FROM", "CURRENT")) {
        schemas.add(parser.names.object().last());
      }
    } while (accept(","));
    schemas.removeIf(
        schema -> Set.of("", "$user", "pg_catalog", "pg_temp").contains(schema.lower()));
    return schemas.isEmpty() ? new Action.Skipped("SET") : new Action.Use(null, schemas);
  }
}
