// An earlier run that is still alive sees its new status, and stops before it writes again.
OPTIONAL MATCH (earlier:Run {workspace: $workspace, status: 'running'})
WHERE earlier.key STARTS WITH 'run://' AND earlier.key <> $run
SET earlier.status = 'interrupted'
WITH count(*) AS interrupted
MERGE (run:Run {key: $run})
ON CREATE SET run += $properties, run.workspace = $workspace, run.status = 'running', run.startedAt = datetime($now)
