MATCH (run:Run {key: $run})
WITH run, run.startedAt AS at
UNWIND $rows AS row
MERGE (change:Change {key: row.key})
SET change += row, change.at = at
MERGE (run)-[:RECORDED]->(change)
