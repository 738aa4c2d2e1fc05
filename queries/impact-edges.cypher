// Impact, edge by edge
// Which expressions, filters and statements carry a change onward, up to a given depth?
//
// $name (example: 'mart.orders.total'): An asset or column.
// $effect (default: 'both'): value, rows or both.
// $depth (default: 0): The most hops to follow, or 0 for no limit.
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
  CALL (start) {
    MATCH p = (start)-[:HAS_COLUMN|MAPS_TO*0..]->(n)
    WHERE all(r IN relationships(p) WHERE coalesce(r.kind, '') <> 'rowset')
    WITH n, min(length(p)) AS steps
    WHERE $effect <> 'rows'
    MATCH (asset)-[:HAS_COLUMN]->(n)
    WITH asset, collect({n: n, steps: steps}) AS hits, min(steps) AS nearest
    // An exposure names no columns, so it may show any column of what it reads.
    UNWIND hits + {n: asset, steps: nearest} AS hit
    WITH hit.n AS n, hit.steps + CASE WHEN start:Asset THEN 0 ELSE 1 END AS hops
    MATCH (n)-[edge:MAPS_TO|FEEDS]->(next)
    WHERE n:Column OR next.kind = 'exposure'
    RETURN edge, hops
    UNION ALL
    MATCH p = (start)-[:MAPS_TO|INFLUENCES|FEEDS*0..]->(n)
    WHERE all(r IN relationships(p) WHERE coalesce(r.kind, '') <> 'rowset')
    WITH n, min(length(p)) AS steps
    WHERE $effect <> 'value'
    MATCH (n)-[edge:INFLUENCES|FEEDS]->()
    RETURN edge, steps + 1 AS hops
  }
  WITH edge, min(hops) AS hops
  WITH collect(CASE WHEN $depth = 0 OR hops <= $depth THEN {edge: edge, hops: hops} END) AS kept,
    max(hops) AS deepest
  UNWIND kept AS step
  RETURN step.edge AS edge, step.hops AS hops, $depth > 0 AND deepest > $depth AS cutShort
}
WITH problem, hops, edge, startNode(edge) AS source, endNode(edge) AS target, cutShort
RETURN hops, source.qualifiedName AS source, target.qualifiedName AS target, type(edge) AS type,
  coalesce(edge.kind, edge.role) AS how, edge.evidence AS evidence,
  edge.file + ':' + toString(edge.startLine) AS location, edge.confidence AS confidence,
  CASE WHEN edge IS NOT NULL THEN edge.stale IS NOT NULL END AS stale, cutShort,
  source.key AS sourceKey, target.key AS targetKey, edge.key AS key, edge.rendered AS rendered,
  CASE WHEN edge IS NULL THEN coalesce(problem, 'nothing is downstream') END AS note
ORDER BY hops, source, target, location, key
