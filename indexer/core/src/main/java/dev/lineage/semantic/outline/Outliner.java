package dev.lineage.semantic.outline;

import dev.lineage.base.Fingerprint;
import dev.lineage.base.Limits;
import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.base.Span;
import dev.lineage.frontend.Fragment;
import dev.lineage.model.AssetKind;
import dev.lineage.model.Method;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.Action;
import dev.lineage.sql.ir.Compound;
import dev.lineage.sql.ir.Control;
import dev.lineage.sql.ir.Definition;
import dev.lineage.sql.ir.Expr;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Jump;
import dev.lineage.sql.ir.Name;
import dev.lineage.sql.ir.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks statements in order, keeping track of USE, branches and known strings. */
final class Outliner {
  private static final String OTHER_BRANCHES =
      "only a template's first branch is read inside a statement, so what the others read is"
          + " missing; index the rendered SQL to trace the one that runs";

  private final Runners runners;
  private final List<Step> steps = new ArrayList<>();
  private final List<Body> bodies = new ArrayList<>();
  private final Map<String, List<Step>> specifications = new HashMap<>();
  private Place place;
  private Fragment fragment;
  private Nesting nesting = Nesting.TOP;
  private @Nullable Guard guard;
  private KnownStrings strings;
  private int dynamicDepth;

  /** The variables and cursors declared in the blocks and packages that are open. */
  private final List<Step> declarations = new ArrayList<>();

  private @Nullable Name openPackage;

  /** The variables of the open blocks that the routines declared in them assign. */
  private final List<Name> setByMembers = new ArrayList<>();

  /** The loops that are open, the innermost first, with the known strings at each jump out. */
  private record OpenLoop(@Nullable String label, KnownStrings start, List<KnownStrings> exits) {}

  private final Deque<OpenLoop> loops = new ArrayDeque<>();

  Outliner(Place top, Runners runners) {
    this.runners = runners;
    place = top;
    fragment = Fragment.of(Method.SQL, top.settings(), List.of());
    strings = new KnownStrings(top.dialect());
  }

  /** Where a connection stands between two fragments: its USE, and its variables. */
  record Connection(Place place, KnownStrings strings) {}

  /** A fragment's plans and steps, and how it leaves its connection. */
  record Walked(List<Plan> plans, List<Step> steps, Connection after) {}

  Walked walk(Fragment next, Connection before) {
    fragment = next;
    place = before.place();
    strings = before.strings();
    int first = steps.size();
    List<Plan> plans = plans(next.statements());
    return new Walked(
        plans, List.copyOf(steps.subList(first, steps.size())), new Connection(place, strings));
  }

  /** The body, as yet empty, of a routine that no statement declares. */
  Body declare(Definition.Routine routine, Span span, Place there) {
    place = there;
    Step header = step(header(routine, span));
    Body body = new Body(header, routine, routine.name(), List.of(), List.of());
    bodies.add(body);
    return body;
  }

  /** All that has been walked. */
  Outline outline(Place top, String language, List<Plan> plans, List<Problem> problems) {
    return new Outline(top, language, plans, bodies, steps, specifications, problems);
  }

  private List<Plan> plans(List<Statement> statements) {
    List<Plan> plans = new ArrayList<>();
    for (int i = 0; i < statements.size(); i++) {
      Statement statement = RowCountTests.lowered(statements, i);
      if (statement.action() instanceof Compound compound) {
        plans.addAll(compound.acceptCompound(new Enclosing(statement)));
      } else {
        plans.add(simple(withOutput(statement)));
      }
    }
    return plans;
  }

  /** The plans of a statement that encloses others. */
  private final class Enclosing implements Compound.CompoundVisitor<List<Plan>> {
    private final Statement statement;

    Enclosing(Statement statement) {
      this.statement = statement;
    }

    @Override
    public List<Plan> block(Control.Block block) {
      return List.of(Outliner.this.block(block));
    }

    @Override
    public List<Plan> choice(Control.Choice choice) {
      return Outliner.this.choice(choice);
    }

    @Override
    public List<Plan> loop(Control.Loop loop) {
      return List.of(Outliner.this.loop(loop));
    }

    @Override
    public List<Plan> routine(Definition.Routine routine) {
      Step header = step(statement);
      Outliner.this.routine(header, routine);
      return List.of(new Plan.Run(header));
    }

    @Override
    public List<Plan> packageBody(Definition.PackageBody members) {
      Plan header = new Plan.Run(step(statement));
      openPackage = members.name();
      int first = steps.size();
      Plan body = Outliner.this.block(new Control.Block(members.members(), List.of()));
      if (members.members().stream()
          .noneMatch(member -> member.action() instanceof Definition.Routine)) {
        specifications.put(
            members.name().last().lower(),
            steps.subList(first, steps.size()).stream().filter(Outliner::declares).toList());
      }
      openPackage = null;
      return List.of(header, body);
    }
  }

  private Plan simple(Statement statement) {
    Step step = step(statement);
    Action action = step.action();
    Plan plan = new Plan.Run(step);
    for (Action inner : step.mentions().actions()) {
      if (inner instanceof Control.Execute execute) {
        plan = dynamic(step, execute);
      } else if (inner instanceof Control.Call call) {
        Expr sql = runners.sqlOf(call);
        plan = sql == null ? plan : dynamic(step, new Control.Execute(sql));
      }
    }
    place = place.after(step);
    if (declares(step)) {
      declarations.add(step);
    }
    strings.follow(action);
    if (action instanceof Control.Call) {
      strings.doubt(setByMembers);
    }
    Jump jump = Jump.of(action);
    if (jump != null && jump.kind() == Jump.Kind.EXIT) {
      loops.stream()
          .filter(loop -> jump.label() == null || jump.label().equals(loop.label()))
          .findFirst()
          .ifPresent(loop -> loop.exits().add(strings.asBranchOf(loop.start())));
    }
    return plan;
  }

  private static boolean declares(Step step) {
    return step.action() instanceof Control.Declare || step.action() instanceof Control.Open;
  }

  private Step step(Statement statement) {
    Step step = new Step(statement, place, steps.size(), fragment, nesting, guard);
    step.spellOut(strings::constant);
    // The statements in a body own up for themselves.
    if (!(step.action() instanceof Definition.Routine)
        && !(step.action() instanceof Definition.PackageBody)) {
      for (Span branches : statement.unread()) {
        step.report(new Problem(ProblemCode.UNSUPPORTED_SYNTAX, OTHER_BRANCHES, branches));
      }
    }
    steps.add(step);
    if (place.body() != null) {
      place.body().add(step);
    }
    return step;
  }

  /** Under an {@code output} rule, a bare SELECT creates that table. */
  private Statement withOutput(Statement statement) {
    String output = place.settings().output();
    if (output == null
        || nesting != Nesting.TOP
        || !(statement.action() instanceof Action.Select select && select.into().isEmpty())) {
      return statement;
    }
    Span span = statement.span();
    Name name =
        new Name(
            Arrays.stream(output.split("\\.")).map(part -> Identifier.bare(part, span)).toList(),
            span);
    Action create =
        new Definition.Create(
            AssetKind.TABLE,
            name,
            Definition.Lifetime.PERSISTENT,
            Definition.Existing.REPLACE,
            List.of(),
            select.query(),
            List.of(),
            null,
            null);
    return statement.as(create);
  }

  private Plan block(Control.Block block) {
    Nesting outer = nesting;
    int declared = declarations.size();
    nesting = nesting == Nesting.TOP ? Nesting.BODY : nesting;
    int set = setByMembers.size();
    for (Statement member : block.body()) {
      if (member.action() instanceof Definition.Routine routine
          && place.follows(Semantics.PACKAGE_NAMES)) {
        setByMembers.addAll(KnownStrings.setBy(routine));
      }
    }
    List<Plan> body = plans(block.body());
    setByMembers.subList(set, setByMembers.size()).clear();
    List<List<Plan>> handlers = new ArrayList<>();
    KnownStrings afterBody = strings;
    List<KnownStrings> ends = new ArrayList<>(List.of(afterBody.branch()));
    for (Control.Branch handler : block.handlers()) {
      strings = afterBody.branch();
      handlers.add(guarded(Guard.words(handler.header()), handler.body()));
      ends.add(strings);
    }
    strings = afterBody;
    if (!handlers.isEmpty()) {
      strings.join(ends);
    }
    declarations.subList(declared, declarations.size()).clear();
    nesting = outer;
    return new Plan.Block(body, handlers, block.label());
  }

  private List<Plan> choice(Control.Choice choice) {
    List<Plan> plans = new ArrayList<>();
    List<List<Plan>> ways = new ArrayList<>();
    List<KnownStrings> ends = new ArrayList<>();
    KnownStrings before = strings;
    List<Expr> tests =
        choice.branches().stream().map(Control.Branch::test).filter(Objects::nonNull).toList();
    List<KnownStrings> starts = before.branches(tests);
    String opening = null;
    boolean exhaustive = false;
    for (Control.Branch branch : choice.branches()) {
      String words = Guard.words(branch.header());
      exhaustive = branch.test() == null;
      if (branch.test() != null) {
        Action test = new Control.Evaluate("IF", List.of(branch.test()));
        plans.add(new Plan.Run(step(header(test, branch.header()))));
      }
      strings = starts.get(Math.min(ways.size(), starts.size() - 1));
      ways.add(guarded(opening == null ? words : opening + " ... " + words, branch.body()));
      Jump jump = Plan.ending(ways.get(ways.size() - 1));
      if (jump != null
          && (jump.kind() == Jump.Kind.RETURN
              || (jump.kind() == Jump.Kind.EXIT && jump.label() == null))) {
        strings.end();
      }
      ends.add(strings);
      opening = opening == null ? words : opening;
    }
    if (!exhaustive) {
      ways.add(List.of());
      ends.add(starts.get(starts.size() - 1));
    }
    strings = before;
    strings.join(ends);
    plans.add(new Plan.Choice(ways, tests));
    return plans;
  }

  private Plan loop(Control.Loop loop) {
    strings.enter(loop);
    KnownStrings before = strings;
    strings = before.branch();
    loops.push(new OpenLoop(loop.label(), before, new ArrayList<>()));
    Action head = loop.with(List.of(), null);
    List<Plan> body = new ArrayList<>(List.of(simple(header(head, loop.header()))));
    body.addAll(guarded(Guard.words(loop.header()), loop.body()));
    List<KnownStrings> ends = loops.pop().exits();
    if (ends.isEmpty() || !loop.endless()) {
      ends.addAll(0, List.of(strings, before.branch()));
    }
    before.join(ends);
    strings = before;
    return new Plan.Repeat(body, loop.label(), loop.endless());
  }

  private static Statement header(Action action, Span span) {
    String squeezed = span.sql().replaceAll("\\s+", "").toLowerCase(Locale.ROOT);
    return new Statement(action, span, Fingerprint.of(squeezed));
  }

  private List<Plan> guarded(String words, List<Statement> statements) {
    Guard outer = guard;
    guard = new Guard(outer, words);
    List<Plan> plans = plans(statements);
    guard = outer;
    return plans;
  }

  private void routine(Step header, Definition.Routine routine) {
    Body parent = place.body();
    Name outermost = routine.name();
    List<Identifier> members = new ArrayList<>();
    // What dynamic SQL or a task creates is a routine of its own, not a member.
    boolean nested = parent != null && place.follows(Semantics.PACKAGE_NAMES);
    if (nesting != Nesting.LITERAL && (nested || openPackage != null)) {
      if (parent != null) {
        outermost = parent.outermost();
        members.addAll(parent.members());
      } else if (openPackage != null) {
        outermost = openPackage;
      }
      members.add(routine.name().last());
    }
    List<Step> inherited = members.isEmpty() ? List.of() : List.copyOf(declarations);
    Body body = new Body(header, routine, outermost, members, inherited);
    bodies.add(body);
    KnownStrings inside = members.isEmpty() ? new KnownStrings(place.dialect()) : strings.branch();
    inside.doubt(setByMembers);
    Guard outer = guard;
    guard = null;
    Nesting found = nesting == Nesting.LITERAL ? nesting : Nesting.BODY;
    body.fill(apart(place.in(body), found, inside, withReturnTable(routine)));
    guard = outer;
  }

  /** T-SQL's {@code RETURNS @t TABLE (...)} declares a table variable for the body. */
  private static List<Statement> withReturnTable(Definition.Routine routine) {
    Identifier variable = routine.returnVariable();
    if (variable == null) {
      return routine.body();
    }
    Action create =
        new Definition.Create(
            AssetKind.TABLE,
            Name.of(variable),
            Definition.Lifetime.SESSION,
            Definition.Existing.FAIL,
            routine.returns(),
            null,
            List.of(),
            null,
            null);
    return Stream.concat(Stream.of(header(create, variable.span())), routine.body().stream())
        .toList();
  }

  private Plan dynamic(Step step, Control.Execute execute) {
    if (dynamicDepth == Limits.DYNAMIC_DEPTH) {
      String message = "dynamic SQL is nested more than %d levels deep, so this level is not read";
      step.report(
          new Problem(ProblemCode.DYNAMIC_SQL, message.formatted(dynamicDepth), step.span()));
      return new Plan.Dynamic(step, execute, List.of(), false);
    }
    DynamicSql sql = DynamicSql.read(strings.fold(execute.sql()), step);
    sql.problems().forEach(step::report);
    Place there = execute.server() == null ? place : place.on(execute.server());
    there =
        execute.database() == null
            ? there
            : there.using(new Action.Use(execute.database(), List.of()));
    List<List<Plan>> variants = new ArrayList<>();
    int first = steps.size();
    dynamicDepth++;
    for (List<Statement> statements : sql.variants()) {
      variants.add(apart(there, Nesting.LITERAL, strings.branch(), statements));
    }
    dynamicDepth--;
    for (Step inner : steps.subList(first, steps.size())) {
      if (inner.problems().isEmpty()) {
        DynamicSql.unknownParts(inner).ifPresent(inner::report);
      }
    }
    return new Plan.Dynamic(step, execute, variants, sql.merged());
  }

  /** Outlines statements whose USE, strings and declarations do not outlast them. */
  private List<Plan> apart(
      Place there, Nesting found, KnownStrings known, List<Statement> statements) {
    Place outerPlace = place;
    Nesting outerNesting = nesting;
    KnownStrings outerStrings = strings;
    int declared = declarations.size();
    place = there;
    nesting = found;
    strings = known;
    List<Plan> plans = plans(statements);
    place = outerPlace;
    nesting = outerNesting;
    strings = outerStrings;
    declarations.subList(declared, declarations.size()).clear();
    return plans;
  }
}
