// Impact, as a picture
// What is downstream? A column leads to columns, each beside its asset; an asset leads to assets.
//
// $name (example: 'mart.orders.total'): An asset or column.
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
  MATCH p = (start)-[:MAPS_TO|INFLUENCES|FEEDS*0..]->(n)
  WHERE all(r IN relationships(p) WHERE coalesce(r.kind, '') <> 'rowset')
  WITH n, min(length(p)) AS steps
  UNWIND [(n)-[r:MAPS_TO|INFLUENCES|FEEDS]->() WHERE coalesce(r.kind, '') <> 'rowset' | r]
    + [()-[r:HAS_COLUMN]->(n) | r]
    + [(n)<-[:HAS_COLUMN]-()-[r:FEEDS]->(e) WHERE e.kind = 'exposure' | r] AS edge
  RETURN DISTINCT edge
}
RETURN startNode(edge) AS source, edge, endNode(edge) AS target,
  CASE WHEN edge IS NULL THEN coalesce(problem, 'nothing is downstream') END AS note
ORDER BY source.key, target.key, edge.key
