// Source-to-target mapping, with temporaries folded away
// Which lasting column feeds which, directly or through temporary tables?
CALL () {
  MATCH (asset:Asset)-[:HAS_COLUMN]->(column) WHERE asset.temporary OR asset.kind = 'ephemeral'
  RETURN collect(column) AS passing
}
MATCH (targetAsset:Asset)-[:HAS_COLUMN]->(target)
WHERE NOT targetAsset.temporary AND targetAsset.kind <> 'ephemeral'
CALL (target, passing) {
  // Each walk is made three times, to tell what is reached without inferred or stale edges.
  UNWIND ['any', 'certain', 'fresh'] AS trust
  MATCH p = (target)<-[:MAPS_TO*1..]-(source)
  WHERE all(r IN relationships(p) WHERE (endNode(r) = target OR endNode(r) IN passing)
    AND CASE trust WHEN 'certain' THEN r.basis IS NULL WHEN 'fresh' THEN r.stale IS NULL ELSE true END)
  WITH source, trust, min(length(p)) AS hops
  RETURN source, min(hops) AS hops, collect(trust) AS trusts
}
MATCH (sourceAsset)-[:HAS_COLUMN]->(source)
WHERE NOT sourceAsset.temporary AND sourceAsset.kind <> 'ephemeral'
RETURN source.key + ' ' + target.key AS key, sourceAsset.qualifiedName AS sourceAsset,
  source.name AS sourceColumn, targetAsset.qualifiedName AS targetAsset, target.name AS targetColumn, hops,
  CASE WHEN 'certain' IN trusts THEN 'certain' ELSE 'inferred' END AS confidence,
    NOT 'fresh' IN trusts AS stale, source.key AS sourceKey, target.key AS targetKey
ORDER BY key
