package dev.lineage.frontend.notebook;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.SourceText;
import dev.lineage.base.Span;
import dev.lineage.frontend.Script;
import dev.lineage.frontend.SqlSigns;
import dev.lineage.frontend.python.EvaluatedFile;
import dev.lineage.frontend.python.PythonReader;
import dev.lineage.frontend.python.eval.Opaque;
import dev.lineage.frontend.python.eval.PyCall;
import dev.lineage.frontend.python.eval.PyCallable;
import dev.lineage.frontend.python.eval.PyConstant;
import dev.lineage.frontend.python.eval.PyFindings;
import dev.lineage.frontend.python.eval.PySession;
import dev.lineage.frontend.python.eval.PySite;
import dev.lineage.frontend.python.eval.PyString;
import dev.lineage.frontend.python.eval.PyValue;
import dev.lineage.frontend.python.library.ShownDialects;
import dev.lineage.frontend.python.library.SqlRun;
import dev.lineage.frontend.python.spark.DatabricksWidgets;
import dev.lineage.frontend.strings.HostString;
import dev.lineage.frontend.syntax.SyntaxNode;
import dev.lineage.model.Method;
import dev.lineage.sql.dialect.Dialect;
import dev.lineage.workspace.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Evaluates one notebook: its cells in order, with those of the notebooks that it runs. */
final class NotebookRun {
  /** Notebooks that one may run, directly or through others. */
  static final int MOST_RUNS = 200;

  private static final Pattern TARGET =
      Pattern.compile("(?:\\s*+-\\w++)*+\\s*+(?:\"([^\"]++)\"|'([^']++)'|(\\S++))");
  private static final Pattern ARGUMENT =
      Pattern.compile("\\$(\\w++)\\s*+=\\s*+(?:\"([^\"]*+)\"|'([^']*+)'|(\\S++))");
  private static final Pattern DATA_FRAMES =
      Pattern.compile(
          "\\.(?:saveAsTable|insertInto|writeTo)\\(|\\bspark\\.(?:read\\.)?table\\(|\\bdb(?:Read|Write)Table\\(");

  /** Without one of these, a notebook's faults cannot cost any lineage. */
  private static final Pattern DATA_WORK =
      Pattern.compile("(?i)sql|spark|execute|query|dbutils|\\bselect\\s");

  private final Notebook root;
  private final NotebookFiles files;
  private final DatabricksWidgets widgets = new DatabricksWidgets();
  private final PySession session;
  private final SqlMagic sqlMagic;
  private final List<Problem> problems;
  private final List<SyntaxNode> code = new ArrayList<>();
  private final Set<String> open = new HashSet<>();
  private final Set<String> ran = new TreeSet<>();
  private int runs;

  NotebookRun(Notebook root, NotebookFiles files, PythonReader reader) {
    this.root = root;
    this.files = files;
    session = reader.session(root.source(), List.of(widgets));
    sqlMagic = new SqlMagic(session, dialect(root));
    problems = new ArrayList<>(root.problems());
  }

  /** The other notebooks that it ran. */
  Set<String> ran() {
    return ran;
  }

  EvaluatedFile evaluate() {
    SourceText source = root.source();
    List<PyFindings> findings = List.of();
    try {
      cells(root);
      // What nothing calls in another notebook is that notebook's own to report.
      findings =
          session.finish().stream()
              .filter(
                  found -> found.entry() == null || found.entry().span().text().source() == source)
              .toList();
    } catch (RuntimeException | StackOverflowError fault) {
      code.clear();
      problems.add(PythonReader.failure(source, fault));
    }
    boolean sql = Workspace.isSqlOrTemplate(source.path());
    return new EvaluatedFile(
        source,
        sql ? Script.SQL : "notebook",
        sql ? Method.SQL : Method.NOTEBOOK,
        code,
        findings,
        problems);
  }

  private static @Nullable Dialect dialect(Notebook notebook) {
    return notebook.platform() == Notebook.Platform.JUPYTER ? null : ShownDialects.named("spark");
  }

  private void cells(Notebook notebook) {
    open.add(notebook.source().path());
    try {
      notebook.cells().forEach(cell -> cell(cell, notebook));
    } finally {
      open.remove(notebook.source().path());
    }
  }

  private void cell(NotebookCell cell, Notebook notebook) {
    Span text = cell.code();
    PySite at = new PySite(session, text);
    switch (cell.kind()) {
      case PYTHON -> python(cell, notebook);
      case SQL ->
          session.part(
              text,
              () -> {
                PyValue sql = WidgetSql.filled(HostString.written(text), widgets, at);
                Dialect dialect = dialect(notebook);
                // On Spark the rows are a DataFrame, as those of spark.sql are.
                PyValue rows =
                    dialect != null && dialect.equals(ShownDialects.named("spark"))
                        ? Opaque.external("spark").attribute("sql", at).call(PyCall.of(at, sql))
                        : SqlRun.of(sql, dialect, at);
                session.globals().assign("_sqldf", rows, at);
              });
      case SQL_MAGIC -> session.part(text, () -> sqlMagic.run(cell.magic(), text, false));
      case RUN -> run(text, notebook);
      case FOREIGN -> foreign(cell.magic() + " cell", text, notebook);
      case PROSE -> {}
    }
  }

  private void python(NotebookCell cell, Notebook notebook) {
    PythonCell.Parsed parsed = Objects.requireNonNull(cell.python()).parsed();
    Problem fault = parsed.tree().problem();
    SyntaxNode tree = parsed.tree().root();
    if (fault != null) {
      if (notebook.cells().stream()
          .anyMatch(
              one ->
                  one.python() == null
                      ? one.kind() != NotebookCell.Kind.PROSE
                      : DATA_WORK.matcher(one.code().sql()).find())) {
        report(inCell(fault, tree), notebook);
      }
      return;
    }
    if (notebook.source() == root.source()) {
      code.add(tree);
    }
    PySite at = new PySite(session, cell.code());
    PyCallable magics =
        call -> {
          PyValue result =
              call.get(0).constant() instanceof Long number
                      && number >= 0
                      && number < parsed.magics().size()
                  ? line(parsed.magics().get(number.intValue()), notebook)
                  : PyConstant.NONE;
          return result;
        };
    session.globals().assign(PythonCell.MAGIC_FUNCTION, magics, at);
    session.run(tree);
    if (cell.parameters()) {
      session.part(cell.code(), () -> makeDefaults(tree, at));
    }
  }

  /** The fault at its line of the cell, since a line of the file may be the whole notebook. */
  private static Problem inCell(Problem fault, SyntaxNode tree) {
    List<Span> errors = new ArrayList<>();
    tree.walk(
        node -> {
          if (node.is("ERROR")) {
            errors.add(node.span());
          }
        });
    String message =
        fault.code() == ProblemCode.SYNTAX_ERROR
            ? "This cell is not valid Python, so it was left out. Correct it, or make it a comment."
            : fault.message();
    return new Problem(
        fault.code(),
        message,
        NotebookCell.opening(errors.isEmpty() ? tree.span() : errors.get(0)));
  }

  private void makeDefaults(SyntaxNode tree, PySite at) {
    for (SyntaxNode statement : tree.children()) {
      for (SyntaxNode assignment : statement.children()) {
        String name = assignment.is("assignment") ? assignment.field("left").text() : "";
        PyValue value = session.globals().lookUp(name, at);
        if (value != null) {
          session.globals().assign(name, at.setting(name, value), at);
        }
      }
    }
  }

  private PyValue line(PythonCell.LineMagic magic, Notebook notebook) {
    if (SqlMagic.NAMES.contains(magic.name())) {
      return sqlMagic.run(magic.name(), magic.arguments(), true);
    } else if (magic.name().equals("run")) {
      PySite at = new PySite(session, magic.arguments());
      PyValue own = Objects.requireNonNull(session.globals().lookUp(PythonCell.MAGIC_FUNCTION, at));
      run(magic.arguments(), notebook);
      session.globals().assign(PythonCell.MAGIC_FUNCTION, own, at);
    } else {
      foreign("command", magic.arguments(), notebook);
    }
    return Opaque.named("output");
  }

  private void run(Span arguments, Notebook from) {
    String text = arguments.sql();
    Matcher target = TARGET.matcher(text);
    if (!target.lookingAt()) {
      return;
    }
    String written = StringUtils.firstNonEmpty(target.group(1), target.group(2), target.group(3));
    String path = files.resolve(from.source().path(), written);
    Notebook notebook = path == null ? null : files.notebook(path).orElse(null);
    String fault = null;
    if (path == null || (notebook == null && !NotebookFiles.holdsPython(path))) {
      fault =
          "The notebook that this runs is not in the workspace, or several fit, so what it defines is unknown.";
    } else if (notebook == null) {
      session.include(path);
    } else if (open.contains(path)) {
      fault = "This runs a notebook that is running it, so it was not followed.";
    } else if (++runs > MOST_RUNS) {
      fault = "A notebook may run %d others, and this one was not followed.".formatted(MOST_RUNS);
    } else {
      Map<String, PyValue> given = new HashMap<>();
      for (Matcher argument = ARGUMENT.matcher(text); argument.find(); ) {
        int group = argument.group(2) != null ? 2 : argument.group(3) != null ? 3 : 4;
        given.put(
            argument.group(1),
            new PyString(
                HostString.written(arguments).slice(argument.start(group), argument.end(group))));
      }
      ran.add(path);
      widgets.with(given, () -> cells(notebook));
    }
    if (fault != null) {
      session
          .findings()
          .add(new Problem(ProblemCode.DYNAMIC_SQL, fault, NotebookCell.opening(arguments)));
    }
  }

  private void foreign(String what, Span text, Notebook notebook) {
    SqlSigns.first(text.sql())
        .or(() -> DATA_FRAMES.matcher(text.sql()).results().findFirst())
        .ifPresent(
            sign -> {
              String message =
                  "This %s seems to hold SQL, and is not read, so its lineage is missing."
                      .formatted(what);
              // Little is quoted, since nothing is known of where its logins stand.
              Span word =
                  text.text()
                      .span(
                          text.start() + sign.start(),
                          text.start() + Math.min(sign.end(), sign.start() + 12));
              report(new Problem(ProblemCode.UNREAD_SOURCE, message, word), notebook);
            });
  }

  /** Each notebook is evaluated on its own too, and reports its own faults then. */
  private void report(Problem problem, Notebook notebook) {
    if (notebook.source() == root.source()) {
      problems.add(problem);
    }
  }
}
