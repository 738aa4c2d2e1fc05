// {{...}} stands for a label or an edge type, which no parameter can give. Code fills it in.
UNWIND $keys AS key
MATCH (n:{{label}} {key: key})
RETURN elementId(n) AS id, key, properties(n) AS properties
