// Source-to-target mapping, end to end
// From which original columns, which no other column feeds, does each lasting column come?
MATCH (sourceAsset:Asset)-[:HAS_COLUMN]->(source)
WHERE NOT sourceAsset.temporary AND sourceAsset.kind <> 'ephemeral' AND NOT EXISTS {
  MATCH (source)<-[:MAPS_TO]-(before:Column) WHERE before <> source
}
CALL (source) {
  // Each walk is made three times, to tell what is reached without inferred or stale edges.
  UNWIND ['any', 'certain', 'fresh'] AS trust
  MATCH p = (source)-[:MAPS_TO*1..]->(target)
  WHERE all(r IN relationships(p) WHERE
    CASE trust WHEN 'certain' THEN r.basis IS NULL WHEN 'fresh' THEN r.stale IS NULL ELSE true END)
  WITH target, trust, min(length(p)) AS hops
  RETURN target, min(hops) AS hops, collect(trust) AS trusts
}
MATCH (targetAsset)-[:HAS_COLUMN]->(target)
WHERE target <> source AND NOT targetAsset.temporary AND targetAsset.kind <> 'ephemeral'
RETURN source.key + ' ' + target.key AS key, sourceAsset.qualifiedName AS sourceAsset,
  source.name AS sourceColumn, targetAsset.qualifiedName AS targetAsset, target.name AS targetColumn, hops,
  CASE WHEN 'certain' IN trusts THEN 'certain' ELSE 'inferred' END AS confidence,
    NOT 'fresh' IN trusts AS stale, source.key AS sourceKey, target.key AS targetKey
ORDER BY key
