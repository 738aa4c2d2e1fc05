package dev.lineage.frontend.python;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.SourceText;
import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.frontend.EmbeddedSql;
import dev.lineage.frontend.Fragment;
import dev.lineage.frontend.FrontEndHost;
import dev.lineage.frontend.python.library.SqlRun;
import dev.lineage.model.AssetKind;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.sql.dialect.Syntax;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Definition;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Source;
import dev.lineage.sql.ir.Statement;
import dev.lineage.sql.lexer.PlaceholderScanner;
import dev.lineage.sql.parser.RunTimeParts;
import dev.lineage.workspace.Settings;
import dev.lineage.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Turns the SQL that a file runs into a fragment of the file in which it is written. */
final class RunLowering {
  /** Dialects that are reached through another's client. */
  private static final Map<String, String> RELATIVES =
      Map.of("postgres", "redshift", "spark", "databricks");

  /** A fragment, and the file that its statements stand in. */
  record Placed(SourceText file, Fragment fragment) {
    boolean failed() {
      return fragment.statements().stream().anyMatch(one -> one.action() instanceof Action.Failed);
    }
  }

  private final Workspace workspace;
  private final FrontEndHost host;
  private final EvaluatedFile runner;

  RunLowering(Workspace workspace, FrontEndHost host, EvaluatedFile runner) {
    this.workspace = workspace;
    this.host = host;
    this.runner = runner;
  }

  Placed lower(SqlRun run) {
    SqlText sql = run.sql().sql(run.use());
    Placed placed = read(sql, run.dialect());
    SortedSet<String> bases = run.sql().assumptions();
    Fragment fragment = placed.fragment();
    SqlRun.Target target = run.target();
    if (target != null) {
      bases.addAll(target.name().assumptions());
      fragment = directed(fragment, target);
    }
    if (run.forms() != SqlRun.Forms.ONE && placed.failed()) {
      // Tests that depend on each other are combined blindly, so no run may ever build this text.
      fragment =
          fragment.with(
              fragment.statements().stream()
                  .filter(one -> !(one.action() instanceof Action.Failed))
                  .toList());
      fragment =
          reporting(
              fragment,
              "one way through the branches before it builds SQL that does not parse",
              sql.whole());
    }
    if (run.forms() == SqlRun.Forms.TOO_MANY) {
      fragment = reporting(fragment, "this SQL has more forms than are read", sql.whole());
    }
    return new Placed(
        sql.source(), fragment.inferredFrom(bases.isEmpty() ? null : String.join(", and ", bases)));
  }

  Placed read(SqlText sql, @Nullable Dialect shown) {
    Dialect configured = workspace.settings(runner.source().path()).dialect();
    Dialect relative =
        shown == null ? null : Dialect.named(RELATIVES.getOrDefault(shown.id(), "")).orElse(null);
    Placed first = readAs(sql, relative == configured ? configured : shown);
    if (relative == null || !first.failed()) {
      return first;
    }
    Placed second = readAs(sql, relative);
    return second.failed() ? first : second;
  }

  /** Whether all the runner's SQL of a fragment's dialect goes to one session, as Spark's does. */
  boolean keepsOneSession(Fragment fragment) {
    return runner.source().isNotebook() || Syntax.NOTEBOOK_CELLS.in(fragment.settings().dialect());
  }

  private Placed readAs(SqlText sql, @Nullable Dialect shown) {
    String path = runner.source().path();
    Settings own = workspace.settings(path, shown);
    String home = sql.source().path();
    Settings settings =
        Workspace.isSqlOrTemplate(home) ? workspace.settings(home, own.dialect()) : own;
    if (!home.equals(path)) {
      // Order is known only within a file, so each notebook that is run keeps its own temporaries.
      settings =
          settings.withSession(
              first(settings.job(), own.job(), path),
              first(settings.session(), own.session(), sql.source().isNotebook() ? home : path));
    }
    return new Placed(sql.source(), EmbeddedSql.read(runner.method(), sql, settings, host));
  }

  private static String first(@Nullable String one, @Nullable String other, String last) {
    return one != null ? one : Objects.requireNonNullElse(other, last);
  }

  private static Fragment reporting(Fragment fragment, String message, Span span) {
    List<Problem> problems = new ArrayList<>(fragment.problems());
    problems.add(new Problem(ProblemCode.DYNAMIC_SQL, message, span));
    return new Fragment(
        fragment.method(), fragment.settings(), fragment.basis(), fragment.statements(), problems);
  }

  /** The fragment, with its last query filling a table. */
  private static Fragment directed(Fragment fragment, SqlRun.Target target) {
    List<Statement> statements = new ArrayList<>(fragment.statements());
    Statement last = statements.isEmpty() ? null : statements.get(statements.size() - 1);
    if (last == null || !(last.action() instanceof Action.Select select)) {
      return fragment;
    }
    SqlText written = target.name().sqlIn(last.span().text().source(), last.span());
    Name name = name(written, fragment.settings());
    Action action =
        target.mode() == SqlRun.Mode.APPEND || target.mode() == SqlRun.Mode.INSERT
            ? new Action.Insert(
                new Source.Table(name, null),
                List.of(),
                List.of(),
                false,
                target.mode() == SqlRun.Mode.APPEND,
                select.query(),
                null,
                null,
                List.of())
            : new Definition.Create(
                target.mode() == SqlRun.Mode.REPLACE ? AssetKind.TABLE : AssetKind.VIEW,
                name,
                switch (target.mode()) {
                  case TEMPORARY_VIEW -> Definition.Lifetime.SESSION;
                  case GLOBAL_TEMPORARY_VIEW -> Definition.Lifetime.JOB;
                  default -> Definition.Lifetime.PERSISTENT;
                },
                Definition.Existing.REPLACE,
                List.of(),
                select.query(),
                List.of(),
                null,
                null);
    long fingerprint = Fingerprint.mix(last.fingerprint(), target.mode() + written.sql());
    statements.set(
        statements.size() - 1, new Statement(action, last.span(), fingerprint, last.unread()));
    Set<String> unknown = RunTimeParts.names(written.sql());
    Fragment directed = fragment.with(statements);
    return unknown.isEmpty()
        ? directed
        : reporting(directed, RunTimeParts.problem(unknown, last.span()).message(), last.span());
  }

  static Name name(SqlText written, Settings settings) {
    PlaceholderScanner placeholders =
        new PlaceholderScanner(settings.dialect(), settings.variables());
    List<Identifier> parts = new ArrayList<>();
    for (String part : placeholders.split(written.sql())) {
      PlaceholderScanner.Filled filled = placeholders.fill(part);
      for (String piece : placeholders.split(filled.text())) {
        parts.add(new Identifier(piece, false, filled.unfilled(), written.whole()));
      }
    }
    return new Name(parts, written.whole());
  }
}
