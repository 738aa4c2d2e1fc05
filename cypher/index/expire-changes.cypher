// What someone added a label, property or edge to is kept.
MATCH (run:Run {workspace: $workspace})
WHERE run.key STARTS WITH 'run://' AND run.key <> $run AND ($all OR run.startedAt < datetime($before))
MATCH (run)-[:RECORDED]->(change:Change)
WHERE size(labels(change)) = 1 AND COUNT { (change)--() } = 1 AND all(name IN keys(change) WHERE name IN $properties)
WITH change LIMIT $limit
DETACH DELETE change
RETURN count(*) AS deleted
