package dev.lineage.frontend.notebook;

import dev.lineage.base.Workers;
import dev.lineage.frontend.python.EvaluatedFile;
import dev.lineage.frontend.python.PythonHost;
import dev.lineage.frontend.python.PythonReader;
import dev.lineage.workspace.Workspace;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The notebooks of a workspace. They are read with its Python, whose modules they import. */
public final class Notebooks implements PythonHost {
  private record Evaluated(EvaluatedFile file, Set<String> ran) {}

  private final Workspace workspace;

  public Notebooks(Workspace workspace) {
    this.workspace = workspace;
  }

  /** A notebook that is saved as source is claimed as such, and known by its first line. */
  @Override
  public boolean claims(String path) {
    return NotebookFiles.isJupyter(path) && !workspace.isVendored(path);
  }

  @Override
  public Collection<String> inputs() {
    boolean any =
        workspace.allFiles().stream()
            .anyMatch(path -> NotebookFiles.mayBe(path) && workspace.config().admits(path));
    return any
        ? workspace.allFiles().stream()
            .filter(path -> NotebookFiles.holdsPython(path) && !workspace.isVendored(path))
            .toList()
        : List.of();
  }

  @Override
  public List<EvaluatedFile> evaluate(PythonReader reader) {
    NotebookFiles files = new NotebookFiles(workspace, reader.host());
    List<String> paths =
        workspace.admittedFiles().stream()
            .filter(path -> NotebookFiles.mayBe(path) && !workspace.isVendored(path))
            .toList();
    List<Notebook> notebooks =
        Workers.map(paths, files::notebook).stream().flatMap(Optional::stream).toList();
    List<Evaluated> all =
        Workers.map(
            notebooks,
            notebook -> {
              NotebookRun run = new NotebookRun(notebook, files, reader);
              return new Evaluated(run.evaluate(), run.ran());
            });
    Set<String> run = new HashSet<>();
    all.forEach(one -> run.addAll(one.ran()));
    // Notebooks that only run each other are each read on their own.
    Set<String> covered = new HashSet<>();
    all.stream()
        .filter(one -> !run.contains(one.file().source().path()) && !one.file().isTest())
        .forEach(one -> covered.addAll(one.ran()));
    return all.stream()
        .map(Evaluated::file)
        .map(file -> covered.contains(file.source().path()) ? withoutItsTop(file) : file)
        .toList();
  }

  /** A notebook that another runs is read with that one's values, and not again without them. */
  private static EvaluatedFile withoutItsTop(EvaluatedFile file) {
    return new EvaluatedFile(
        file.source(),
        file.language(),
        file.method(),
        file.code(),
        file.findings().stream().filter(found -> found.entry() != null).toList(),
        file.problems());
  }
}
