// Assets of one store that would have met, had the shorter name been written in full.
MATCH (mine:LineageRecord {owner: $workspace, kind: 'claim'})
// DISTINCT keeps the planner from starting at every asset of every workspace.
WITH DISTINCT mine.subject AS key WHERE key STARTS WITH 'asset://'
MATCH (own:Asset {key: key})
WHERE NOT own.temporary AND own.job IS NULL
MATCH (other:Asset {lookupName: own.lookupName})
WHERE other <> own AND (other.lookup ENDS WITH '.' + own.lookup OR own.lookup ENDS WITH '.' + other.lookup)
  AND NOT other.temporary AND other.job IS NULL AND split(other.key, '/')[2] = split(own.key, '/')[2]
  AND NOT EXISTS { (:LineageRecord {subject: other.key, kind: 'claim', owner: $workspace}) }
MATCH (theirs:LineageRecord {subject: other.key, kind: 'claim'})
RETURN own.qualifiedName AS own, other.qualifiedName AS other, min(theirs.owner) AS workspace
ORDER BY own, other
