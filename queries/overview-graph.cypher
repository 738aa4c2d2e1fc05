// The whole warehouse, as a picture
// Which assets feed which?
MATCH (source:Asset)-[edge:FEEDS]->(target:Asset)
RETURN source, edge, target
ORDER BY source.key, target.key, edge.key
