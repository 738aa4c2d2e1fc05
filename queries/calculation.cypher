// How a column is calculated
// By which expressions is this column calculated, hop by hop, back to its sources?
//
// $name (example: 'mart.orders.total'): A column, or an asset for all its columns.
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
  MATCH p = (first)<-[:MAPS_TO*0..]-(n)
  WITH n, min(length(p)) AS steps
  WHERE n:Column
  // DEFINES adds the constants, which have no source.
  MATCH (n)<-[edge:MAPS_TO|DEFINES]-(source)
  WHERE type(edge) = 'MAPS_TO' OR NOT source.key IN [(n)<-[m:MAPS_TO]-() | m.operation]
  WITH n, steps, coalesce(edge.rendered, edge.evidence) AS expression, edge.file AS file, edge.startLine AS line,
    collect(edge) AS edges
  RETURN steps + 1 AS hop, n.qualifiedName AS column, expression,
    COLLECT { UNWIND [r IN edges WHERE type(r) = 'MAPS_TO' | startNode(r).qualifiedName] AS item RETURN DISTINCT item ORDER BY item } AS sources,
    COLLECT { UNWIND [r IN edges | coalesce(r.kind, 'constant')] AS item RETURN DISTINCT item ORDER BY item } AS how,
    head([r IN edges WHERE r.via IS NOT NULL | r.via]) AS via, file, line,
    CASE WHEN any(r IN edges WHERE r.basis IS NOT NULL) THEN 'inferred' ELSE 'certain' END AS confidence,
    any(r IN edges WHERE r.stale IS NOT NULL) AS stale
}
RETURN hop, column, expression, sources, how, via, file + ':' + toString(line) AS location,
  confidence, stale,
  CASE WHEN column IS NULL THEN coalesce(problem, 'nothing here calculates it') END AS note
ORDER BY hop, column, file, line, expression
