package dev.lineage.model;

import dev.lineage.base.Evidence;
import dev.lineage.base.Fingerprint;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An edge with evidence. Its key fixes its type and both ends.
 *
 * @param owner the fingerprint of its statement, or of its file
 * @param identity the fingerprint of what it says there
 * @param operation the key of the statement that gave it; null for what a routine's header says
 * @param basis what it was deduced from; null if it was read from the SQL
 */
public record Edge(
    EdgeType type,
    long owner,
    long identity,
    String from,
    String to,
    String workspace,
    @Nullable String operation,
    @Nullable String basis,
    Detail detail,
    Evidence evidence) {

  public String key() {
    return Fingerprint.hex(owner) + Fingerprint.hex(identity);
  }

  /** Every property but the key and the ends. */
  public Map<String, Object> properties() {
    Props props = new Props();
    if (detail instanceof Detail.Write write) {
      props
          .put("mode", write.mode())
          .put("fingerprint", write.fingerprint())
          .flag("superseded", write.superseded());
    } else if (detail instanceof Detail.Mapping mapping) {
      props.put("kind", mapping.kind()).put("via", mapping.via()).put("path", mapping.path());
      props.flag("masking", mapping.masking());
      boolean carried = mapping.fields() == Detail.Fields.CARRIED;
      props
          .flag("copy", carried || mapping.fields() == Detail.Fields.COPY)
          .flag("carried", carried);
      props.flag("byField", mapping.fields() == Detail.Fields.BY_FIELD);
      props.put("leavesOut", mapping.leavesOut());
      mapping.calculation().describe(props, evidence.file());
    } else if (detail instanceof Detail.Usage usage) {
      props.put("role", usage.role()).put("operator", usage.operator());
      props
          .put("value", usage.value())
          .put("fingerprint", usage.fingerprint())
          .put("fields", usage.fields());
    } else if (detail instanceof Detail.Definition definition) {
      props
          .put("fingerprint", definition.fingerprint())
          .flag("positional", definition.positional());
    } else if (detail instanceof Detail.Join join) {
      props.put("joinType", join.joinType());
    }
    props.flag("byColumn", detail instanceof Detail.ByColumn);
    props.put("operation", operation).put("workspace", workspace);
    props.put("confidence", basis == null ? "certain" : "inferred").put("basis", basis);
    return props.evidence(evidence).map();
  }
}
