package dev.lineage.sql.parser;

import dev.lineage.model.AssetKind;
import dev.lineage.model.RoutineKind;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.dialect.Vocabulary;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Control;
import dev.lineage.sql.ir.Definition;
import dev.lineage.sql.ir.Query;
import dev.lineage.sql.ir.Source;
import dev.lineage.sql.lexer.TokenKind;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells each kind of statement by its first words, and hands it to its rules. */
final class StatementDispatch extends Rules {
  /** The first words of statements that cannot carry lineage. */
  private static final Set<String> WITHOUT_LINEAGE =
      words(
          """
          ABORT ADD ANALYZE ANALYSE ASSOCIATE ATTACH AWAIT BACKUP BINLOG BT CANCEL CHANGE CHECK CHECKPOINT
          CHECKSUM CLEAR CLOSE CLUSTER COLLECT COMMIT CONVERT DBCC DEALLOCATE DESC DESCRIBE DETACH
          DIAGNOSTIC DISABLE DISASSOCIATE DISCARD DFS ECHO ENABLE ET FLASHBACK FLUSH FORCE FSCK GENERATE
          GET HELP INSTALL KILL LIST LISTEN LOAD LOCK LOGOFF LOGON LS MOVE MSCK NOTIFY NULL OPTIMIZE PRAGMA PURGE
          PUT READTEXT REASSIGN RECONFIGURE REFRESH REINDEX RELEASE REMOVE REORG REPAIR RESET RESIGNAL
          RESTORE REVERT RM ROLLBACK SAVE SAVEPOINT SECURITY SEND RECEIVE SETUSER SHOW SHUTDOWN SIGNAL START STOP SYNC
          UNCACHE UNDROP UNINSTALL UNLISTEN UNLOCK UNSET VACUUM WAITFOR XA""");

  private static final Set<String> EXPLAIN_OPTIONS = words("ANALYZE ANALYSE VERBOSE");
  private static final Set<String> MAY_WRITE = words("INSERT UPDATE DELETE MERGE CREATE WITH");
  private static final Set<String> TEMPORAL = words("VALIDTIME TRANSACTIONTIME NONTEMPORAL");

  /** SQL*Plus ends these with their line. */
  private static final Set<String> SQLPLUS =
      words(
          """
          DEFINE DEF UNDEFINE UNDEF COLUMN COL SHOW SHO EXIT QUIT CONNECT CONN DISCONNECT VARIABLE VAR
          PRINT DESC DESCRIBE TTITLE BTITLE BREAK COMPUTE CLEAR TIMING START""");

  /** In PL/SQL any other word that opens a statement is the name of a procedure. */
  private static final Set<String> PL_SQL =
      words(
          """
          BEGIN CALL CASE CLOSE COMMIT CONTINUE DECLARE DELETE END EXECUTE EXIT FETCH FOR FORALL GOTO IF
          INSERT LOCK LOOP MERGE NULL OPEN PIPE PRAGMA RAISE RETURN ROLLBACK SAVEPOINT SET UPDATE WHILE
          CREATE DROP ALTER TRUNCATE GRANT""");

  StatementDispatch(Parser parser) {
    super(parser);
  }

  Action action() {
    Action choice = parser.sessions.choice();
    if (choice != null) {
      return choice;
    }
    if (kind() == TokenKind.COMMAND) {
      return command();
    }
    String label = label();
    Action action = unlabelled();
    if (label != null && action instanceof Control.Loop loop) {
      return loop.with(loop.body(), label);
    }
    return label != null && action instanceof Control.Block block
        ? new Control.Block(block.body(), block.handlers(), label)
        : action;
  }

  private Action unlabelled() {
    if (parser.declarations.atAssignment()) {
      return parser.declarations.assignment();
    }
    if (has(Syntax.SQLPLUS_COMMANDS) && !parser.procedural && at(SQLPLUS)) {
      return skippedLine();
    }
    if (has(Syntax.PL_SQL)
        && parser.procedural
        && parser.names.atName()
        && !at(PL_SQL)
        && !atRunTimePart()) {
      return parser.invocations.named(RoutineKind.PROCEDURE);
    }
    if (has(Syntax.PL_SQL) && at("(") && keyAfterBrackets(0).equals(".")) {
      return parser.invocations.method();
    }
    skipLocks();
    Action action = parser.utilities.statement();
    action = action != null ? action : statementSet();
    if (action == null && at(Vocabulary.PLAIN_STATEMENTS)) {
      return skipped(key());
    }
    action = action != null ? action : data();
    action = action != null ? action : control();
    return action != null ? action : other();
  }

  private Action command() {
    String name = peek(0).text();
    if (name.equals("\\GEXEC")) {
      throw unsupported("\\gexec runs the rows of a query as SQL");
    }
    advance(1);
    return new Action.Skipped(name);
  }

  private @Nullable String label() {
    int start = position();
    String name = peek(at("<<") ? 1 : 0).text();
    if (at("<<") && ahead(2, ">>")) {
      advance(3);
      if (has(Syntax.PL_SQL)) {
        Action target = InvocationParser.label(name.toLowerCase(Locale.ROOT));
        parser.statements.precede(parser.statements.statementOf(target, start));
      }
    } else if (parser.names.isName(0) && ahead(1, ":") && glued(1) && !has(Syntax.TRANSACT_SQL)) {
      advance(2);
    } else if (ahead(1, ":")
        && Set.of("BEGIN", "LOOP", "WHILE", "REPEAT").contains(key(2))
        && !has(Syntax.TRANSACT_SQL)) {
      advance(2);
    }
    return position() == start ? null : name.toLowerCase(Locale.ROOT);
  }

  /** Teradata's temporal qualifiers and LOCKING modifier, which may stand before any request. */
  void skipLocks() {
    if (has(Syntax.TIME_SERIES)) {
      accept("PROFILE");
      advance(at("AT", "EPOCH") || at("AT", "TIME") ? 3 : 0);
    }
    if (has(Syntax.REQUEST_MODIFIERS) && (at(TEMPORAL) || TEMPORAL.contains(key(1)))) {
      while (!at("SEL") && !at("SELECT") && !parser.queries.atModification()) {
        skip();
      }
    }
    while (has(Syntax.REQUEST_MODIFIERS) && (at("LOCKING") || at("LOCK"))) {
      while (!accept(
          Set.of("ACCESS", "READ", "WRITE", "EXCLUSIVE", "SHARE", "CHECKSUM", "COMMITTED"))) {
        next();
      }
      skipAll(Set.of("MODE", "NOWAIT", "OVERRIDE"));
    }
  }

  private @Nullable Action data() {
    return switch (key()) {
      case "SELECT",
          "SEL",
          "(",
          "VALUES",
          "TABLE",
          "PIVOT",
          "UNPIVOT",
          "PIVOT_WIDER",
          "PIVOT_LONGER" ->
          query(parser.queries.query());
      case "WITH" -> with();
      case "FROM" ->
          Objects.requireNonNullElseGet(fromFirst(), () -> query(parser.queries.query()));
      case "INSERT", "INS", "UPSERT", "UPD", "DEL", "DELETE", "MERGE" ->
          at("DELETE", "DATABASE") ? skipped("DELETE DATABASE") : modification();
      case "UPDATE" ->
          (ahead(1, "STATISTICS") || (ahead(1, "POPULATION") && !ahead(2, "SET"))) && advance(1)
              ? skipped("UPDATE STATISTICS")
              : atConfiguration() ? skipped("UPDATE CONFIGURATION") : modification();
      case "REPLACE" -> replace();
      case "CREATE", "DEFINE" -> parser.creates.create();
      case "FUNCTION", "PROCEDURE" -> has(Syntax.PL_SQL) ? parser.routines.routine() : null;
      case "CT" ->
          parser.tables.definition(
              parser.creates.header(AssetKind.TABLE, new CreateParser.Opening(Set.of(), false)),
              false);
      case "DROP" ->
          ahead(1, "STATISTICS") || ahead(1, "STATS")
              ? skipped("DROP STATISTICS")
              : parser.creates.drop();
      case "ALTER" -> parser.alters.alter();
      case "RENAME" -> parser.alters.rename();
      case "TRUNCATE" -> parser.alters.truncate();
      case "COMMENT" -> parser.alters.comment();
      case "EXCHANGE" -> parser.moves.exchange();
      case "CACHE" -> parser.tables.cache();
      case "APPLY", "AUTO" -> ahead(2, "INTO") ? parser.tables.changes() : null;
      case "COPY" -> parser.transfers.copy();
      case "UNLOAD" -> parser.transfers.unload();
      case "EXPORT" -> parser.transfers.export();
      case "IMPORT" ->
          ahead(1, "FOREIGN") || ahead(1, "DATABASE")
              ? skipped("IMPORT")
              : parser.transfers.importTable();
      case "LOAD" -> ahead(1, "DATA") || ahead(1, "XML") ? parser.transfers.loadData() : null;
      case "BULK" -> parser.transfers.bulkInsert();
      case "USE", "DATABASE" -> parser.sessions.use();
      case "SET", "SS" -> parser.sessions.set();
      case "USING" -> ahead(1, "(") && advance(1) && skipBrackets() ? data() : null;
      default -> null;
    };
  }

  /** Db2's {@code UPDATE DB CFG USING ...} */
  private boolean atConfiguration() {
    return has(Syntax.UTILITY_TRANSFERS)
        && Set.of("DB", "DBM", "DATABASE").contains(key(1))
        && Set.of("CFG", "CONFIG", "CONFIGURATION", "MANAGER").contains(key(2));
  }

  private @Nullable Action control() {
    return switch (key()) {
      case "BEGIN" ->
          parser.blocks.opensBlock(position())
              ? parser.blocks.block()
              : skipped("BEGIN TRANSACTION");
      case "DO" -> parser.blocks.anonymous();
      case "DECLARE" -> parser.declarations.declare();
      case "LET" -> parser.declarations.let();
      case "IF" -> parser.branches.choice();
      case "CASE" -> parser.branches.caseChoice();
      case "WHILE", "LOOP", "FOR", "FOREACH", "FORALL", "REPEAT" -> parser.branches.loop();
      case "OPEN" -> parser.cursors.open();
      case "FETCH" -> parser.cursors.fetch();
      case "RETURN" -> parser.cursors.result();
      case "PIPE" -> ahead(1, "ROW") || ahead(1, "(") ? parser.cursors.pipeRow() : null;
      case "CALL" -> parser.invocations.call();
      case "EXEC", "EXECUTE" -> parser.invocations.execute();
      case "PREPARE" -> parser.prepared.prepare();
      case "GET" -> parser.declarations.diagnostics();
      case "PERFORM" -> parser.invocations.perform();
      case "PRINT", "RAISE", "RAISERROR", "THROW", "ASSERT" -> parser.invocations.evaluation();
      case "EXIT", "CONTINUE", "BREAK", "LEAVE", "ITERATE", "GOTO" -> parser.invocations.jump();
      case "ASYNC" -> ahead(1, "(") ? asynchronous() : null;
      default -> null;
    };
  }

  /** The words around a set of INSERTs, each of which is a statement of its own. */
  private @Nullable Action statementSet() {
    if (!has(Syntax.STATEMENT_SETS)) {
      return null;
    }
    if (at("COMPILE", "AND") || at("EXECUTE", "INSERT") || at("EXECUTE", "STATEMENT")) {
      while (!at("INSERT") && !at("STATEMENT")) {
        skip();
      }
    } else if (at("EXPLAIN") || at("COMPILE")) {
      while (!atTerminator() && !at("STATEMENT", "SET")) {
        skip();
      }
      boolean several = !atTerminator();
      while (several && !atBatchEnd() && !(key(-2).equals(";") && key(-1).equals("END"))) {
        advance(1);
      }
      return new Action.Skipped("EXPLAIN");
    }
    if (accept("STATEMENT", "SET", "BEGIN") || accept("BEGIN", "STATEMENT", "SET")) {
      parser.statements.markCompound();
      return new Action.Skipped("STATEMENT SET");
    }
    return null;
  }

  private Action asynchronous() {
    advance(2);
    Action action = action();
    expect(")");
    return action;
  }

  private Action other() {
    String word = key();
    if (at("GRANT") || at("REVOKE") || at("DENY") || at("AUDIT") || at("NOAUDIT")) {
      while (!at("TO") && !at("FROM") && !atTerminator()) {
        skip();
      }
      return skipped(word);
    }
    if (at("USING", "EXTERNAL")) {
      while (!at("SELECT") && !at("WITH")) {
        skip();
      }
      return query(parser.queries.query());
    }
    if (at("EXPLAIN") && has(Syntax.EXPLAIN_ANALYZE_WRITES) && acceptAnalysisOfChange()) {
      return action();
    }
    if (at("EXPLAIN") || at("SUMMARIZE") || at("SHOW") || at("DESCRIBE")) {
      parser.boundaries.skipToTerminator();
      return new Action.Skipped(word);
    }
    if (at("END")
        && (parser.statements.endsTransaction()
            || (!parser.procedural && has(Syntax.END_COMMITS)))) {
      return skipped("END TRANSACTION");
    }
    if (has(Syntax.TRANSACT_SQL) && ahead(1, ":")) {
      String label = peek(0).text().toLowerCase(Locale.ROOT);
      advance(2);
      parser.statements.markCompound();
      return InvocationParser.label(label);
    }
    boolean called =
        parser.procedural
            && has(Syntax.BARE_CALLS)
            && (ahead(1, ".") || (ahead(1, "(") && glued(1)));
    if (at(WITHOUT_LINEAGE) && !called) {
      return skipped(word);
    }
    if (parser.procedural
        && (has(Syntax.BARE_CALLS) || key().startsWith("SYSTEM$"))
        && parser.names.atName()
        && !at("END")
        && !atRunTimePart()) {
      return parser.invocations.named(RoutineKind.PROCEDURE);
    }
    if (has(Syntax.TRANSACT_SQL) && atFirstCallOfBatch()) {
      return parser.invocations.transactCall(parser.names.object(), List.of());
    }
    throw expected("a statement");
  }

  /** Takes an EXPLAIN with its options, if it runs a statement that may write. */
  private boolean acceptAnalysisOfChange() {
    int index = position() + 1;
    int end = tokens.closer(index) + 1;
    boolean runs = false;
    for (; index < end || EXPLAIN_OPTIONS.contains(keyAt(index)); index++) {
      runs |=
          keyAt(index).startsWith("ANALY")
              && !Set.of("FALSE", "OFF").contains(keyAt(index + 1))
              && !tokens.lexeme(index + 1).text().equals("0");
    }
    return runs && MAY_WRITE.contains(keyAt(index)) && advance(index - position());
  }

  /** The first statement of a batch may leave out EXEC. Only a telling name is taken for one. */
  private boolean atFirstCallOfBatch() {
    boolean first = position() == 0 || kind(-1) == TokenKind.BATCH_END;
    return first
        && parser.names.atName()
        && (key().startsWith("SP_")
            || key().startsWith("USP")
            || ahead(1, ".")
            || kind(1) == TokenKind.VARIABLE
            || kind(1) == TokenKind.STRING);
  }

  Action skipped(String kind) {
    if (position() == parser.statementStart) {
      advance(1);
    }
    parser.boundaries.skipRest();
    return new Action.Skipped(kind);
  }

  Action skippedLine() {
    String kind = next();
    parser.boundaries.endsWithLine();
    while (!atEnd()) {
      advance(1);
    }
    return new Action.Skipped(kind);
  }

  Action modification() {
    return switch (key()) {
      case "UPDATE", "UPD" -> parser.updates.update();
      case "DELETE", "DEL" -> parser.updates.delete();
      case "MERGE" -> parser.merges.merge();
      default -> parser.inserts.insert();
    };
  }

  /** MySQL's REPLACE inserts. Teradata's and Spark's define. */
  private Action replace() {
    boolean defines = has(Syntax.SHORT_KEYWORDS) || ahead(1, "TABLE") || ahead(1, "VIEW");
    return defines ? parser.creates.create() : parser.inserts.insert();
  }

  private Action with() {
    int start = position();
    Query.Ctes ctes = parser.ctes.ctes();
    if (parser.queries.atModification() || at("REPLACE") || at("INS") || at("UPD")) {
      return new Action.With(ctes, modification());
    }
    if (at("CALL")) {
      return parser.invocations.call();
    }
    Action inserts = at("FROM") ? fromFirst() : null;
    return inserts != null
        ? new Action.With(ctes, inserts)
        : query(parser.queries.under(ctes, start));
  }

  /** Hive's inserts after a FROM clause, or null with nothing taken if a query follows it. */
  private @Nullable Action fromFirst() {
    int start = position();
    advance(1);
    Source from = parser.joins.from();
    if (at("INSERT")) {
      return parser.inserts.fromFirst(from);
    }
    parser.position = start;
    return null;
  }

  /** A query as a statement, which its INTO may make something else. */
  Action query(Query query) {
    Into into = parser.into;
    parser.into = null;
    Action run = into == null ? SqlArguments.of(query) : null;
    run = run == null ? parser.moves.called(query) : run;
    if (run != null) {
      return run;
    }
    if (into instanceof Into.Table table) {
      return new Definition.Create(
          AssetKind.TABLE,
          table.name(),
          table.lifetime(),
          Definition.Existing.FAIL,
          List.of(),
          query,
          List.of(),
          null,
          null);
    }
    if (into instanceof Into.File file) {
      return new Action.Unload(query, file.location());
    }
    if (into instanceof Into.Variables variables) {
      return new Action.Select(query, variables.names());
    }
    String ending =
        kind() == TokenKind.BATCH_END
            ? parser.text.sql().substring(tokens.start(position()), tokens.end(position()))
            : "";
    return new Action.Select(query, QueryVariables.setBy(query, ending));
  }
}
