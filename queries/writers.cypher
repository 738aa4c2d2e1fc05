// What writes a table
// What writes, deletes from or truncates this table, and what calls that?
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
  CALL (op) {
    MATCH p = (op)<-[:CONTAINS|CALLS*1..]-(call)
    WITH call, min(length(p)) AS steps
    WHERE call:Operation
    WITH coalesce(head([(home:Routine)-[:CONTAINS]->(call) | home.qualifiedName]), call.file) AS caller,
      min(steps) AS nearest
    ORDER BY nearest, caller
    RETURN collect(caller) AS calledBy
  }
  RETURN op, write, calledBy, write.confidence AS confidence, write.stale IS NOT NULL AS stale
}
RETURN write.mode AS mode, head([(home:Routine)-[:CONTAINS]->(op) | home.qualifiedName]) AS routine,
  calledBy, op.condition AS condition, op.workspace AS workspace, op.file + ':' + toString(op.startLine) AS location,
  confidence, stale,
  CASE WHEN op IS NULL THEN coalesce(problem, 'nothing here writes it') END AS note
ORDER BY workspace, op.file, op.startLine, mode
