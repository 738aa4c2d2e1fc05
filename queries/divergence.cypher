// Where two columns diverge
// Which steps lead to only one of these columns, and from which shared sources do they branch?
//
// $left (example: 'reports.revenue_by_country.revenue'): A column.
// $right (example: 'reports.product_sales.revenue'): Another column.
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
  UNWIND [{side: 'left', start: one}, {side: 'right', start: other}] AS walk
  WITH walk.side AS side, walk.start AS start
  UNWIND CASE WHEN start:Column THEN [start] ELSE [(start)-[:HAS_COLUMN]->(own) | own] END AS first
  MATCH p = (first)<-[:MAPS_TO*0..]-(n)
  WITH side, n, min(length(p)) AS steps
  // Each column is paired with the edges into it, and with null so that it has its own sides.
  UNWIND [null] + [(n)<-[r:MAPS_TO]-() | r] AS edge
  WITH coalesce(startNode(edge), n) AS source, edge, collect(side) AS sides, min(steps) + 1 AS hop
  WITH source, max(CASE WHEN edge IS NULL THEN size(sides) END) = 2 AS sharedSource,
    collect(CASE WHEN edge IS NOT NULL AND size(sides) = 1 THEN {edge: edge, side: sides[0], hop: hop} END) AS own
  UNWIND own AS step
  WITH source, sharedSource, step.side AS side, step.hop AS hop, step.edge AS edge
  RETURN source, sharedSource, side, hop, edge, edge.confidence AS confidence, edge.stale IS NOT NULL AS stale
}
RETURN side, hop, endNode(edge).qualifiedName AS column, source.qualifiedName AS source, sharedSource,
  coalesce(edge.rendered, edge.evidence) AS expression, edge.file + ':' + toString(edge.startLine) AS location, confidence, stale,
  CASE WHEN edge IS NULL THEN coalesce(problem, 'no step leads to only one of them') END AS note
ORDER BY side, hop, column, source, location
