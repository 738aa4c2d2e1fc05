MATCH (workspace:LineageWorkspace {key: $workspace})
DETACH DELETE workspace
WITH count(*) AS deleted
MATCH (run:Run {key: $run})
DETACH DELETE run
