// What could not be read near an asset
// Which statements that were not fully understood read or write this asset, write something
// upstream of it, or mention its name?
//
// $name (example: 'mart.orders'): An asset, or one of its columns.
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
  CALL (asset) {
    MATCH p = (asset)<-[:FEEDS*0..]-(n)
    WITH n, min(length(p)) AS hops
    RETURN collect(n.qualifiedName) AS upstream, collect(n) AS upstreamAssets
  }
  WITH asset, upstream, [(asset)<-[:READS]-(op) | op.key] AS readers,
    [(asset)<-[:WRITES]-(op) | op.key] AS writers,
    COLLECT { UNWIND upstreamAssets AS n MATCH (n)<-[:WRITES]-(op) RETURN op.key } AS upstreamWriters,
    // Between word boundaries, and quoted so that the name is only ever text.
    '(?isu).*(?<![\\w$])\\Q' + replace(asset.name, '\\E', '\\E\\\\E\\Q') + '\\E(?![\\w$]).*' AS mention
  MATCH (d:Diagnostic)
  WITH d, CASE
    WHEN d.operation IN writers OR d.subject = asset.qualifiedName THEN 'writes it'
    WHEN d.operation IN readers THEN 'reads it'
    WHEN d.operation IN upstreamWriters OR d.subject IN upstream THEN 'upstream'
    WHEN d.operation IS NULL AND d.evidence =~ mention THEN 'mentions it'
    WHEN d.code = 'dynamic-sql' AND EXISTS { (op:Operation {key: d.operation}) WHERE op.evidence =~ mention }
      THEN 'mentions it'
    WHEN d.code = 'foreign-language' AND EXISTS {
      (d)<-[:CONTAINS]-()-[:CONTAINS]->(r:Routine)
      WHERE r.startLine <= d.startLine <= r.endLine AND r.evidence =~ mention
    } THEN 'mentions it' END AS relation
  WHERE relation IS NOT NULL
  RETURN d, relation
}
RETURN relation, d.severity AS severity, d.code AS code, d.message AS message, d.workspace AS workspace,
  d.file + ':' + toString(d.startLine) AS location,
  CASE WHEN d IS NULL THEN coalesce(problem, 'everything near it was understood') END AS note
ORDER BY relation DESC, workspace, d.file, d.startLine, code, message
