// Source-to-target mapping
// Which column feeds which, one row for each direct mapping?
MATCH (source)-[edge:MAPS_TO]->(target:Column)<-[:HAS_COLUMN]-(targetAsset)
WITH source, edge, target, targetAsset,
  coalesce(head([(holder)-[:HAS_COLUMN]->(source) | holder]), source) AS sourceAsset
RETURN edge.key AS key, sourceAsset.qualifiedName AS sourceAsset,
  CASE WHEN source:Column THEN source.name END AS sourceColumn,
  targetAsset.qualifiedName AS targetAsset, target.name AS targetColumn, edge.kind AS kind,
  coalesce(edge.rendered, edge.evidence) AS expression, edge.masking IS NOT NULL AS masking, edge.workspace AS workspace,
  edge.file AS file, edge.startLine AS line, edge.confidence AS confidence, edge.stale IS NOT NULL AS stale,
  source.key AS sourceKey, target.key AS targetKey
ORDER BY key
