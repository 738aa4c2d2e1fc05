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
  WHERE NOT EXISTS {
    (op)-[w:WRITES]->(made) WHERE w.mode = 'create' AND made.key = coalesce(start.asset, start.key)
  }
  WITH op, collect(edge) AS edges,
    coalesce(min(CASE edge.file WHEN op.file THEN edge.startLine END), op.startLine) AS line
  WITH op, edges, line, COLLECT { UNWIND [r IN edges | coalesce(r.role, r.mode, CASE type(r) WHEN 'READS' THEN 'read' ELSE 'write' END)] AS item RETURN DISTINCT item ORDER BY item } AS uses
  RETURN op, uses, CASE uses WHEN ['wildcard'] THEN 'may fail' ELSE 'fails' END AS outcome,
    line,
    CASE WHEN any(r IN edges WHERE r.basis IS NOT NULL) THEN 'inferred' ELSE 'certain' END AS confidence,
    any(r IN edges WHERE r.stale IS NOT NULL) AS stale
}
RETURN outcome, op.name AS statement, head([(home:Routine)-[:CONTAINS]->(op) | home.qualifiedName]) AS routine,
  uses, op.workspace AS workspace, op.file + ':' + toString(line) AS location, confidence, stale,
  CASE WHEN op IS NULL THEN coalesce(problem, 'no statement here uses it') END AS note
ORDER BY outcome, workspace, op.file, line, statement
