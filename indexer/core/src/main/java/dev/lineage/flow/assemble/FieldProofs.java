package dev.lineage.flow.assemble;

import dev.lineage.base.Fingerprint;
import dev.lineage.model.Detail;
import dev.lineage.model.Edge;
import dev.lineage.model.EdgeType;
import dev.lineage.model.FileFacts;
import dev.lineage.model.Node;
import dev.lineage.model.WriteMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each field its HAS_FIELD edge. The evidence is the first text that names the field or one
 * below it, or else the statement that creates or uses its table.
 */
final class FieldProofs {
  private static final String DECLARED = "the type of its column";

  /** An edge whose evidence shows that a field is there, and the file that has it. */
  private record Proof(int file, Edge edge) {}

  private final List<FileFacts> files;
  private final Map<String, Node.Field> fields = new HashMap<>();
  private final Map<String, Proof> named = new HashMap<>();
  private final Map<String, Proof> created = new HashMap<>();
  private final Map<String, Proof> used = new HashMap<>();

  FieldProofs(List<Node.Field> all, List<FileFacts> files) {
    this.files = files;
    all.forEach(field -> fields.put(field.key(), field));
    for (int file = 0; file < files.size() && !all.isEmpty(); file++) {
      for (Edge edge : files.get(file).edges()) {
        note(new Proof(file, edge));
      }
    }
  }

  /** Those of a catalog's table that no statement uses have no text to show, and are left out. */
  boolean proves(Node.Field field) {
    return proof(field) != null;
  }

  /** The files, with an edge for each of these fields. */
  List<FileFacts> filesWith(List<Node.Field> proven) {
    Map<Integer, List<Edge>> more = new HashMap<>();
    for (Node.Field field : proven) {
      Proof proof = Objects.requireNonNull(proof(field));
      more.computeIfAbsent(proof.file(), file -> new ArrayList<>()).add(edge(field, proof.edge()));
    }
    List<FileFacts> all = new ArrayList<>(files);
    more.forEach(
        (index, edges) -> {
          FileFacts file = files.get(index);
          all.set(
              index,
              new FileFacts(
                  file.file(),
                  file.operations(),
                  file.metrics(),
                  file.diagnostics(),
                  file.routines(),
                  Stream.concat(file.edges().stream(), edges.stream()).toList(),
                  file.outcomes()));
        });
    return all;
  }

  private void note(Proof proof) {
    Edge edge = proof.edge();
    if (edge.type() == EdgeType.FIELD_MAPS_TO) {
      noteNamed(edge.from(), proof);
      noteNamed(edge.to(), proof);
    } else if (edge.detail() instanceof Detail.Usage usage) {
      usage.fields().forEach(key -> noteNamed(key, proof));
    } else if (edge.type() == EdgeType.READS || edge.type() == EdgeType.WRITES) {
      boolean creates =
          edge.detail() instanceof Detail.Write write
              && write.mode() == WriteMode.CREATE
              && !write.superseded();
      (creates ? created : used).putIfAbsent(edge.to(), proof);
    }
  }

  private void noteNamed(String key, Proof proof) {
    Node.Field field = fields.get(key);
    while (field != null && named.putIfAbsent(field.key(), proof) == null) {
      field = fields.get(field.parent());
    }
  }

  private @Nullable Proof proof(Node.Field field) {
    return named.getOrDefault(
        field.key(), created.getOrDefault(field.asset(), used.get(field.asset())));
  }

  private Edge edge(Node.Field field, Edge proof) {
    boolean shown = named.containsKey(field.key()) || created.containsKey(field.asset());
    return new Edge(
        EdgeType.HAS_FIELD,
        Fingerprint.of(String.valueOf(proof.operation())),
        Fingerprint.mix(Fingerprint.of(field.key()), EdgeType.HAS_FIELD.fingerprint()),
        field.parent(),
        field.key(),
        proof.workspace(),
        proof.operation(),
        shown ? proof.basis() : DECLARED,
        Detail.NONE,
        proof.evidence());
  }
}
