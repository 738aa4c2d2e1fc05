// What decides a table's rows
// Which filters, joins and groupings decide this table's rows, in it and upstream of it?
//
// $name (example: 'mart.daily_revenue'): An asset, or one of its columns.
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
  WITH coalesce(head([(holder)-[:HAS_COLUMN]->(start) | holder]), start) AS asset
  MATCH p = (asset)<-[:FEEDS*0..]-(n)
  WITH n, min(length(p)) AS hops
  MATCH (n)<-[edge:INFLUENCES]-()
  WITH n, hops, edge.role AS role, coalesce(edge.rendered, edge.evidence) AS condition, edge.file AS file,
    edge.startLine AS line, collect(edge) AS edges
  RETURN hops, n.qualifiedName AS asset, role, condition, file, line,
    COLLECT { UNWIND [r IN edges | startNode(r).qualifiedName] AS item RETURN DISTINCT item ORDER BY item } AS columns,
    CASE WHEN any(r IN edges WHERE r.basis IS NOT NULL) THEN 'inferred' ELSE 'certain' END AS confidence,
    any(r IN edges WHERE r.stale IS NOT NULL) AS stale
}
RETURN hops, asset, role, condition, columns, file + ':' + toString(line) AS location,
  confidence, stale,
  CASE WHEN asset IS NULL THEN coalesce(problem, 'no filter, join or grouping decides its rows') END AS note
ORDER BY hops, asset, file, line, role, condition
