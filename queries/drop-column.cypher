// What fails if a column is dropped
// Which statements name this column, and so fail without it? Those that only take it through a
// star may fail or lose the column.
//
// $name (example: 'mart.daily_revenue.revenue'): A column, or an asset to ask about dropping all of it.
// A name is a key or a whole name; failing that, a dbt name or the end of a name.
CALL () {
  UNWIND [$name] AS name
  WITH name, toLower(trim(name)) AS typed, split(toLower(trim(name)), '.') AS parts
  WITH name, typed, parts, COLLECT {
    MATCH (n:Asset|Column {lookup: typed}) WHERE n.retired IS NULL RETURN n
    UNION MATCH (n:Asset|Column {key: name}) RETURN n
  } AS whole
  WITH name, CASE WHEN whole <> [] THEN whole ELSE [fit IN COLLECT {
    MATCH (n:Asset|Column {lookupName: parts[-1]}) WHERE n.lookup ENDS WITH '.' + typed RETURN n
    UNION MATCH (n:Asset {lookupDbtName: typed}) RETURN n
    UNION MATCH (a:Asset {lookupDbtName: reduce(s = parts[0], part IN parts[1..-1] | s + '.' + part)})
      MATCH (a)-[:HAS_COLUMN]->(n) WHERE typed = a.lookupDbtName + '.' + n.lookupName RETURN n
  } WHERE fit.retired IS NULL] END AS fits
  RETURN collect(CASE size(fits) WHEN 1 THEN fits[0] END) AS named, min(CASE
    WHEN size(fits) = 0 THEN 'no such name: ' + name
    WHEN size(fits) > 1 THEN 'ambiguous name: ' + name END) AS problem
}
WITH problem, named[0] AS start

OPTIONAL CALL (start) {
  MATCH (start)<-[edge:USES|DEFINES|READS|WRITES]-(op:Operation)
  // The statement that creates it is the one to edit, and no casualty.
  WHERE op.superseded IS NULL AND NOT EXISTS {
    (op)-[w:WRITES]->(made) WHERE w.mode = 'create' AND made.key = coalesce(start.asset, start.key)
  }
  // Nor is one that made a table which has since been dropped.
  AND NOT EXISTS { (op)-[w:WRITES]->(made) WHERE w.mode = 'create' AND made.dropped }
  WITH op, collect(edge) AS direct,
    '(?isu).*(?<![\\w$])\\Q' + replace(start.name, '\\E', '\\E\\\\E\\Q') + '\\E(?![\\w$]).*' AS mention
  // Behind the star of a CTE, only the flows show that an expression names the column or renames it.
  WITH op, direct + CASE WHEN all(r IN direct WHERE coalesce(r.role, '') = 'wildcard') THEN
    [r IN [(start)-[flow:MAPS_TO|INFLUENCES]->() | flow] WHERE r.operation = op.key
      AND (coalesce(r.rendered, r.evidence) =~ mention OR r.kind = 'identity' AND endNode(r).lookupName <> start.lookupName)]
    ELSE [] END AS edges
  UNWIND edges AS edge
  WITH op, collect(edge) AS edges, coalesce(
    min(CASE WHEN edge.file = op.file AND coalesce(edge.role, '') <> 'wildcard' THEN edge.startLine END),
    min(CASE edge.file WHEN op.file THEN edge.startLine END), op.startLine) AS line
  WITH op, edges, line, COLLECT { UNWIND [r IN edges | coalesce(r.role, r.mode, CASE type(r) WHEN 'READS' THEN 'read' WHEN 'MAPS_TO' THEN 'select' ELSE 'write' END)] AS item RETURN DISTINCT item ORDER BY item } AS uses
  RETURN op, uses, CASE uses WHEN ['wildcard'] THEN 'may fail' ELSE 'fails' END AS outcome,
    line,
    CASE WHEN any(r IN edges WHERE r.basis IS NOT NULL) THEN 'inferred' ELSE 'certain' END AS confidence,
    any(r IN edges WHERE r.stale IS NOT NULL) AS stale
}
RETURN outcome, op.name AS statement, head([(home:Routine)-[:CONTAINS]->(op) | home.qualifiedName]) AS routine,
  uses, op.workspace AS workspace, op.file + ':' + toString(line) AS location, confidence, stale,
  CASE WHEN op IS NULL THEN coalesce(problem, 'no statement here uses it') END AS note
ORDER BY outcome, workspace, op.file, line, statement
