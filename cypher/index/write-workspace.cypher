MERGE (workspace:LineageWorkspace {key: $workspace})
SET workspace += $properties
