package dev.lineage.semantic.catalog;

import dev.lineage.base.Problem;
import dev.lineage.base.ProblemCode;
import dev.lineage.frontend.Fragment;
import dev.lineage.model.AssetKind;
import dev.lineage.semantic.outline.Guard;
import dev.lineage.semantic.outline.Place;
import dev.lineage.semantic.outline.Step;
import dev.lineage.sql.dialect.Semantics;
import dev.lineage.sql.ir.Definition;
import dev.lineage.sql.ir.Identifier;
import dev.lineage.sql.ir.Name;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Temporary assets: which one a name means, by session, order, callers and job. */
final class Temporaries {
  private static final Set<String> TEMPORARY_SCHEMAS =
      Set.of("tempdb", "pg_temp", "_session", "global_temp", "temp", "session", "v_temp_schema");

  /** From this statement on, the name means this asset; or nothing, if it is gone. */
  private record Binding(Step step, Asset asset, boolean gone) {}

  private record Session(String job, String name) {
    static Session of(Place place) {
      return new Session(place.job(), place.session());
    }
  }

  /** The asset that each session leaves under one name. */
  private record Creators(Map<Session, Asset> bySession, Map<String, List<Asset>> byJob) {
    Creators(Map<Session, Asset> bySession) {
      this(
          bySession,
          bySession.values().stream()
              .collect(Collectors.groupingBy(asset -> String.valueOf(asset.job))));
    }

    static Creators of(Map<Session, List<Binding>> sessions, boolean droppedToo) {
      Map<Session, Asset> ends = new LinkedHashMap<>();
      sessions.forEach(
          (session, bindings) -> {
            Binding end = bindings.get(bindings.size() - 1);
            if (!isLogged(end.step()) && (droppedToo || !end.gone())) {
              ends.put(session, end.asset());
            }
          });
      return new Creators(ends);
    }
  }

  private final String workspace;
  private final PersistentAssets tables;
  private final RoutineCatalog routines;
  private final Map<String, Map<Session, List<Binding>>> byName = new HashMap<>();
  private final Map<String, Integer> generations = new HashMap<>();
  private final Map<Asset, Map<Session, Asset>> globalRows = new HashMap<>();

  // What many statements ask about one name is worked out once.
  private final Map<String, Creators> creators = new ConcurrentHashMap<>();
  private final Map<String, Creators> lastingCreators = new ConcurrentHashMap<>();
  private final Map<Asset, Creators> rowCreators = new ConcurrentHashMap<>();
  private final Map<String, LentTemporaries> lent = new ConcurrentHashMap<>();
  private final Map<Asset, LentTemporaries> lentRows = new ConcurrentHashMap<>();

  Temporaries(String workspace, PersistentAssets tables, RoutineCatalog routines) {
    this.workspace = workspace;
    this.tables = tables;
    this.routines = routines;
  }

  /** Whether a statement is a logged session's own, and so shares no temporary with a script. */
  private static boolean isLogged(Step step) {
    return step.logged() != null && step.place().body() == null;
  }

  static boolean hasSigil(Name name) {
    String text = name.last().text();
    return text.startsWith("#")
        || (text.startsWith("@")
            && name.size() == 1
            && name.last().unfilled() == Identifier.Unfilled.NONE);
  }

  static boolean isInTemporarySchema(Name name, Place place) {
    String schema = name.size() > 1 ? name.parts().get(0).lower() : "";
    return schema.equals("pg_temp")
        || schema.equals("_session")
        || (schema.equals("session") && place.follows(Semantics.TEMPORARIES_NEED_SESSION))
        || (schema.equals("v_temp_schema") && place.follows(Semantics.LOCAL_TEMPORARY_SCHEMA))
        || (schema.equals("temp") && place.follows(Semantics.TEMP_IS_TEMPORARY));
  }

  private static boolean isInWork(Name name, Step step) {
    return step.follows(Fragment.Trait.WORK_IS_TEMPORARY)
        && name.size() == 2
        && name.parts().get(0).lower().equals("work");
  }

  private static String id(Name name, Place place) {
    boolean bare =
        name.size() == 1
            || hasSigil(name)
            || TEMPORARY_SCHEMAS.contains(name.parts().get(0).lower());
    if (!hasSigil(name)
        && (place.follows(Semantics.TEMPORARIES_LIVE_IN_SCHEMAS)
            || place.follows(Semantics.TEMPORARIES_NEED_SESSION))) {
      return Address.of(name, place).qualifiedName();
    }
    return bare
        ? Naming.shown(Naming.table(name.last(), place.settings()))
        : Address.of(name, place).qualifiedName();
  }

  private static Session session(String id, Place place, boolean jobWide) {
    return jobWide || id.startsWith("##") ? new Session(place.job(), "") : Session.of(place);
  }

  /**
   * A CREATE makes a new asset, unless it is one of several branches that each make the same name.
   */
  Asset create(Name name, Step step, boolean jobWide, boolean ifAbsent) {
    String id = id(name, step.place());
    Session session = session(id, step.place(), jobWide);
    List<Binding> bindings = bindings(id, session);
    Binding last = bindings.isEmpty() ? null : bindings.get(bindings.size() - 1);
    boolean same =
        last != null
            && !last.gone()
            && (ifAbsent
                || !inOneFile(last.step(), step)
                || !Guard.encloses(step.guard(), last.step().guard()));
    Asset asset = last != null && same ? last.asset() : fresh(id, name.last().text(), session);
    bindings.add(new Binding(step, asset, false));
    return asset;
  }

  private Asset fresh(String id, String spelled, Session session) {
    String key = Naming.key("temporary", List.of(workspace, session.job(), session.name(), id));
    int generation = generations.merge(key, 1, Integer::sum);
    return temporary(generation == 1 ? key : key + "/" + generation, id, spelled, session);
  }

  private Asset temporary(String key, String id, String spelled, Session session) {
    Asset asset = tables.keyed(key, id, spelled, AssetKind.TABLE);
    asset.temporary = true;
    asset.job = session.job();
    asset.session = session.name().isEmpty() ? null : session.name();
    return asset;
  }

  /** A DROP in a branch may not run, so the name keeps its meaning. */
  void drop(Name name, Step step) {
    Binding last = latest(name, step);
    if (last != null && Guard.encloses(step.guard(), last.step().guard())) {
      rebind(name, step, last.asset(), true);
    }
  }

  void rebind(Name name, Step step, Asset asset, boolean gone) {
    String id = id(name, step.place());
    bindings(id, session(id, step.place(), asset.session == null))
        .add(new Binding(step, asset, gone));
  }

  private List<Binding> bindings(String id, Session session) {
    return byName
        .computeIfAbsent(id, unused -> new LinkedHashMap<>())
        .computeIfAbsent(session, unused -> new ArrayList<>());
  }

  /** The temporary that a name means by what stands before it in its own session, if any. */
  @Nullable Asset own(Name name, Step step) {
    Binding last = latest(name, step);
    return last == null || last.gone() ? null : last.asset();
  }

  private @Nullable Binding latest(Name name, Step step) {
    Map<Session, List<Binding>> sessions =
        byName.isEmpty() ? null : byName.get(id(name, step.place()));
    return sessions == null ? null : latest(sessions, step);
  }

  private static @Nullable Binding latest(Map<Session, List<Binding>> sessions, Step step) {
    List<Binding> bindings =
        sessions.getOrDefault(
            Session.of(step.place()),
            sessions.getOrDefault(new Session(step.place().job(), ""), List.of()));
    boolean oneFile =
        !bindings.isEmpty()
            && inOneFile(bindings.get(0).step(), step)
            && inOneFile(bindings.get(bindings.size() - 1).step(), step);
    int end =
        oneFile
            ? -1
                - Collections.binarySearch(
                    bindings,
                    null,
                    (binding, unused) -> binding.step().position() < step.position() ? -1 : 1)
            : bindings.size();
    for (int i = end - 1; i >= 0; i--) {
      Binding binding = bindings.get(i);
      if (inOneFile(binding.step(), step) && binding.step().position() < step.position()) {
        return binding;
      }
    }
    return null;
  }

  private static boolean inOneFile(Step one, Step other) {
    return one.place().source().equals(other.place().source());
  }

  /** The temporary that a name means, or null if it means a persistent asset. */
  @Nullable AssetReference find(Name name, Step step) {
    Place place = step.place();
    Fragment.Logged logged = step.logged();
    boolean certain =
        hasSigil(name)
            || isInTemporarySchema(name, place)
            || isInWork(name, step)
            || (logged != null
                && name.size() == 1
                && logged.temporaries().contains(name.last().lower()));
    if ((byName.isEmpty() && !certain) || name.link() != null || name.last().knownOnlyAtRunTime()) {
      return null;
    }
    String id = id(name, place);
    Map<Session, List<Binding>> sessions = byName.getOrDefault(id, Map.of());
    if (sessions.isEmpty() && !certain) {
      return null;
    }
    Binding last = latest(sessions, step);
    if (last != null) {
      return certain || !last.gone() ? AssetReference.to(last.asset()) : null;
    }
    List<Binding> own = sessions.getOrDefault(session(id, place, false), List.of());
    List<Binding> later = own.stream().filter(binding -> inOneFile(binding.step(), step)).toList();
    if (!later.isEmpty() && later.size() == own.size()) {
      return certain ? AssetReference.to(later.get(0).asset()) : null;
    }
    AssetReference borrowed =
        id.startsWith("@") || (isLogged(step) && !madeByRoutine(sessions))
            ? null
            : borrowed(name, id, step, sessions, certain);
    return borrowed != null || !certain ? borrowed : uncreated(name, id, step, sessions.size());
  }

  /** A logged session may have called the routine, and cannot have run in a script's session. */
  private static boolean madeByRoutine(Map<Session, List<Binding>> sessions) {
    return sessions.values().stream()
        .map(bindings -> bindings.get(0).step())
        .allMatch(step -> isLogged(step) || step.place().body() != null);
  }

  private @Nullable AssetReference borrowed(
      Name name, String id, Step step, Map<Session, List<Binding>> sessions, boolean certain) {
    Place place = step.place();
    // No session spans two stores.
    if (sessions.values().stream()
        .noneMatch(made -> made.get(0).step().place().store().equals(place.store()))) {
      return null;
    }
    Creators ends =
        (certain ? creators : lastingCreators)
            .computeIfAbsent(id, unused -> Creators.of(sessions, certain));
    Asset shared =
        ends.bySession()
            .getOrDefault(Session.of(place), ends.bySession().get(new Session(place.job(), "")));

    Set<Asset> near =
        shared != null
            ? Set.of(shared)
            : lent.computeIfAbsent(
                    id, unused -> new LentTemporaries(routines, call -> visibleAt(sessions, call)))
                .to(place.body());
    if (!certain && tables.declares(name, place)) {
      String message =
          name.dotted()
              + " could be the table or a temporary of that name, and the order of the statements is not known; qualify the table, or rename the temporary";
      return near.isEmpty()
          ? null
          : new AssetReference(
              null,
              null,
              new Problem(ProblemCode.UNRESOLVED_TEMPORARY, message, name.span(), name.dotted()));
    }
    return shared != null ? AssetReference.to(shared) : elsewhere(near, ends, place);
  }

  private static @Nullable Asset visibleAt(Map<Session, List<Binding>> sessions, Step call) {
    Binding binding = latest(sessions, call);
    return binding == null || binding.gone() ? null : binding.asset();
  }

  private static @Nullable AssetReference elsewhere(
      Set<Asset> ofCallers, Creators ends, Place place) {
    List<Asset> ofJob = ends.byJob().getOrDefault(place.job(), List.of());
    Collection<Asset> found =
        !ofCallers.isEmpty() ? ofCallers : !ofJob.isEmpty() ? ofJob : ends.bySession().values();

    if (found.size() != 1) {
      return null;
    }
    String who =
        !ofCallers.isEmpty()
            ? "a caller"
            : !ofJob.isEmpty() ? "the job's only creator" : "the workspace's only creator";
    Asset asset = found.iterator().next();
    return new AssetReference(
        asset, "the temporary " + asset.qualifiedName() + " comes from " + who, null);
  }

  private AssetReference uncreated(Name name, String id, Step step, int creators) {
    Session session = session(id, step.place(), false);
    Asset asset =
        temporary(
            Naming.key("temporary", List.of(workspace, session.job(), session.name(), id, "0")),
            id,
            name.last().text(),
            session);
    asset.spelling().offer(name.last().text());
    if (id.startsWith("@") || step.action() instanceof Definition.Drop) {
      return AssetReference.to(asset);
    }
    String message =
        isLogged(step)
            ? id
                + " is a temporary, and the log does not show which statements of this session filled it"
            : creators == 0
                ? id + " is not created in this workspace, so where its rows come from is not known"
                : id
                    + " is created in several other places, and none is known to come first; give the files one job and session in a rule";
    return new AssetReference(
        asset, null, new Problem(ProblemCode.UNRESOLVED_TEMPORARY, message, name.span(), id));
  }

  /** Gives a session that writes a global temporary table rows of its own. */
  void noteWritten(Asset global, Place place) {
    lentRows.remove(global);
    rowCreators.remove(global);
    globalRows
        .computeIfAbsent(global, unused -> new LinkedHashMap<>())
        .computeIfAbsent(
            Session.of(place),
            session -> {
              Asset rows = fresh(global.qualifiedName(), global.spelling().text(), session);
              rows.template = global;
              rows.declared = true;
              return rows;
            });
  }

  /** The rows of a global temporary table that a statement sees. */
  AssetReference rowsOf(Asset global, Name name, Step step) {
    Map<Session, Asset> writers = globalRows.getOrDefault(global, Map.of());
    Asset own = writers.get(Session.of(step.place()));
    if (own != null || writers.isEmpty()) {
      return AssetReference.to(own == null ? global : own);
    }
    AssetReference borrowed =
        elsewhere(
            lentRows
                .computeIfAbsent(
                    global,
                    unused ->
                        new LentTemporaries(
                            routines, call -> writers.get(Session.of(call.place()))))
                .to(step.place().body()),
            rowCreators.computeIfAbsent(global, unused -> new Creators(writers)),
            step.place());
    String message =
        "several sessions fill "
            + global.qualifiedName()
            + ", and whose rows this statement sees is not known";
    return borrowed != null
        ? borrowed
        : new AssetReference(
            global,
            null,
            new Problem(
                ProblemCode.UNRESOLVED_TEMPORARY, message, name.span(), global.qualifiedName()));
  }
}
