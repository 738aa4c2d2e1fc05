// What writes a table, as a picture
// Which statements write this table, which routines hold them, and what calls those?
//
// $name (example: 'mart.orders'): An asset or column.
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
  MATCH (asset)<-[write:WRITES WHERE write.superseded IS NULL]-(op)
  // An UPDATE of other columns does not write this one; a statement that adds or removes rows does.
  WHERE start = asset OR write.mode <> 'update' OR EXISTS { (op)-[:DEFINES]->(start) }
  MATCH p = (op)<-[:CONTAINS|CALLS*0..]-(n)
  WITH write, n, min(length(p)) AS steps
  UNWIND [write] + [()-[r:CONTAINS|CALLS]->(n) WHERE n:Operation OR type(r) = 'CALLS' | r] AS edge
  RETURN DISTINCT edge
}
RETURN startNode(edge) AS source, edge, endNode(edge) AS target,
  CASE WHEN edge IS NULL THEN coalesce(problem, 'nothing here writes it') END AS note
ORDER BY source.key, target.key, edge.key
