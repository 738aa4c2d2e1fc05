// Trace: what is upstream
// Where do the values of this asset or column come from, and what decides its rows?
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
  // Each walk is made three times, to tell what is reached without inferred or stale edges.
  UNWIND ['any', 'certain', 'fresh'] AS trust
  CALL (start, trust) {
    UNWIND CASE WHEN start:Column THEN [start] ELSE [(start)-[:HAS_COLUMN]->(own) | own] END AS column
    MATCH p = (column)<-[:MAPS_TO*1..]-(n)
    WHERE all(r IN relationships(p) WHERE r.kind <> 'rowset'
      AND CASE trust WHEN 'certain' THEN r.basis IS NULL WHEN 'fresh' THEN r.stale IS NULL ELSE true END)
    WITH n, min(length(p)) AS hops
    RETURN n, hops, 'value' AS effect
    UNION ALL
    WITH coalesce(head([(holder)-[:HAS_COLUMN]->(start) | holder]), start) AS asset
    MATCH p = (asset)<-[:MAPS_TO|INFLUENCES|FEEDS*1..]-(n)
    WHERE all(r IN relationships(p) WHERE
      CASE trust WHEN 'certain' THEN r.basis IS NULL WHEN 'fresh' THEN r.stale IS NULL ELSE true END)
    WITH asset, n, min(length(p)) AS hops
    WHERE n <> asset
    RETURN n, hops, 'rows' AS effect
  }
  WITH n, effect, min(hops) AS hops, collect(DISTINCT trust) AS trusts
  WHERE n <> start AND coalesce(n.asset, '') <> start.key
  // What is reached both ways is listed once, by value.
  WITH n, max([effect, hops, trusts]) AS best
  WITH n, best[0] AS effect, best[1] AS hops, best[2] AS trusts
  RETURN n, effect, hops,
    CASE WHEN 'certain' IN trusts THEN 'certain' ELSE 'inferred' END AS confidence,
      NOT 'fresh' IN trusts AS stale
}
RETURN n.qualifiedName AS qualifiedName, CASE WHEN n:Column THEN 'column' ELSE n.kind END AS kind,
  hops, effect, confidence, stale, n.key AS key,
  CASE WHEN n IS NOT NULL THEN coalesce(n.dropped, head([(holder)-[:HAS_COLUMN]->(n) | holder.dropped])) IS NOT NULL END AS dropped,
  CASE WHEN n IS NULL THEN coalesce(problem, 'nothing is upstream') END AS note
ORDER BY effect DESC, hops, qualifiedName, key
