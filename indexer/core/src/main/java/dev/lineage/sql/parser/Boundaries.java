package dev.lineage.sql.parser;

import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.lexer.TokenKind;
import java.util.Set;

/** Where statements end: those that are passed over, and those that could not be read. */
final class Boundaries extends Rules {
  private static final Set<String> REFERENTIAL = words("CASCADE NO SET RESTRICT");
  private static final Set<String> CONTINUES = words(", . FOR WITH THEN OF AFTER GRANT OR");
  private static final Set<String> BEFORE_QUERY = words("UNION ALL EXCEPT INTERSECT AS (");
  private static final Set<String> BEFORE_OWN_SELECT =
      words("AS FOR , ( GRANT REVOKE RETURN CHOICES");
  private static final Set<String> BEFORE_STATEMENT =
      words("; THEN ELSE BEGIN LOOP DO : >> REPEAT");
  private static final Set<String> ROUTINES = words("PROC PROCEDURE FUNCTION TRIGGER PACKAGE");
  private static final Set<String> CREATED =
      words(
          "OR TABLE VIEW TEMP TEMPORARY MATERIALIZED FUNCTION PROCEDURE INDEX EXTERNAL VOLATILE MULTISET");

  /** The statement that a client ends with its line. */
  private int lineStatement = -1;

  Boundaries(Parser parser) {
    super(parser);
  }

  void endsWithLine() {
    lineStatement = parser.statementStart;
  }

  boolean atStatementEnd() {
    if (atTerminator()) {
      return true;
    }
    if (has(Syntax.TRANSACT_SQL)) {
      return atTransactStatement();
    }
    if (parser.procedural && (at("END") || at(")"))) {
      return true;
    }
    return (lineStatement == parser.statementStart || atUnmistakableStatement())
        && tokens.startsLine(position());
  }

  /** A forgotten semicolon costs nothing where the next line can only open a statement. */
  private boolean atUnmistakableStatement() {
    return switch (key()) {
      case "CREATE" -> CREATED.contains(key(1));
      case "INSERT" -> ahead(1, "INTO") || ahead(1, "OVERWRITE");
      case "DROP", "ALTER", "TRUNCATE" -> ahead(1, "TABLE") || ahead(1, "VIEW");
      case "MERGE" -> ahead(1, "INTO");
      case "DECLARE" -> true;
      case "DELETE" -> ahead(1, "FROM");
      case "UPDATE" ->
          !key(-1).equals("ON") && (ahead(2, "SET") || ahead(2, ".") || ahead(3, "SET"));
      case "SELECT" -> !BEFORE_OWN_SELECT.contains(key(-1));
      case "WITH" -> ahead(2, "AS") && ahead(3, "(") && !BEFORE_OWN_SELECT.contains(key(-1));
      default -> false;
    };
  }

  /** Whether the next token opens a statement of T-SQL, or closes a block. */
  boolean atTransactStatement() {
    String key = key();
    if (!Keywords.TRANSACT_STATEMENT.contains(key)) {
      return kind() == TokenKind.WORD && atUnreservedStatement(key);
    }
    String before = key(-1);
    if (CONTINUES.contains(before)) {
      return false;
    }
    return switch (key) {
      case "DELETE", "UPDATE" -> !(before.equals("ON") && REFERENTIAL.contains(key(1)));
      case "SET" ->
          !before.equals("DELETE")
              && !before.equals("UPDATE")
              && !ahead(1, "(")
              && !before.equals("CHARACTER");
      case "IF" ->
          !(ahead(1, "EXISTS") && !ahead(2, "("))
              && !(ahead(2, "EXISTS") && !ahead(3, "(") && ahead(1, "NOT"));
      case "MERGE" -> !ahead(1, "JOIN") && !ahead(1, "RANGE");
      case "END" -> !key(-3).equals("ALWAYS");
      case "ROLLBACK" -> !ahead(1, "IMMEDIATE");
      default -> true;
    };
  }

  private boolean atUnreservedStatement(String key) {
    boolean opens =
        switch (key) {
          case "SEND" -> ahead(1, "ON") && ahead(2, "CONVERSATION");
          case "RENAME" -> ahead(1, "OBJECT");
          case "RECEIVE" -> ahead(1, "TOP");
          case "THROW" -> !ahead(1, ",") && !ahead(1, "FROM");
          case "ENABLE", "DISABLE" ->
              ahead(1, "TRIGGER")
                  && !parser.tokens.lexeme(parser.statementStart).key().equals("ALTER");
          case "WITH" ->
              (ahead(2, "AS") && ahead(3, "("))
                  || (ahead(2, "(") && keyAfterBrackets(2).equals("AS") && !ahead(1, "EXECUTE"));
          default -> ahead(1, ":") && glued(1);
        };
    return opens && (key.equals("WITH") || tokens.startsLine(position()));
  }

  /** Passes over the rest of a statement that holds nothing more of interest. */
  void skipRest() {
    while (!atStatementEnd()) {
      if (at("CASE")) {
        expr();
      } else {
        skip();
      }
    }
  }

  /** Passes over all that comes before the terminator, though it may look like a statement. */
  void skipToTerminator() {
    while (!atTerminator()) {
      advance(1);
    }
  }

  /** In T-SQL, ALTER ... SET or DROP is one statement, though each word could open another. */
  void skipAlteration() {
    boolean verbSeen = false;
    while (!atStatementEnd()
        || (!verbSeen && (at("SET") || at("DROP") || at("ALTER")) && !atStatementOfItsOwn())) {
      verbSeen |=
          at("SET") || at("DROP") || at("ADD") || at("ALTER") || at("REBUILD") || at("WITH");
      skip();
    }
  }

  private boolean atStatementOfItsOwn() {
    return kind(1) == TokenKind.VARIABLE
        || ahead(1, "TABLE")
        || ahead(1, "VIEW")
        || ROUTINES.contains(key(1));
  }

  /** Passes over a unit of code whose semicolons end nothing. */
  void skipUnit() {
    while (!atBatchEnd() && !(at("CREATE") && tokens.startsLine(position()))) {
      advance(1);
    }
  }

  boolean atRoutine(int index) {
    String verb = keyAt(index);
    if (!verb.equals("CREATE") && !(verb.equals("ALTER") && has(Syntax.TRANSACT_SQL))) {
      return false;
    }
    int kind = index + (keyAt(index + 1).equals("OR") ? 3 : 1);
    return ROUTINES.contains(keyAt(kind))
        || (has(Syntax.TRANSACT_SQL) && keyAt(kind).equals("VIEW"));
  }

  boolean batchEndsBeforeNextRoutine() {
    int index = position();
    while (index < tokens.size() && !atRoutine(index)) {
      if (tokens.lexeme(index++).kind() == TokenKind.BATCH_END) {
        return true;
      }
    }
    return false;
  }

  /** Moves past a statement that failed at the current token. */
  void recover(int start, boolean compound) {
    int failure = position();
    parser.position = start;
    if (compound) {
      skipCompound(start);
    } else if (has(Syntax.TRANSACT_SQL)) {
      skipTransact(start, failure);
    } else {
      do {
        advance(1);
      } while (!atTerminator() && !(position() >= failure && at("CREATE") && atStatementEnd()));
    }
  }

  /** Moves to the word that ends the header of a branch or loop. */
  void recoverHeader(int start, Set<String> ends) {
    int failure = position();
    parser.position = start;
    int cases = 0;
    while (!atTerminator()) {
      boolean ended = ends.isEmpty() ? atTransactStatement() && position() >= failure : at(ends);
      if (ended && cases <= 0) {
        return;
      }
      cases += at("CASE") ? 1 : at("END") ? -1 : 0;
      parser.position = Math.max(position(), tokens.closer(position())) + 1;
    }
  }

  private void skipCompound(int start) {
    boolean routine = keyAt(start).equals("CREATE") || keyAt(start).equals("ALTER");
    if (routine && (has(Syntax.TRANSACT_SQL) || has(Syntax.PL_SQL))) {
      do {
        advance(1);
      } while (!atBatchEnd() && !atRoutine(position()));
      return;
    }
    boolean declarationsFirst = ROUTINES.contains(keyAt(start)) || keyAt(start).equals("DECLARE");
    int depth = 0;
    do {
      declarationsFirst &= !at("BEGIN");
      depth += at("END") ? -1 : opensCompound(start) ? 1 : 0;
      advance(1);
    } while (!atBatchEnd() && (depth > 0 || declarationsFirst || !at(";")));
  }

  private boolean opensCompound(int start) {
    if (key(-1).equals("END")) {
      return false;
    }
    boolean transact = has(Syntax.TRANSACT_SQL);
    return switch (key()) {
      case "BEGIN" -> parser.blocks.opensBlock(position());
      case "CASE" -> true;
      case "LOOP" -> !transact;
      case "DO" -> !ahead(1, "NOTHING") && !ahead(2, "SET") && !ahead(1, "BEGIN");
      case "IF", "REPEAT" ->
          !transact && (position() == start || BEFORE_STATEMENT.contains(key(-1)));
      default -> false;
    };
  }

  /** With no terminator to go by, the statement ends at the first opener that is not its own. */
  private void skipTransact(int start, int failure) {
    String verb = key();
    boolean partDue = verb.equals("INSERT") || verb.equals("UPDATE") || verb.equals("WITH");
    int cases = 0;
    do {
      cases += at("CASE") ? 1 : at("END") && cases > 0 ? -1 : 0;
      partDue &= !at("VALUES");
      parser.position = Math.max(position(), tokens.closer(position())) + 1;
      if (!atTransactStatement()
          || (cases > 0 && (at("ELSE") || at("END")))
          || (at("FETCH") && key(-1).startsWith("ROW"))) {
        continue;
      }
      if (partDue && isPartOf(verb)) {
        verb = key();
        partDue = verb.equals("INSERT") || verb.equals("UPDATE");
      } else if (position() >= failure
          && position() > start
          && !(at("SELECT") && BEFORE_QUERY.contains(key(-1)))) {
        return;
      }
    } while (!atTerminator());
  }

  private boolean isPartOf(String verb) {
    return switch (verb) {
      case "INSERT" -> at("SELECT") || at("EXEC") || at("EXECUTE");
      case "UPDATE" -> at("SET");
      default -> at("SELECT") || parser.queries.atModification();
    };
  }
}
