MATCH (n:{{label}} {workspace: $workspace})
WHERE n.key IS NOT NULL AND n.retired IS NULL
RETURN n.key AS key
