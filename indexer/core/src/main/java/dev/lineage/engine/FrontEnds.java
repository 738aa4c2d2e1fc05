package dev.lineage.engine;

import dev.lineage.frontend.FrontEnd;
import dev.lineage.frontend.dataform.DataformFrontEnd;
import dev.lineage.frontend.dbt.DbtFrontEnd;
import dev.lineage.frontend.logs.LogFrontEnd;
import dev.lineage.frontend.lookml.LookmlFrontEnd;
import dev.lineage.frontend.notebook.Notebooks;
import dev.lineage.frontend.powerbi.PowerBiFrontEnd;
import dev.lineage.frontend.python.PythonFrontEnd;
import dev.lineage.frontend.sas.SasFrontEnd;
import dev.lineage.frontend.shell.ShellFrontEnd;
import dev.lineage.frontend.sqlfile.SqlFileFrontEnd;
import dev.lineage.frontend.sqlmesh.SqlMeshFrontEnd;
import dev.lineage.frontend.ssis.SsisFrontEnd;
import dev.lineage.frontend.ssrs.SsrsFrontEnd;
import dev.lineage.frontend.tableau.TableauFrontEnd;
import dev.lineage.frontend.unread.UnreadFrontEnd;
import dev.lineage.frontend.unread.WithheldFrontEnd;
import dev.lineage.workspace.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The one place that names the front ends. */
public final class FrontEnds {
  /** In the order in which they claim files and read them. */
  private static final List<Function<Workspace, FrontEnd>> ALL =
      List.of(
          // Projects, whose SQL files are not plain SQL.
          DbtFrontEnd::new,
          SqlMeshFrontEnd::new,
          DataformFrontEnd::new,
          LookmlFrontEnd::new,
          PowerBiFrontEnd::new,
          // Programs, which may run SQL files with values of their own.
          workspace -> new PythonFrontEnd(workspace, new Notebooks(workspace)),
          ShellFrontEnd::new,
          // Files of reporting and ETL tools.
          SsisFrontEnd::new,
          SsrsFrontEnd::new,
          TableauFrontEnd::new,
          SasFrontEnd::new,
          SqlFileFrontEnd::new,
          WithheldFrontEnd::new,
          LogFrontEnd::new,
          UnreadFrontEnd::new);

  private FrontEnds() {}

  /** Every file whose edit may change the workspace's graph, whether or not it exists. */
  public static Set<String> inputs(Workspace workspace) {
    Set<String> paths = new TreeSet<>(Enrichment.inputs(workspace));
    paths.addAll(workspace.config().catalogs());
    paths.addAll(SchemaFiles.paths(workspace));
    paths.addAll(Workspace.CONFIG_FILES);
    claims(workspace)
        .forEach(
            (frontEnd, claimed) -> {
              paths.addAll(claimed);
              paths.addAll(frontEnd.inputs());
            });
    return paths;
  }

  /** Each front end, in order, with the files that it claims. */
  static Map<FrontEnd, List<String>> claims(Workspace workspace) {
    Map<FrontEnd, List<String>> claims = new LinkedHashMap<>();
    ALL.forEach(maker -> claims.put(maker.apply(workspace), new ArrayList<>()));
    for (String path : workspace.admittedFiles()) {
      for (Map.Entry<FrontEnd, List<String>> claim : claims.entrySet()) {
        if (claim.getKey().claims(path)) {
          claim.getValue().add(path);
          break;
        }
      }
    }
    return claims;
  }
}
