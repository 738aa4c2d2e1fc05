// The values that a column is filtered on
// Which values is this column, or a plain copy of it downstream, compared with in a filter?
//
// $name (example: 'raw.orders.status'): A column, or an asset for all its columns.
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
  UNWIND CASE WHEN start:Column THEN [start] ELSE [(start)-[:HAS_COLUMN]->(own) | own] END AS first
  MATCH p = (first)-[:MAPS_TO*0..]->(n)
  WHERE all(r IN relationships(p) WHERE r.kind = 'identity')
  WITH n, min(length(p)) AS hops
  MATCH (n)<-[edge:USES]-(op:Operation)
  WHERE edge.operator IS NOT NULL
  WITH n, hops, edge.operator AS operator, edge.value AS value, count(DISTINCT op) AS statements,
    collect(edge) AS edges
  RETURN n.qualifiedName AS column, hops, operator, value, statements,
    COLLECT { UNWIND [r IN edges | r.file + ':' + toString(r.startLine)] AS item RETURN DISTINCT item ORDER BY item } AS locations,
    CASE WHEN any(r IN edges WHERE r.basis IS NOT NULL) THEN 'inferred' ELSE 'certain' END AS confidence,
    any(r IN edges WHERE r.stale IS NOT NULL) AS stale
}
RETURN column, hops, operator, value, statements, locations, confidence, stale,
  CASE WHEN column IS NULL THEN coalesce(problem, 'no filter here tests it against a value') END AS note
ORDER BY hops, column, statements DESC, operator, value
