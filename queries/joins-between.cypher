// How two tables are joined
// On which columns do people join these two tables, and how often?
//
// $left (example: 'mart.orders'): An asset, or one of its columns.
// $right (example: 'mart.customers'): Another asset, or one of its columns.
// A name is a key or a whole name; failing that, a dbt name or the end of a name.
CALL () {
  UNWIND [$left, $right] AS name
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
WITH problem, CASE WHEN problem IS NULL THEN named[0] END AS one, named[1] AS other

OPTIONAL CALL (one, other) {
  UNWIND CASE WHEN one:Column THEN [one] ELSE [(one)-[:HAS_COLUMN]->(own) | own] END AS a
  MATCH (a)-[edge:JOINS]-(b)
  WHERE b = other OR b.asset = other.key
  // In a self-join each edge is met from both ends.
  WITH edge, min(a.qualifiedName + ' = ' + b.qualifiedName) AS equality
  WITH edge.operation AS operation, edge.joinType AS joinType, collect(equality) AS equalities,
    collect(edge) AS edges
  WITH COLLECT { UNWIND equalities AS item RETURN DISTINCT item ORDER BY item } AS condition, joinType,
    collect(edges) AS uses
  WITH condition, joinType, size(uses) AS statements, COLLECT { UNWIND uses AS use UNWIND use AS r RETURN r } AS edges
  RETURN condition, joinType, statements,
    COLLECT { UNWIND [r IN edges | r.file + ':' + toString(r.startLine)] AS item RETURN DISTINCT item ORDER BY item } AS locations,
    CASE WHEN any(r IN edges WHERE r.basis IS NOT NULL) THEN 'inferred' ELSE 'certain' END AS confidence,
    any(r IN edges WHERE r.stale IS NOT NULL) AS stale
}
RETURN condition, joinType, statements, locations, confidence, stale,
  CASE WHEN condition IS NULL THEN coalesce(problem, 'nothing here joins them') END AS note
ORDER BY statements DESC, condition, joinType
