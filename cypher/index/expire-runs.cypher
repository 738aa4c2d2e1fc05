MATCH (run:Run {workspace: $workspace})
WHERE run.key STARTS WITH 'run://' AND run.key <> $run AND ($all OR run.startedAt < datetime($before))
  AND size(labels(run)) = 1 AND NOT EXISTS { (run)--() } AND all(name IN keys(run) WHERE name IN $properties)
WITH run LIMIT $limit
DELETE run
RETURN count(*) AS deleted
