// Find a name
// Which assets, columns and routines have this text in their name?
//
// $name (example: 'total'): Any part of a name, in any letter case.
WITH toLower(trim($name)) AS typed
OPTIONAL CALL (typed) {
  MATCH (n:Asset|Column|Routine) WHERE n.lookup CONTAINS typed AND n.retired IS NULL RETURN n
  UNION MATCH (n:Asset) WHERE n.lookupDbtName CONTAINS typed AND n.retired IS NULL RETURN n
}
WITH n, CASE
  WHEN n.lookup = typed THEN 0
  WHEN n.lookup ENDS WITH '.' + typed OR n.lookupDbtName = typed THEN 1
  WHEN n.lookupName CONTAINS typed THEN 2
  ELSE 3 END AS distance
RETURN n.qualifiedName AS qualifiedName, CASE WHEN n:Column THEN 'column' ELSE n.kind END AS kind,
  n.dataType AS dataType, n.description AS description, n.owner AS owner, n.tags AS tags,
  n.dbtName AS dbtName, n.key AS key,
  CASE WHEN n IS NOT NULL THEN coalesce(n.dropped, head([(holder)-[:HAS_COLUMN]->(n) | holder.dropped])) IS NOT NULL END AS dropped,
  CASE WHEN n IS NULL THEN 'no name holds this text' END AS note
ORDER BY distance, qualifiedName, key
