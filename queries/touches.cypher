// What a job or routine touches
// What does this routine, job or file read and write, itself or through what it calls?
//
// $name (example: 'ops.nightly_orders'): A routine, a job, or the path of a file.
WITH toLower(trim($name)) AS typed
WITH typed, COLLECT {
  MATCH (n:Routine {lookup: typed}) RETURN n
  UNION MATCH (n:Routine {key: $name}) RETURN n
  UNION MATCH (n:SourceFile) WHERE toLower(n.path) = typed RETURN n
} AS whole
WITH typed, CASE WHEN whole <> [] THEN whole ELSE COLLECT {
  MATCH (n:Operation) WHERE toLower(n.job) = typed RETURN n
} END AS exact
WITH exact, CASE WHEN exact <> [] THEN exact ELSE COLLECT {
  MATCH (n:Routine {lookupName: split(typed, '.')[-1]}) WHERE n.lookup ENDS WITH '.' + typed RETURN n
  UNION MATCH (n:SourceFile) WHERE toLower(n.path) ENDS WITH '/' + typed RETURN n
} END AS fits
// Overloads share a name, and are taken together.
WITH fits, CASE
  WHEN fits = [] THEN 'no such name: ' + $name
  WHEN exact = [] AND any(n IN fits WHERE coalesce(n.lookup, n.path) <> coalesce(fits[0].lookup, fits[0].path))
    THEN 'ambiguous name: ' + $name END AS problem
OPTIONAL CALL (fits, problem) {
  UNWIND CASE WHEN problem IS NULL THEN fits ELSE [] END AS start
  MATCH p = (start)-[:CONTAINS|CALLS*0..]->(op)
  WITH op, min(length(p)) AS steps
  MATCH (op)-[edge:READS|WRITES]->(asset) WHERE edge.superseded IS NULL
  WITH asset, coalesce(edge.mode, 'read') AS access,
    head([(home:Routine)-[:CONTAINS]->(op) | home.qualifiedName]) AS routine, collect(edge) AS edges
  RETURN asset, access, routine,
    COLLECT { UNWIND [r IN edges | r.file + ':' + toString(r.startLine)] AS item RETURN DISTINCT item ORDER BY item } AS locations,
    CASE WHEN any(r IN edges WHERE r.basis IS NOT NULL) THEN 'inferred' ELSE 'certain' END AS confidence,
    any(r IN edges WHERE r.stale IS NOT NULL) AS stale
}
RETURN asset.qualifiedName AS qualifiedName, access, asset.temporary AS temporary, routine, locations,
  confidence, stale, CASE WHEN asset IS NOT NULL THEN asset.dropped IS NOT NULL END AS dropped,
  CASE WHEN asset IS NULL THEN coalesce(problem, CASE
    WHEN any(n IN fits WHERE EXISTS { (n)-[:CONTAINS]->(op) WHERE op.superseded })
      THEN 'later migrations replace or drop what it did'
    ELSE 'it reads and writes nothing that is known' END) END AS note
ORDER BY qualifiedName, access, routine, asset.key
