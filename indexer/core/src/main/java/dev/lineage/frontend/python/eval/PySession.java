package dev.lineage.frontend.python.eval;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.SourceText;
import dev.lineage.base.Span;
import dev.lineage.base.SqlText;
import dev.lineage.frontend.strings.Way;
import dev.lineage.frontend.syntax.SyntaxNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The evaluation of one file, with its own copy of each module that it imports. */
public final class PySession {
  /** What the evaluated code sees as the workspace's folder, in {@code __file__}. */
  public static final String ROOT = "/workspace/";

  /** How often a function may be open at once. */
  private static final int MOST_RECURSION = 2;

  private record Frame(SyntaxNode function, Span call) {}

  private final SourceText file;
  private final PySources sources;
  private final Map<String, String> variables;
  private final List<PyLibrary> libraries;
  private final PyModule root;
  private final PyBudget budget = new PyBudget();
  private final PyExpressions expressions = new PyExpressions(this);
  private final PyStatements statements = new PyStatements(this, expressions);
  private final Map<String, PyModule> modules = new HashMap<>();
  private final Map<String, Opaque> outside = new HashMap<>();
  private final List<Frame> frames = new ArrayList<>();
  private final Deque<Runnable> later = new ArrayDeque<>();
  private final Deque<PyFunction> defined = new ArrayDeque<>();
  private final List<PyFindings> found = new ArrayList<>();
  private PyFindings findings = new PyFindings(null);
  private PyBranches branches = new PyBranches(budget);
  private @Nullable PyEffect task;
  private boolean inUnknownLoop;
  private @Nullable PyScope caller;

  /**
   * A session for a file, whose code is then given to {@link #run}.
   *
   * @param variables the values that the configuration gives to what comes from outside the code
   * @param libraries asked in order
   */
  public PySession(
      SourceText file,
      PySources sources,
      Map<String, String> variables,
      List<PyLibrary> libraries) {
    this.file = file;
    this.sources = sources;
    this.variables = variables;
    this.libraries = libraries;
    root = new PyModule(file.path(), true);
    modules.put(file.path(), root);
    found.add(findings);
  }

  /** Runs the top of the file, or the next of its cells, whose variables last. */
  public void run(SyntaxNode code) {
    for (SyntaxNode statement : code.children()) {
      part(statement.span(), () -> statements.run(statement, root.scope()));
    }
  }

  /** Gives the file all the names of a module, as IPython's {@code %run} does. */
  public void include(String path) {
    root.scope().importAll(modules.computeIfAbsent(path, absent -> new PyModule(path, false)));
  }

  /** Calls each function of the file that nothing has called, and gives all that was found. */
  public List<PyFindings> finish() {
    runLater();
    Set<SyntaxNode> called = new HashSet<>(findings.called());
    // A caller tends to come after what it calls, and knows its arguments.
    Deque<PyFunction> left = new ArrayDeque<>();
    while (!defined.isEmpty() || !left.isEmpty()) {
      defined.forEach(left::push);
      defined.clear();
      PyFunction function = left.pop();
      if (called.add(function.node())) {
        findings = new PyFindings(function.node());
        branches = new PyBranches(budget);
        found.add(1, findings);
        Span span = function.node().span();
        part(span, () -> function.callFromOutside(new PySite(this, span)));
        runLater();
        called.addAll(findings.called());
      }
    }
    return found;
  }

  private void runLater() {
    for (Runnable next = later.poll(); next != null; next = later.poll()) {
      next.run();
    }
  }

  /** Does some work within the budget of a statement at the top of the file. */
  public void part(Span code, Runnable work) {
    if (!budget.within(PyBudget.PART_STEPS, work)) {
      cutShort(code);
    }
  }

  private void cutShort(Span code) {
    if (findings.problems().stream().noneMatch(known -> known.code() == ProblemCode.DYNAMIC_SQL)) {
      Span place = inFile(code);
      String text =
          String.format(
              Locale.ROOT,
              "Evaluation stopped here at its budget of %,d steps (%,d for a file), so SQL that this code builds may be missing.",
              PyBudget.PART_STEPS,
              PyBudget.FILE_STEPS);
      findings.add(
          new Problem(
              ProblemCode.DYNAMIC_SQL, text, place.text().span(place.start(), place.start() + 1)));
    }
  }

  /** Evaluates a task's code once the file has run, as a scheduler does. */
  public void later(PyEffect owner, Span place, Runnable work) {
    Way way = branches.way();
    Span site = inFile(place);
    later.add(() -> part(site, () -> branches.on(way, () -> inTask(owner, work))));
  }

  /** Does some work, whose effects belong to a task. */
  public void inTask(PyEffect owner, Runnable work) {
    PyEffect outer = task;
    task = owner;
    try {
      work.run();
    } finally {
      task = outer;
    }
  }

  public @Nullable PyEffect task() {
    return task;
  }

  public SourceText file() {
    return file;
  }

  /** The variables at the top of the file. */
  public PyScope globals() {
    return root.scope();
  }

  /** The variables around the latest call, which some libraries look into. */
  public PyScope caller() {
    return caller == null ? globals() : caller;
  }

  void callsFrom(PyScope scope) {
    caller = scope;
  }

  public PyValue evaluate(SyntaxNode expression, PyScope scope) {
    return expressions.evaluate(expression, scope);
  }

  public PyBranches branches() {
    return branches;
  }

  public PyBudget budget() {
    return budget;
  }

  public PyFindings findings() {
    return findings;
  }

  public StrayStrings strays() {
    return findings.strays();
  }

  /** A place, if it is in the file, or else the call in the file that leads to it. */
  public Span inFile(Span place) {
    Span nearest = place;
    for (int i = frames.size() - 1; i >= 0 && nearest.text().source() != file; i--) {
      nearest = frames.get(i).call();
    }
    return nearest.text().source() == file ? nearest : SqlText.of(file).span(0, file.lineEnd(1));
  }

  /** What {@code variables} gives for a name, or for its last part, in any letter case. */
  public @Nullable String variable(String name) {
    String last = name.substring(name.lastIndexOf('.') + 1);
    return Stream.of(name, last)
        .flatMap(
            wanted ->
                variables.keySet().stream()
                    .filter(wanted::equalsIgnoreCase)
                    .sorted(
                        Comparator.comparing((String key) -> !key.equals(wanted))
                            .thenComparing(Comparator.naturalOrder())))
        .findFirst()
        .map(variables::get)
        .orElse(null);
  }

  Map<String, String> variables() {
    return variables;
  }

  List<PyLibrary> libraries() {
    return libraries;
  }

  PyStatements statements() {
    return statements;
  }

  boolean isRoot(PyModule module) {
    return module == root;
  }

  boolean isInUnknownLoop() {
    return inUnknownLoop;
  }

  void looping(boolean unknownCount, Runnable loop) {
    boolean outer = inUnknownLoop;
    inUnknownLoop |= unknownCount;
    try {
      loop.run();
    } finally {
      inUnknownLoop = outer;
    }
  }

  PyFunction define(SyntaxNode node, PyScope scope) {
    PyFunction function = new PyFunction(node, scope, this);
    if (isRoot(scope.module())) {
      defined.add(function);
    }
    return function;
  }

  /** Runs the body of a call, and tells whether that was within the limits. */
  boolean enter(PyFunction function, PyModule home, Span call, Runnable body) {
    SyntaxNode node = function.node();
    if (frames.size() == PyBudget.CALL_DEPTH
        || frames.stream().filter(frame -> frame.function() == node).count() == MOST_RECURSION) {
      return false;
    }
    findings.called().add(node);
    frames.add(new Frame(node, call));
    boolean outerLoop = inUnknownLoop;
    inUnknownLoop = false;
    try {
      if (isRoot(home) || sources.matters(home.path())) {
        body.run();
        return true;
      }
      // A decorator from such a module may wrap the file's own work.
      return budget.within(function.isWrapper() ? PyBudget.PART_STEPS : PyBudget.SIDE_STEPS, body);
    } finally {
      inUnknownLoop = outerLoop;
      frames.remove(frames.size() - 1);
    }
  }

  PyValue module(String importer, String name) {
    String path = sources.resolve(importer, name);
    return path != null
        ? modules.computeIfAbsent(path, absent -> new PyModule(path, false))
        : outside.computeIfAbsent(name, Opaque::external);
  }

  /** {@code from module import name} */
  PyValue imported(String importer, String module, String name, PySite at) {
    PyValue inner = module(importer, module.endsWith(".") ? module + name : module + "." + name);
    PyValue outer = module(importer, module);
    PyValue member = outer instanceof PyModule own ? own.find(name, at) : null;
    return member != null ? member : inner;
  }

  @Nullable PyValue submodule(PyModule parent, String name) {
    return parent.path().endsWith("__init__.py")
            && module(parent.path(), "." + name) instanceof PyModule inner
        ? inner
        : null;
  }

  /** A name that the code does not define: a built-in, a notebook's, or one of a {@code *}. */
  PyValue undefined(String name) {
    return outside.computeIfAbsent(name, Opaque::external);
  }

  /** Runs an imported module. What its top does is that file's own job, and is not noted here. */
  void load(PyModule module) {
    SyntaxNode tree = sources.tree(module.path());
    if (tree == null) {
      return;
    }
    PyFindings outerFindings = findings;
    PyBranches outerBranches = branches;
    boolean outerLoop = inUnknownLoop;
    int pending = later.size();
    findings = new PyFindings(null);
    branches = new PyBranches(budget);
    inUnknownLoop = false;
    try {
      for (SyntaxNode statement : tree.children()) {
        budget.within(PyBudget.PART_STEPS, () -> statements.run(statement, module.scope()));
      }
    } finally {
      findings = outerFindings;
      branches = outerBranches;
      inUnknownLoop = outerLoop;
      while (later.size() > pending) {
        later.removeLast();
      }
    }
  }
}
