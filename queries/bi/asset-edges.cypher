// Asset edges
// Which asset feeds which, one row for each statement that makes it so?
MATCH (source:Asset)-[edge:FEEDS]->(target:Asset)
OPTIONAL MATCH (op:Operation {key: edge.operation})
RETURN edge.key AS key, source.qualifiedName AS source, source.kind AS sourceKind,
  source.temporary AS sourceTemporary, target.qualifiedName AS target, target.kind AS targetKind,
  target.temporary AS targetTemporary, op.kind AS statement,
  head([(home:Routine)-[:CONTAINS]->(op) | home.qualifiedName]) AS routine, edge.workspace AS workspace,
  edge.file AS file, edge.startLine AS line, edge.confidence AS confidence, edge.stale IS NOT NULL AS stale,
  source.key AS sourceKey, target.key AS targetKey
ORDER BY key
