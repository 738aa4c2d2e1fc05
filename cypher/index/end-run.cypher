MATCH (run:Run {key: $run, status: 'running'})
SET run += $properties, run.finishedAt = datetime($now)
