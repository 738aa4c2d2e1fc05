CALL () {
  UNWIND $operations AS key
  MATCH (source:SourceFile|Routine)-[r:CONTAINS]->(target:Operation {key: key}) RETURN source, r, target
  UNION ALL
  UNWIND $diagnostics AS key
  MATCH (source:SourceFile)-[r:CONTAINS]->(target:Diagnostic {key: key}) RETURN source, r, target
  UNION ALL
  UNWIND $files AS key
  MATCH (source:SourceFile {key: key})-[r:CONTAINS]->(target:Routine)
  WHERE target.lookup IS NOT NULL RETURN source, r, target
}
WITH source, r, target WHERE source.key IS NOT NULL
RETURN elementId(r) AS id, type(r) AS type, {} AS properties, source.key AS from, target.key AS to
