MATCH (workspace:LineageWorkspace)
RETURN workspace.key AS name, properties(workspace) AS properties
ORDER BY name
